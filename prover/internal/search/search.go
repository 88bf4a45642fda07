// Package search finds the certificates that the kernel checks. Nothing here is trusted.
//
// It splits on the facts that have alternatives, rewrites with the equations, adds products of inequalities, and solves
// an exact linear programme in which each monomial is an unknown. The result depends on no clock and no random choice.
package search

import (
	"context"
	"errors"
	"slices"

	"example.com/forgetful/prover/kernel"
)

// The ways in which a search fails. Neither shows that the claim is false.
var (
	ErrNoProof = errors.New("it does not follow from the facts at hand")
	ErrTooHard = errors.New("the search gave up")
)

// The budget of one search is a count of operations on small fractions, and lasts about half a second.
const (
	budget  = 30_000_000
	mapCost = 4 // of a look-up in a map, in those operations
)

type search struct {
	ctx   context.Context
	spent int

	atoms     []kernel.Term
	letters   map[string]byte
	rewriters map[string]*rewriter
	facts     int
	congruent map[[2]byte]bool // the pairs of atoms whose congruence the present branch has
}

// stopped unwinds a search.
type stopped struct{ error }

// Recover, when deferred, turns a spent budget or a term that is too large for the kernel into an error.
func Recover(err *error) {
	switch r := recover().(type) {
	case nil:
	case stopped:
		*err = r.error
	case error:
		if !errors.Is(r, kernel.ErrTooLarge) {
			panic(r)
		}
		*err = r
	default:
		panic(r)
	}
}

func (s *search) spend(work int) {
	const betweenChecks = 1 << 16
	before := s.spent
	s.spent += work
	if s.spent > budget {
		panic(stopped{ErrTooHard})
	}
	if s.spent/betweenChecks != before/betweenChecks && s.ctx.Err() != nil {
		panic(stopped{s.ctx.Err()})
	}
}

// Lesson is a fact that the kernel can add, with the step that adds it.
type Lesson struct {
	Fact kernel.Formula
	Step func(then kernel.Refutation) kernel.Refutation
}

// A step with more than many facts to choose from first tries those at either end: the hypotheses come first, and what
// leads up to the step comes last. So the time for a long proof need not grow with the square of its length.
const many, atEachEnd = 100, 8

// Refute shows that the facts cannot all hold, with the help of whichever hints and premises it needs.
func Refute(ctx context.Context, facts []kernel.Formula, hints []Lesson, premises []*Premise) (kernel.Refutation, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(facts)+len(premises) > many {
		if found, err := refute(ctx, ends(facts), hints, premises, ends); err == nil {
			return found, nil
		}
	}
	return refute(ctx, facts, hints, premises, slices.Clip)
}

func ends[T any](list []T) []T {
	if len(list) <= 2*atEachEnd {
		return list
	}
	return slices.Concat(list[:atEachEnd], list[len(list)-atEachEnd:])
}

// refute is one search, in which choose picks among the relevant facts that have no variables.
func refute(ctx context.Context, facts []kernel.Formula, hints []Lesson, premises []*Premise, choose func([]*Lesson) []*Lesson) (_ kernel.Refutation, err error) {
	s := &search{ctx: ctx, letters: map[string]byte{}, rewriters: map[string]*rewriter{}, congruent: map[[2]byte]bool{}}
	defer Recover(&err)

	present := Lesson{kernel.And(facts...), func(then kernel.Refutation) kernel.Refutation { return then }}
	step := present.Fact
	for _, hint := range hints {
		step = kernel.And(step, hint.Fact)
	}
	lessons, closed := relevant(step, premises)
	for _, lesson := range choose(closed) {
		lessons = append(lessons, *lesson)
	}
	found := s.learn(branch{}, slices.Concat(lessons, []Lesson{present}, hints))
	if found == nil {
		return nil, ErrNoProof
	}
	return found.refutation, nil
}

// origin marks a lesson or a case, so that one that goes unused can be left out.
type origin struct{ _ byte }

type proof struct {
	refutation kernel.Refutation
	uses       map[*origin]bool
}

// comparison is a fact of the form margin ≥ 0, margin > 0 or margin = 0.
type comparison struct {
	id               int
	formula          kernel.Formula
	origin           *origin
	margin           polynomial
	strict, equation bool
	subject          monomial // the left side of an equation, if it is a single monomial
}

// choice is a fact with alternatives.
type choice struct {
	formula kernel.Formula
	origin  *origin
}

// branch is what is known in one case.
type branch struct {
	comparisons []*comparison
	choices     []choice
}

