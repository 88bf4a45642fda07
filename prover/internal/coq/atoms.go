package coq

import (
	"fmt"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/kernel"
)

// The kernel knows that F(a + b) is F(b + a). Coq's lra takes them for two unknowns, so each must be rewritten to one
// spelling first.

// atoms follows what the tactic "expand" makes of some terms, and lists the rewrites that are then needed.
type atoms struct {
	*module
	spelling map[string]kernel.Term // for each key
	seen     map[string]kernel.Term // for each text
	rewrites string
}

func (m *module) newAtoms() *atoms {
	return &atoms{module: m, spelling: map[string]kernel.Term{}, seen: map[string]kernel.Term{}}
}

// arithmetic is the tactic that proves a goal about the formulas and terms that were added.
func (a *atoms) arithmetic() string { return "clear; expand;" + a.rewrites + " lra" }

func (a *atoms) addFormula(f kernel.Formula) {
	f.Map(func(t kernel.Term) kernel.Term {
		a.add(t)
		return t
	})
}

func (a *atoms) add(t kernel.Term) { a.respelled(a.expanded(t)) }

// expanded opens the abbreviations, writes fractions as products, and distributes inverses over products.
func (a *atoms) expanded(t kernel.Term) kernel.Term {
	symbol, args := t.Parts()
	if isNumber(t) {
		return fraction(t)
	}
	if body, defined := t.Unfolded(); defined && (a.script.Symbol(symbol) == nil || a.script.Symbol(symbol).Role == script.Abbreviation) {
		return a.expanded(body)
	}
	for i, arg := range args {
		args[i] = a.expanded(arg)
	}
	if symbol == builtin.Inverse {
		return distributed(args[0])
	}
	return symbol.Of(args...)
}

func fraction(t kernel.Term) kernel.Term {
	q, _ := t.Value()
	if q.IsInt() {
		return kernel.Number(q)
	}
	denominator := kernel.Number(q.SetInt(q.Denom()))
	numerator, _ := t.Times(denominator).Value()
	return kernel.Number(numerator).Times(builtin.Inverse.Of(denominator))
}

func distributed(t kernel.Term) kernel.Term {
	if symbol, args := t.Parts(); symbol == builtin.Times {
		return distributed(args[0]).Times(distributed(args[1]))
	}
	return builtin.Inverse.Of(t)
}

// respelled is t after the rewrites. Those inside an atom come before its own.
func (a *atoms) respelled(t kernel.Term) kernel.Term {
	symbol, args := t.Parts()
	if len(args) == 0 {
		return t
	}
	isAtom := symbol != builtin.Plus && symbol != builtin.Times && symbol != builtin.Negate
	var text string
	if isAtom {
		text = a.argument(t)
		if known, ok := a.seen[text]; ok {
			return known
		}
	}
	for i, arg := range args {
		args[i] = a.respelled(arg)
	}
	t = symbol.Of(args...)
	if !isAtom {
		return t
	}
	wanted := a.spellingOf(t)
	if from, to := a.argument(t), a.argument(wanted); from != to {
		a.rewrites += fmt.Sprintf(" replace %s with %s by (f_equal; lra);", from, to)
	}
	a.seen[text] = wanted
	return wanted
}

// spellingOf is the first spelling of an atom. The inverse of a constant is no atom, and is spelled with a number.
func (a *atoms) spellingOf(t kernel.Term) kernel.Term {
	if _, isConstant := t.Value(); isConstant {
		_, args := t.Parts()
		return builtin.Inverse.Of(fraction(args[0]))
	}
	key := t.Monomials()[0].Atoms[0].Key
	if _, known := a.spelling[key]; !known {
		a.spelling[key] = t
	}
	return a.spelling[key]
}
