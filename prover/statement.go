package prover

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

// Statement is a named formula in a proof, which is meant for all values of its variables.
type Statement struct {
	script *script.Script
	fact   *script.Fact
}

// Name is the name that the file gives it.
func (s Statement) Name() string {
	if s.fact == nil {
		return ""
	}
	return s.fact.Name
}

// String is the statement as it was written, after its variables and their sorts.
func (s Statement) String() string {
	if s.fact == nil {
		return ""
	}
	return s.fact.Text
}

// Variables names the variables. The round, t, is last if it is among them.
func (s Statement) Variables() (names []string) {
	if s.fact == nil {
		return nil
	}
	for _, v := range s.fact.Variables {
		names = append(names, v.Name())
	}
	return names
}

// Says reports whether the statement is the given formula, up to how its terms are written. The text may use the
// statement's variables and the declared constants and functions, but no abbreviation.
func (s Statement) Says(text string) bool {
	if s.script == nil {
		return false
	}
	f, err := s.script.Restate(s.fact, text)
	return err == nil && f.Same(s.fact.Statement)
}

// Model gives values to the names in a proof: variables, constants, functions, the state and the ends of phases.
// Whatever it leaves out is undefined.
type Model struct {
	Values    map[string]interval.Real
	Functions map[string]func(args ...interval.Real) interval.Real
	Prec      uint // for the numbers that the statement itself holds
}

// Holds evaluates the statement in a model.
func (s Statement) Holds(m Model) interval.Truth {
	if s.script == nil {
		return interval.Unknown
	}
	defer search.Recover(new(error)) // a definition that is too large to open leaves it unknown
	return m.truth(s.fact.Statement)
}

func (m Model) truth(f kernel.Formula) interval.Truth {
	left, right := f.Sides()
	switch f.Form() {
	case kernel.AtMost:
		return m.value(left).LessEq(m.value(right))
	case kernel.Below:
		return m.value(left).Less(m.value(right))
	case kernel.Equal:
		a, b := m.value(left), m.value(right)
		return a.LessEq(b).And(b.LessEq(a))
	case kernel.Conjunction:
		all := interval.Yes
		for _, part := range f.Parts() {
			if all = all.And(m.truth(part)); all == interval.No {
				break
			}
		}
		return all
	default:
		return m.truth(kernel.Not(f)).Not()
	}
}

func (m Model) value(t kernel.Term) interval.Real {
	if q, isNumber := t.Value(); isNumber {
		return interval.Exact(q, max(m.Prec, 64))
	}
	if body, defined := t.Unfolded(); defined {
		return m.value(body)
	}
	symbol, terms := t.Parts()
	args := make([]interval.Real, len(terms))
	for i, term := range terms {
		args[i] = m.value(term)
	}
	switch b := kernel.Builtins(); symbol {
	case b.Plus:
		return args[0].Add(args[1])
	case b.Times:
		return args[0].Mul(args[1])
	case b.Negate:
		return args[0].Neg()
	case b.Inverse:
		return args[0].Inv()
	case b.Max:
		return args[0].Max(args[1])
	case b.Min:
		return args[0].Min(args[1])
	case b.Floor:
		return floor(args[0])
	}
	if len(args) == 0 {
		return m.Values[symbol.Name()]
	}
	if function := m.Functions[symbol.Name()]; function != nil {
		return function(args...)
	}
	return interval.Real{}
}

func floor(x interval.Real) interval.Real {
	lo, hi, ok := x.Big(max(x.Prec(), 1)).Rats()
	if q := x.Rat(); q != nil {
		lo, hi, ok = q, q, true
	}
	if !ok {
		return interval.Real{}
	}
	down := func(q *big.Rat) interval.Real {
		return x.FromRat(new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom())))
	}
	if a, b := down(lo), down(hi); a.Less(b) != interval.No {
		return a.Hull(b)
	}
	return down(lo)
}
