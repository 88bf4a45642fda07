package proofs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/theory"
)

// Conjecture is a claim of your own in the zero [Setting]: about OFTRL on A_δ, for any regularizer, with
// 0.03 ≤ δ ≤ ½ and 0.2 ≤ η ≤ 2.
func Conjecture(name, statement string, check func(*Trajectory) Comparison) *Claim {
	return conjectureOn(shortLaps, name, statement, check)
}

var shortLaps = Setting{}.space("short-lap")

// Setting is the plays that a conjecture is about. Its functions may be called on several cores at once.
type Setting struct {
	// Ranges are the parameters, by name. A request can pin "delta" and "eta", even outside their ranges. Where the
	// default game or learners need those, they default to 0.03..0.5 and 0.2..2.
	Ranges map[string]Range
	// Game defaults to A_δ, which alone has the times T1, T2 and Texit.
	Game func(Case) (*theory.Game, error)
	// Learners defaults to OFTRL with the step η, for each regularizer of the request.
	Learners func(Case) (x, y dynamics.Learner, err error)

	// Texts are kept in a witness, for a program that makes the claim again from a results file.
	Texts map[string]string
	// Command, if set, gives the words of a command line that shows a witness.
	Command func(Witness) []string
}

// Conjecture is the claim that the check holds on every play. It is tested, or certified if each range is one value.
// The check may be run again at a higher precision.
func (s Setting) Conjecture(name, statement string, check func(*Trajectory) Comparison) *Claim {
	return conjectureOn(s.space("conjecture"), name, statement, check)
}

func conjectureOn(space *Space[*Trajectory], name, statement string, check func(*Trajectory) Comparison) *Claim {
	if check == nil {
		return Property[*Trajectory](name, statement, space, nil)
	}
	return Property(name, statement, space, func(shared *Trajectory) Comparison {
		own := *shared // so that one conjecture cannot change the fields that another reads
		return check(&own)
	})
}

// withDefaults is a copy that has a range for each parameter.
func (s Setting) withDefaults() Setting {
	ranges := map[string]Range{}
	if s.Game == nil {
		ranges[keyDelta] = Uniform(MustNumber("0.03"), MustNumber("0.5"))
	}
	if s.Learners == nil {
		ranges[keyEta] = Uniform(MustNumber("0.2"), MustNumber("2"))
	}
	maps.Copy(ranges, s.Ranges)
	s.Ranges, s.Texts = ranges, maps.Clone(s.Texts)
	return s
}

// Parameters lists their names, in the order in which they are shown.
func (s Setting) Parameters() []string {
	c := Case{}
	for name := range s.withDefaults().Ranges {
		c[name] = Text(name)
	}
	return c.names()
}

// Corners lists up to that many cases in which each parameter is at an end of its range.
func (s Setting) Corners(most int) []Case {
	corners := []Case{{}}
	ranges := s.withDefaults().Ranges
	for _, name := range s.Parameters() {
		var more []Case
		ends := ranges[name].ends()
		for shift := range ends { // the first few corners then have every end between them
			for i, corner := range corners {
				more = append(more, corner.with(Case{name: ends[(i+shift)%len(ends)]}))
			}
		}
		corners = more[:min(len(more), max(most, 0))]
	}
	return corners[:min(len(corners), max(most, 0))]
}

// conjectureSamples is how many cases Verify tests.
const conjectureSamples = 100

func (s Setting) space(name string) *Space[*Trajectory] {
	s = s.withDefaults()
	description, fixed := s.describe()
	space := &Space[*Trajectory]{Name: name, Description: description, PerRegularizer: s.Learners == nil, Draw: s.draw, Samples: conjectureSamples}
	if fixed {
		space.Samples = 0
		space.Listed = func(*Subject, Request) []Case { return s.Corners(1) }
		space.Domain = func(cases []Case) string {
			maps.DeleteFunc(cases[0], func(name string, _ Value) bool { _, isText := s.Texts[name]; return isText })
			return cases[0].String()
		}
	}
	if s.Command != nil {
		space.Command = func(_ string, w Witness) []string { return s.Command(w) }
	}
	return space
}

// describe words the ranges, and reports whether each is one value.
func (s Setting) describe() (text string, fixed bool) {
	var parts []string
	fixed = true
	for _, name := range s.Parameters() {
		r := s.Ranges[name]
		fixed = fixed && r.single()
		switch {
		case r.single():
			parts = append(parts, fmt.Sprintf("%s = %v", symbol(name), r.ends()[0]))
		case r.lo.Present() && !r.signed:
			parts = append(parts, fmt.Sprintf("%v ≤ %s ≤ %v", r.lo, symbol(name), r.hi))
		case r.signed:
			parts = append(parts, fmt.Sprintf("|%s| in %v", symbol(name), r))
		default:
			parts = append(parts, fmt.Sprintf("%s in %v", symbol(name), r))
		}
	}
	return strings.Join(parts, " and "), fixed
}

func (s Setting) draw(source *Source) *Trajectory {
	var subject *Subject
	if s.Learners == nil {
		subject = source.Subject()
	}
	values := Case{}
	for _, name := range s.Parameters() {
		r := s.Ranges[name]
		if name == keyDelta || name == keyEta {
			r = r.Open()
		}
		values[name] = source.Number(name, r)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Texts)) {
		if stored := source.Text(name, s.Texts[name]); stored != s.Texts[name] {
			refuse("the witness has another %s: %.40q", name, stored)
		}
	}
	if subject == nil {
		return s.play(source, nil, values)
	}
	var given Number
	if !values.has(keyL) {
		given = source.Number(keyL, Unset())
	}
	tr := s.play(source, subject, values)
	if given.Present() {
		source.Require(subject.Assumptions(assumptions.Constants{L: given.Rat}).Lipschitz())
		tr.L = tr.like.FromRat(given.Rat)
	}
	return tr
}

// match is the play of one case. The subject is nil if the setting has its own learners.
func (s Setting) match(subject *Subject, values Case) (m dynamics.Match, err error) {
	m.Game = theory.HardGame(values.Number(keyDelta).Rat)
	if s.Game != nil {
		if m.Game, err = s.Game(maps.Clone(values)); err != nil {
			return m, err
		}
	}
	if s.Learners != nil {
		m.X, m.Y, err = s.Learners(maps.Clone(values))
		return m, cmp.Or(err, m.Check())
	}
	rows, cols := m.Game.Size()
	if err := cmp.Or(subject.Plays(rows), subject.Plays(cols)); err != nil && rows > 0 && !errors.Is(err, theory.ErrUndecided) {
		stop(Inapplicable(err.Error()))
	}
	rule := dynamics.Rule{Algorithm: dynamics.OFTRL, Regularizer: subject.Regularizer, Step: dynamics.Constant(values.Number(keyEta).Rat)}
	m.X, m.Y = rule, rule
	return m, m.Check()
}