func (s *search) with(b branch, f kernel.Formula, from *origin) branch {
	b = branch{slices.Clip(b.comparisons), slices.Clip(b.choices)}
	for _, part := range f.Conjuncts() {
		s.spend(mapCost * len(b.comparisons))
		if part.Form() < kernel.AtMost {
			b.choices = append(b.choices, choice{part, from})
		} else if c := s.comparisonOf(part, from); !slices.ContainsFunc(b.comparisons, c.same) {
			b.comparisons = append(b.comparisons, c)
		}
	}
	return b
}

// same looks at the margins first, which is much quicker than the kernel's test.
func (c *comparison) same(d *comparison) bool {
	return c.margin.equal(d.margin) && c.formula.Same(d.formula)
}

func (s *search) comparisonOf(f kernel.Formula, from *origin) *comparison {
	s.facts++
	margin, strict := f.Margin()
	c := &comparison{id: s.facts, formula: f, origin: from, margin: s.polynomialOf(margin), strict: strict, equation: f.Form() == kernel.Equal}
	if left, _ := f.Sides(); c.equation {
		if monomials := s.polynomialOf(left).monomials(); len(monomials) == 1 {
			c.subject = monomials[0]
		}
	}
	return c
}

func (s *search) learn(b branch, lessons []Lesson) *proof {
	origins := make([]origin, len(lessons))
	for i, lesson := range lessons {
		b = s.with(b, lesson.Fact, &origins[i])
	}
	found := s.split(b)
	for i, lesson := range slices.Backward(lessons) {
		if found != nil && found.uses[&origins[i]] {
			found.refutation = lesson.Step(found.refutation)
		}
	}
	return found
}

// split takes the last alternative of each choice first. For an implication that is the conclusion, so the first
// sum that is tried has every conclusion to work with, and only the premises of those that it uses need a proof.
func (s *search) split(b branch) *proof {
	if len(b.choices) == 0 {
		return s.close(b)
	}
	first, rest := b.choices[0], b.choices[1:]
	alternatives := first.formula.Alternatives()
	cases := kernel.Cases{Fact: first.formula, Branches: make([]kernel.Refutation, len(alternatives))}
	all := &proof{refutation: cases, uses: map[*origin]bool{first.origin: true}}
	for i, alternative := range slices.Backward(alternatives) {
		supposed := new(origin)
		inner := s.with(branch{comparisons: b.comparisons}, alternative, supposed)

		// A denied premise seldom needs the later choices.
		var found *proof
		if i < len(alternatives)-1 && len(inner.choices) == 0 && len(rest) > 0 {
			found = s.sum(inner.comparisons, quick)
		}
		if found == nil {
			found = s.split(branch{inner.comparisons, slices.Concat(inner.choices, rest)})
		}
		if found == nil || !found.uses[supposed] {
			return found
		}
		cases.Branches[i] = found.refutation
		for used := range found.uses {
			all.uses[used] = true
		}
	}
	return all
}

// close refutes a branch that has no choices left.
func (s *search) close(b branch) *proof {
	pairs := s.equalAtoms(b)
	if len(pairs) == 0 {
		return s.sum(b.comparisons, everyPair)
	}
	var lessons []Lesson
	for _, pair := range pairs {
		s.congruent[pair] = true
		defer delete(s.congruent, pair)
		step := kernel.Congruence{Left: s.atoms[pair[0]], Right: s.atoms[pair[1]]}
		lessons = append(lessons, Lesson{step.Fact(), func(then kernel.Refutation) kernel.Refutation {
			step.Then = then
			return step
		}})
	}
	return s.learn(b, lessons)
}

// equalAtoms finds applications of one symbol whose arguments the equations make equal, such as F(q) and F(0) if q = 0.
func (s *search) equalAtoms(b branch) (pairs [][2]byte) {
	r := s.rewriterFor(equationsIn(b.comparisons))
	if len(r.rules) == 0 {
		return nil
	}
	arguments := map[int][]polynomial{}
	reduced := func(i int) []polynomial {
		if arguments[i] == nil {
			_, args := s.atoms[i].Parts()
			for _, arg := range args {
				p, _ := r.reduce(s.polynomialOf(arg), r.rules)
				arguments[i] = append(arguments[i], p)
			}
		}
		return arguments[i]
	}
	for i := 0; i < len(s.atoms); i++ { // reading an argument can add atoms
		symbol, _ := s.atoms[i].Parts()
		for j := range i {
			other, _ := s.atoms[j].Parts()
			pair := [2]byte{byte(i), byte(j)}
			if other == symbol && !s.congruent[pair] && slices.EqualFunc(reduced(i), reduced(j), polynomial.equal) {
				pairs = append(pairs, pair)
				break
			}
		}
	}
	return pairs
}
