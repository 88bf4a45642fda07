package proofs

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"sync"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Number is an exact rational that JSON holds as a string. The zero value is absent.
type Number struct{ *big.Rat }

func (n Number) String() string {
	if n.Rat == nil {
		return "-"
	}
	return interval.Text(n.Rat)
}

// MarshalText writes a decimal or a fraction.
func (n Number) MarshalText() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalText reads the number exactly.
func (n *Number) UnmarshalText(text []byte) (err error) {
	n.Rat, err = interval.Parse(string(text))
	return err
}

func number(text string) Number   { return Number{interval.MustParse(text)} }
func ratio(num, den int64) Number { return Number{big.NewRat(num, den)} }

// Subject is a regularizer together with what has been proved about it. It is safe for concurrent use.
type Subject struct {
	*theory.Regularizer
	reports sync.Map // a func() *assumptions.Report by L
}

// NewSubject starts with nothing proved.
func NewSubject(reg *theory.Regularizer) *Subject { return &Subject{Regularizer: reg} }

// builtins are entropy, Euclidean, log barrier and Tsallis.
var builtins = sync.OnceValue(func() []*Subject {
	var subjects []*Subject
	for _, reg := range theory.Builtins() {
		subjects = append(subjects, NewSubject(reg))
	}
	return subjects
})

func entropy() *Subject   { return builtins()[0] }
func euclidean() *Subject { return builtins()[1] }

// MarshalText writes the regularizer as it was typed.
func (s *Subject) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText parses a regularizer.
func (s *Subject) UnmarshalText(text []byte) (err error) {
	s.Regularizer, err = theory.Parse(string(text))
	return err
}

// report derives the constants for a positive L, or for the default one.
func (s *Subject) report(l Number) *assumptions.Report {
	key := l.String()
	derive, ok := s.reports.Load(key)
	if !ok {
		derive, _ = s.reports.LoadOrStore(key, sync.OnceValue(func() *assumptions.Report {
			report, _ := assumptions.Derive(s.Regularizer, l.Rat) // it rejects only an L that is not positive
			return report
		}))
	}
	return derive.(func() *assumptions.Report)()
}

// Case is the parameters of one check. Each claim uses those that it needs.
type Case struct {
	Subject *Subject `json:"regularizer,omitempty"`
	Delta   Number   `json:"delta,omitzero"`
	Eta     Number   `json:"eta,omitzero"`
	L       Number   `json:"L,omitzero"`
	// Constants to check in place of derived ones.
	C2       Number `json:"c2,omitzero"`
	C3       Number `json:"c3,omitzero"`
	DeltaMax Number `json:"delta_max,omitzero"`
	// A strategy for each player, and an argument of F with a shift from it.
	X     Number `json:"x,omitzero"`
	Y     Number `json:"y,omitzero"`
	E     Number `json:"E,omitzero"`
	Shift Number `json:"shift,omitzero"`

	Game   [][]Number `json:"game,omitempty"`
	Rounds int64      `json:"rounds,omitzero"`
	Copies int64      `json:"copies,omitzero"`
}

type parameter struct {
	name  string
	value *Number
}

func (c *Case) parameters() []parameter {
	return []parameter{
		{"δ", &c.Delta}, {"η", &c.Eta}, {"L", &c.L}, {"c₂", &c.C2}, {"c₃", &c.C3}, {"δ′", &c.DeltaMax},
		{"x", &c.X}, {"y", &c.Y}, {"E", &c.E}, {"shift", &c.Shift},
	}
}

func (c Case) String() string {
	var parts []string
	if c.Subject != nil {
		parts = append(parts, c.Subject.String())
	}
	for _, p := range c.parameters() {
		if p.value.Rat != nil {
			parts = append(parts, p.name+" = "+p.value.String())
		}
	}
	if c.Game != nil {
		parts = append(parts, fmt.Sprintf("A = %v, %d rounds", c.Game, c.Rounds))
	}
	if c.Copies != 0 {
		parts = append(parts, fmt.Sprintf("%d copies", c.Copies))
	}
	return strings.Join(parts, ", ")
}

// Limits on a case, which may come from a file.
const (
	maxCaseRounds  = 10_000
	maxCaseActions = 16
)

// validate rejects values outside their domains, whichever claim is to use them.
func (c *Case) validate() error {
	within := func(n Number, lo, hi Number) bool { return n.Rat == nil || n.Cmp(lo.Rat) >= 0 && n.Cmp(hi.Rat) <= 0 }
	zero, half, one := ratio(0, 1), ratio(1, 2), ratio(1, 1)
	for _, p := range c.parameters() {
		switch n := p.value; {
		case n.Rat == nil || n == &c.E:
		case (n == &c.X || n == &c.Y) && !within(*n, zero, one):
			return fmt.Errorf("%s must lie in [0, 1]", p.name)
		case n != &c.X && n != &c.Y && n.Sign() <= 0:
			return fmt.Errorf("%s must be positive", p.name)
		case (n == &c.Delta || n == &c.C3 || n == &c.DeltaMax) && !within(*n, zero, half):
			return fmt.Errorf("%s is limited to 0.5", p.name)
		}
	}
	switch {
	case (c.C2.Rat == nil) != (c.C3.Rat == nil) || (c.C2.Rat == nil) != (c.DeltaMax.Rat == nil):
		return errors.New("c₂, c₃ and δ′ go together")
	case c.Rounds < 0 || c.Rounds > maxCaseRounds || c.Copies < 0 || c.Copies > maxCaseActions:
		return fmt.Errorf("a case is limited to %d rounds and %d copies", maxCaseRounds, maxCaseActions)
	}
	for _, row := range c.Game {
		if len(c.Game) > maxCaseActions || len(row) > maxCaseActions || len(row) != len(c.Game[0]) || len(row) == 0 {
			return fmt.Errorf("a game must be a rectangle of at most %d×%[1]d", maxCaseActions)
		}
		for _, entry := range row {
			if entry.Rat == nil || !within(entry, zero, one) {
				return errors.New("a game's entries must lie in [0, 1]")
			}
		}
	}
	return nil
}

func (c *Case) game() *theory.Game {
	var entries []interval.Number
	for _, row := range c.Game {
		for _, entry := range row {
			entries = append(entries, interval.NumberOf(entry.Rat))
		}
	}
	game, _ := theory.GameOf(len(c.Game), entries) // validate has seen that it is a rectangle
	return game
}
