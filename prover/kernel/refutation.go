package kernel

import (
	"errors"
	"slices"
)

// Refutation is a certificate that some facts cannot all hold. The variables in them have fixed, unknown values.
type Refutation interface {
	check(facts known, premises []Theorem) error
}

// known is a list of facts, none of them a conjunction.
type known []Formula

func (facts known) with(f Formula) known { return slices.Concat(facts, f.Conjuncts()) }

func (facts known) has(f Formula) bool { return slices.ContainsFunc(facts, f.Same) }

func refute(r Refutation, facts known, premises []Theorem) error {
	if r == nil {
		return errors.New("a case is missing")
	}
	return r.check(facts, premises)
}

// Instance adds the statement of a premise, at some values of its variables.
type Instance struct {
	Premise int
	Values  Substitution
	Then    Refutation
}

func (r Instance) check(facts known, premises []Theorem) error {
	if r.Premise < 0 || r.Premise >= len(premises) {
		return errors.New("there is no such premise")
	}
	for variable, value := range r.Values {
		if variable.s.sort == Integer && value.sort != Integer {
			return errors.New("an integer variable is given a real value")
		}
	}
	return refute(r.Then, facts.with(premises[r.Premise].statement.Substitute(r.Values)), premises)
}

// Unfold adds the [Meaning] of a term.
type Unfold struct {
	Term Term
	Then Refutation
}

func (r Unfold) check(facts known, premises []Theorem) error {
	return refute(r.Then, facts.with(Meaning(r.Term)), premises)
}

// Meaning is what the outermost symbol of t says about its value.
func Meaning(t Term) Formula {
	switch t.symbol {
	case inverse:
		a, zero := t.args[0], Int(0)
		cancels := a.Times(t).Equal(Int(1))
		return Or(And(a.Equal(zero), t.Equal(zero)), And(a.Below(zero), t.Below(zero), cancels), And(zero.Below(a), zero.Below(t), cancels))
	case floor:
		return And(t.AtMost(t.args[0]), t.args[0].Below(t.Plus(Int(1))))
	case maximum:
		return And(t.args[0].AtMost(t), t.args[1].AtMost(t), Or(t.Equal(t.args[0]), t.Equal(t.args[1])))
	case minimum:
		return And(t.AtMost(t.args[0]), t.AtMost(t.args[1]), Or(t.Equal(t.args[0]), t.Equal(t.args[1])))
	}
	body, _ := t.Unfolded()
	return t.Equal(body)
}

// Congruence adds that two applications of one symbol are equal if their arguments are.
type Congruence struct {
	Left, Right Term
	Then        Refutation
}

// Fact is the formula that the step adds.
func (r Congruence) Fact() Formula {
	if r.Left.symbol != r.Right.symbol || len(r.Left.args) == 0 {
		return And()
	}
	var equations []Formula
	for i, arg := range r.Left.args {
		equations = append(equations, arg.Equal(r.Right.args[i]))
	}
	return If(And(equations...), r.Left.Equal(r.Right))
}

func (r Congruence) check(facts known, premises []Theorem) error {
	return refute(r.Then, facts.with(r.Fact()), premises)
}

// Cases refutes each of the alternatives of a fact.
type Cases struct {
	Fact     Formula
	Branches []Refutation
}

func (r Cases) check(facts known, premises []Theorem) error {
	alternatives := r.Fact.Alternatives()
	if !facts.has(r.Fact) || len(r.Branches) != len(alternatives) {
		return errors.New("the cases are not those of a fact")
	}
	for i, alternative := range alternatives {
		if err := refute(r.Branches[i], facts.with(alternative), premises); err != nil {
			return err
		}
	}
	return nil
}

// Sum adds up products that cannot be negative, and comes to less than they allow: to a negative number, or to 0
// although one of them is positive.
type Sum []Product

// Product is a weight times the margins of some comparisons among the facts. The weight is a positive number,
// unless one of them is an equation, whose margin of 0 makes any weight harmless.
type Product struct {
	Weight  Term
	Factors []Formula
}

func (r Sum) check(facts known, _ []Theorem) error {
	total, anyPositive := polynomial{}, false
	for _, product := range r {
		value, positive, vanishes := product.Weight.normal, true, false
		for _, factor := range product.Factors {
			if factor.form < AtMost || !facts.has(factor) {
				return errors.New("a factor is not a comparison among the facts")
			}
			margin, strict := factor.Margin()
			value = value.multiply(margin.normal)
			positive = positive && strict
			vanishes = vanishes || factor.form == Equal
		}
		if weight, isNumber := product.Weight.Value(); !vanishes && (!isNumber || weight.Sign() <= 0) {
			return errors.New("a weight is not a positive number")
		}
		total = total.add(value)
		anyPositive = anyPositive || positive
	}
	if c, isNumber := total.constant(); isNumber && (c.Sign() < 0 || c.Sign() == 0 && anyPositive) {
		return nil
	}
	return errors.New("the sum is no contradiction")
}
