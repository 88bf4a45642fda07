package proofs

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Source gives [Space.Draw] the parameters of one case, and records them for the witness. A parameter that a
// [Request] pins has the name that a results file gives it: "delta", "eta", "L", "c2", "c3" or "delta_max".
//
// If a value is missing or out of range, the method does not return, and the caller of Verify, Search or Replay gets
// the error.
type Source struct {
	ctx    context.Context
	pins   Case       // from the request; the space need not ask for them
	given  Case       // a listed case or a witness; the space must ask for all of it
	random *rand.Rand // for whatever is neither pinned nor given
	inside bool       // even an open range refuses a given value outside it
	level  int        // how many times the precision has been raised
	place  int        // among the listed cases, from 1
	round  Number     // in which a stored witness failed, if that is exact

	drawn     Case
	variables []variable
	chose     bool // something was left to chance
	computed  bool // the precision was used
}

// variable is a parameter that can shrink.
type variable struct {
	name    string
	simpler func() []Value
}

// Context ends when the caller's does.
func (s *Source) Context() context.Context { return s.ctx }

// Listed is the place of the case among those that Verify certifies, from 1. It is 0 for any other case.
func (s *Source) Listed() int { return s.place }

// basePrecision is in bits. Each retry of a case multiplies the precision by 4.
const basePrecision = 192

// Real is n at the working precision. That has enough bits to tell each number asked for so far from 0 beside 1, and
// rises when a comparison is too close to tell.
func (s *Source) Real(n Number) interval.Real {
	if !n.Present() {
		return interval.Real{}
	}
	prec := basePrecision
	for _, value := range s.drawn {
		if number, ok := value.(Number); ok {
			prec += number.Denom().BitLen()
		}
	}
	s.computed = true
	return interval.Exact(n.Rat, uint(prec)<<(2*s.level))
}

// Require makes a hypothesis of every claim on the space. Unless it holds, Require does not return, and the case is
// inapplicable or undecided, as for [Given].
func (s *Source) Require(hypothesis Comparison) {
	if !hypothesis.established() {
		stop(hypothesis.asHypothesis())
	}
}

// take records a parameter. It reads the value that is pinned or given, if there is one, and otherwise draws it.
func take[V Value](s *Source, name string, read func(from Case) V, draw func() V, simpler func(V) []V) V {
	if _, twice := s.drawn[name]; twice || name == "" || slices.Contains(witnessFields, name) {
		refuse("a parameter cannot be named %q: the name is taken", name)
	}
	var value V
	switch {
	case s.pins.has(name):
		value = read(s.pins)
	case s.random == nil || s.given.has(name):
		value = read(s.given)
	default:
		value = draw()
	}
	if !isAbsent(value) {
		s.drawn[name] = value
	}
	if simpler != nil && !s.pins.has(name) {
		s.variables = append(s.variables, variable{name, func() (values []Value) {
			for _, v := range simpler(value) {
				values = append(values, v)
			}
			return values
		}})
	}
	return value
}

func need(from Case, name string) Value {
	if !from.has(name) {
		refuse("the case lacks %s", symbol(name))
	}
	return from[name]
}

// Number is a parameter from the range.
func (s *Source) Number(name string, r Range) Number {
	if err := r.validate(); err != nil {
		refuse("%s: %w", symbol(name), err)
	}
	read := func(from Case) Number {
		if !from.has(name) && r.optional {
			return Number{}
		}
		if value := need(from, name); !from.Number(name).Present() {
			refuse("%s is not a number: %.40q", symbol(name), value)
		}
		return s.within(name, from.Number(name), r)
	}
	n := take(s, name, read, func() Number { return s.drawFrom(r) }, r.simpler)
	return Number{clone(n.Rat)} // the range, the request and the witness keep their own
}

func (s *Source) drawFrom(r Range) Number {
	s.chose = s.chose || !r.single()
	return r.draw(s.random)
}

func (s *Source) within(name string, n Number, r Range) Number {
	anyValue := r.open && (!s.inside || s.pins.has(name))
	if !anyValue && !r.contains(n) {
		refuse("%s = %.40v is outside its range, %v", symbol(name), n, r)
	}
	return n
}

