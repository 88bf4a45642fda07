package kernel

import "slices"

// Form is the outermost shape of a formula.
type Form uint8

// The connectives, and the comparisons.
const (
	Conjunction Form = iota
	Disjunction
	Implication
	AtMost
	Below
	Equal
)

// Formula is a comparison of two terms, or formulas joined by a connective. The zero value is true.
type Formula struct {
	form        Form
	parts       []Formula
	left, right Term
}

// AtMost is t ≤ u.
func (t Term) AtMost(u Term) Formula { return Formula{form: AtMost, left: t, right: u} }

// Below is t < u.
func (t Term) Below(u Term) Formula { return Formula{form: Below, left: t, right: u} }

// Equal is t = u.
func (t Term) Equal(u Term) Formula { return Formula{form: Equal, left: t, right: u} }

// And is true if there are no parts.
func And(parts ...Formula) Formula { return Formula{form: Conjunction, parts: slices.Clone(parts)} }

// Or is false if there are no parts.
func Or(parts ...Formula) Formula { return Formula{form: Disjunction, parts: slices.Clone(parts)} }

// If says that the premise implies the conclusion.
func If(premise, conclusion Formula) Formula {
	return Formula{form: Implication, parts: []Formula{premise, conclusion}}
}

// Not pushes the negation down to the comparisons.
func Not(f Formula) Formula {
	switch f.form {
	case AtMost:
		return f.right.Below(f.left)
	case Below:
		return f.right.AtMost(f.left)
	case Equal:
		return Or(f.left.Below(f.right), f.right.Below(f.left))
	case Implication:
		return And(f.parts[0], Not(f.parts[1]))
	case Conjunction:
		return Or(each(f.parts, Not)...)
	default:
		return And(each(f.parts, Not)...)
	}
}

func each(parts []Formula, change func(Formula) Formula) []Formula {
	changed := make([]Formula, len(parts))
	for i, part := range parts {
		changed[i] = change(part)
	}
	return changed
}

// Form is the connective or the comparison.
func (f Formula) Form() Form { return f.form }

// Parts are what a connective joins.
func (f Formula) Parts() []Formula { return slices.Clone(f.parts) }

// Sides are what a comparison compares.
func (f Formula) Sides() (left, right Term) { return f.left, f.right }

// Conjuncts lists formulas that together say f, none of them a conjunction.
func (f Formula) Conjuncts() (all []Formula) {
	if f.form != Conjunction {
		return []Formula{f}
	}
	for _, part := range f.parts {
		all = append(all, part.Conjuncts()...)
	}
	return all
}

// Alternatives lists formulas of which one holds if f does.
func (f Formula) Alternatives() []Formula {
	switch f.form {
	case Disjunction:
		return f.Parts()
	case Implication:
		return []Formula{Not(f.parts[0]), f.parts[1]}
	default:
		return []Formula{f}
	}
}

// Map changes both sides of every comparison.
func (f Formula) Map(change func(Term) Term) Formula {
	if f.form >= AtMost {
		return Formula{form: f.form, left: change(f.left), right: change(f.right)}
	}
	return Formula{form: f.form, parts: each(f.parts, func(part Formula) Formula { return part.Map(change) })}
}

// Substitute replaces variables, all at once.
func (f Formula) Substitute(values Substitution) Formula {
	return f.Map(func(t Term) Term { return t.Substitute(values) })
}

// Variables lists the variables in f, with repeats.
func (f Formula) Variables() []Symbol {
	variables := append(f.left.Variables(), f.right.Variables()...)
	for _, part := range f.parts {
		variables = append(variables, part.Variables()...)
	}
	return variables
}

// Same reports whether f and g differ only in how their terms are written.
func (f Formula) Same(g Formula) bool {
	return f.form == g.form && f.left.normal.equal(g.left.normal) && f.right.normal.equal(g.right.normal) &&
		slices.EqualFunc(f.parts, g.parts, Formula.Same)
}

// Margin is right − left of a comparison, and whether that is positive and not merely at least 0.
// A strict inequality between integers gains 1.
func (f Formula) Margin() (margin Term, strict bool) {
	margin = f.right.Minus(f.left)
	if f.form == Below && margin.sort == Integer {
		return margin.Minus(Int(1)), false
	}
	return margin, f.form == Below
}
