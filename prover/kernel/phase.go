package kernel

import (
	"errors"
	"slices"
)

// Span is the rounds from a given one, until a condition first holds or for ever.
type Span struct {
	round Symbol
	from  Term
	until Formula
	// end is the first round at or after from in which until holds, or any integer if there is none.
	// A span that lasts for ever has no end.
	end Symbol
}

// Onward is all the rounds from a fixed integer on. The round is an integer variable.
func Onward(round Symbol, from Term) (Span, error) {
	if !round.s.variable || round.s.sort != Integer || from.sort != Integer {
		return Span{}, errors.New("a round must be an integer")
	}
	if err := onlyVariables(from.Variables()); err != nil {
		return Span{}, err
	}
	return Span{round: round, from: from}, nil
}

// Until stops the span at the first round in which the condition holds, and makes a constant for that round.
func (s Span) Until(condition Formula, name string) (Span, Symbol, error) {
	if err := onlyVariables(condition.Variables(), s.round); err != nil {
		return Span{}, Symbol{}, err
	}
	s.until, s.end = condition, Declare(name, 0, Integer)
	return s, s.end, nil
}

// Rank is a quantity that falls by a positive constant, and is not negative when it does.
type Rank struct{ Value, Fall Term }

// Phase is a span with an invariant, and with ranks in lexicographic order if the span is to end.
type Phase struct {
	Span      Span
	Invariant Formula
	Ranks     []Rank
}

// Obligations returns what must be proved of the first round, and of a step from any round.
func (p Phase) Obligations() (entry, step Formula) {
	s, t := p.Span, p.Span.round.Of()
	first, next := Substitution{s.round: s.from}, Substitution{s.round: t.Plus(Int(1))}

	// Either the first rank falls, or it does not rise and the later ones make progress.
	progress, fallsArePositive := Or(), And()
	for _, rank := range slices.Backward(p.Ranks) {
		now, later := rank.Value, rank.Value.Substitute(next)
		falls := And(Int(0).AtMost(now), later.AtMost(now.Minus(rank.Fall)))
		progress = Or(falls, And(later.AtMost(now), progress))
		fallsArePositive = And(Int(0).Below(rank.Fall), fallsArePositive)
	}

	entry, kept := p.Invariant.Substitute(first), p.Invariant.Substitute(next)
	if s.end == (Symbol{}) {
		return entry, If(And(s.from.AtMost(t), p.Invariant), kept)
	}
	inside := And(s.from.AtMost(t), p.Invariant, Not(s.until))
	return And(entry, fallsArePositive), If(inside, And(kept, Or(s.until.Substitute(next), progress)))
}

// Conclusions returns what holds in each round of the phase, and what holds of its end.
func (p Phase) Conclusions() (during, ended Formula) {
	s, t := p.Span, p.Span.round.Of()
	if s.end == (Symbol{}) {
		return If(s.from.AtMost(t), p.Invariant), And()
	}
	end := s.end.Of()
	invariant := If(And(s.from.AtMost(t), t.AtMost(end)), p.Invariant)
	notYet := If(And(s.from.AtMost(t), t.Below(end)), Not(s.until))
	return And(invariant, notYet), And(s.from.AtMost(end), And(s.until, p.Invariant).Substitute(Substitution{s.round: end}))
}

// Prove is the rule of induction, and of termination.
//
// By induction, the invariant holds up to and including the first round in which the span's condition does. If there
// were no such round, every step would make progress. But the first rank never rises, so it can fall from a
// non-negative value only finitely often. After that the same goes for the second, and so on, until none is left.
func (p Phase) Prove(entry, step Theorem) (during, ended Theorem, err error) {
	varying := p.Invariant.Variables()
	for _, rank := range p.Ranks {
		varying = append(varying, rank.Value.Variables()...)
		err = errors.Join(err, onlyVariables(rank.Fall.Variables()))
	}
	if err = errors.Join(err, onlyVariables(varying, p.Span.round)); err != nil {
		return Theorem{}, Theorem{}, err
	}
	wantEntry, wantStep := p.Obligations()
	if !entry.statement.Same(wantEntry) || !step.statement.Same(wantStep) {
		return Theorem{}, Theorem{}, errors.New("the theorems are not the obligations of the phase")
	}
	always, atEnd := p.Conclusions()
	return derive(always, entry, step), derive(atEnd, entry, step), nil
}