// Whole is a count from lo to hi.
func (s *Source) Whole(name string, lo, hi int64) int64 {
	if lo > hi {
		refuse("%s: the range %d..%d is empty", name, lo, hi)
	}
	read := func(from Case) Whole {
		w, ok := need(from, name).(Whole)
		if !ok || int64(w) < lo || int64(w) > hi {
			refuse("%s = %.40v is not a whole number in %d..%d", name, from[name], lo, hi)
		}
		return w
	}
	draw := func() Whole {
		s.chose = s.chose || lo < hi
		return Whole(lo + s.random.Int64N(hi-lo+1))
	}
	simpler := func(w Whole) []Whole {
		oneDigit := min(w/2, 9)
		return slices.DeleteFunc([]Whole{oneDigit, w / 2}, func(v Whole) bool { return v == w || int64(v) < lo || int64(v) > hi })
	}
	return int64(take(s, name, read, draw, simpler))
}

// Text is a fixed text that the witness carries, such as a formula. Replay gets the one that was stored.
func (s *Source) Text(name, text string) string {
	read := func(from Case) carried {
		if !from.has(name) {
			return carried(text)
		}
		return carried(from[name].String())
	}
	return string(take(s, name, read, func() carried { return carried(text) }, nil))
}

// simplestOptions is how many of its first options a witness of [OneOf] is tried with.
const simplestOptions = 2

// OneOf is one of the options, such as a learner or a regularizer. The witness holds its text, so each must have a
// different one. Put the simplest first.
func OneOf[T fmt.Stringer](s *Source, name string, options ...T) T {
	if len(options) == 0 {
		refuse("%s has no options", name)
	}
	texts := make([]string, len(options))
	for i, option := range options {
		texts[i] = option.String()
	}
	read := func(from Case) Text {
		text := need(from, name).String()
		if !slices.Contains(texts, text) {
			refuse("%w", suggest.Unknown(name, text, texts[:min(len(texts), 10)]))
		}
		return Text(text)
	}
	draw := func() Text {
		s.chose = s.chose || len(options) > 1
		return Text(pick(s.random, texts))
	}
	simpler := func(current Text) (others []Text) {
		for _, text := range texts[:min(len(texts), simplestOptions)] {
			if Text(text) != current {
				others = append(others, Text(text))
			}
		}
		return others
	}
	return options[slices.Index(texts, string(take(s, name, read, draw, simpler)))]
}

// Game is a matrix with entries from the range. The number of its rows, and of its columns, is each one of the
// sizes. Repeat a size to draw it more often.
func (s *Source) Game(name string, sizes []int, entries Range) (*theory.Game, Matrix) {
	if err := entries.validate(); err != nil {
		refuse("%s: %w", name, err)
	}
	if len(sizes) == 0 || slices.Min(sizes) < 1 {
		refuse("%s needs positive sizes", name)
	}
	read := func(from Case) Matrix {
		m, _ := need(from, name).(Matrix)
		if len(m) == 0 || !slices.Contains(sizes, len(m)) || !slices.Contains(sizes, len(m[0])) {
			refuse("%s is not a matrix with %d to %d rows and columns", name, slices.Min(sizes), slices.Max(sizes))
		}
		for _, entry := range slices.Concat(m...) {
			s.within("an entry of "+name, entry, entries)
		}
		return m
	}
	draw := func() Matrix {
		s.chose = true
		m, columns := make(Matrix, pick(s.random, sizes)), pick(s.random, sizes)
		for i := range m {
			for range columns {
				m[i] = append(m[i], entries.draw(s.random))
			}
		}
		return m
	}
	m := take(s, name, read, draw, func(m Matrix) []Matrix { return m.simpler(entries) })
	game, err := m.Game()
	if err != nil {
		refuse("%s: %w", name, err)
	}
	return game, m.clone()
}

// Subject is the regularizer that was asked for. The space must be PerRegularizer.
func (s *Source) Subject() *Subject {
	read := func(from Case) *Subject {
		subject, ok := need(from, keyRegularizer).(*Subject)
		if !ok {
			subject = new(Subject)
			if err := subject.UnmarshalText([]byte(from[keyRegularizer].String())); err != nil {
				refuse("%w", err)
			}
		}
		return subject
	}
	draw := func() *Subject {
		refuse("a space that asks for the subject must be PerRegularizer")
		return nil
	}
	return take(s, keyRegularizer, read, draw, nil)
}

// Constants asks for the constants of the assumptions: an L from the range, and any c₂, c₃ and δ′ that a request or a
// witness gives. Pass them to [Subject.Assumptions].
func (s *Source) Constants(lipschitz Range) assumptions.Constants {
	return assumptions.Constants{
		L:        s.Number(keyL, lipschitz).Rat,
		C2:       s.Number(keyC2, Unset()).Rat,
		C3:       s.Number(keyC3, Unset()).Rat,
		DeltaMax: s.Number(keyDeltaMax, Unset()).Rat,
	}
}
