package coq

import (
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/kernel"
)

// fact is a hypothesis in Coq's context. As in the kernel, none is a conjunction.
type fact struct {
	name, text string
	formula    kernel.Formula
}

// context is what is known at one point of a proof. It is passed by value, so each case has its own.
type context struct {
	*module
	facts []fact
}

// prove writes the proof of an argument, for all values of the variables.
func (m *module) prove(variables []kernel.Symbol, a *script.Argument) {
	c := context{module: m}
	for _, v := range variables {
		m.line("intros %s.", strings.Join(m.binders(v), " "))
	}
	goal := a.Goal
	for ; goal.Form() == kernel.Implication; goal = goal.Parts()[1] {
		m.line("intros %s.", c.learn(goal.Parts()[0]))
	}
	for _, step := range m.steps(a) {
		m.line("assert (%s) as H0. {", m.formula(step.Claim))
		denied := c
		m.line("apply (Rules.indirectly %s); intros %s.", opposite(step.Claim), denied.learn(kernel.Not(step.Claim)))
		denied.refute(step.Refutation)
		m.line("} revert H0; intros %s.", c.learn(step.Claim))
	}
	m.line("exact %s.", c.conjunction(goal))
}

// learn adds a formula to the context, and returns the pattern that names its conjuncts.
func (c *context) learn(f kernel.Formula) (pattern string) {
	if f.Form() == kernel.Conjunction {
		return nest(each(f.Parts(), c.learn), "[%s %s]", "_")
	}
	name := fmt.Sprint("H", len(c.facts)+1)
	c.facts = append(slices.Clip(c.facts), fact{name, c.formula(f), f})
	return name
}

func (c *context) conjunction(f kernel.Formula) string {
	if f.Form() == kernel.Conjunction {
		return nest(each(f.Parts(), c.conjunction), "(conj %s %s)", "I")
	}
	return c.find(f)
}

// find names a fact. If the context has it only in another spelling, it is proved from that first.
func (c *context) find(f kernel.Formula) string {
	text := c.formula(f)
	if i := slices.IndexFunc(c.facts, func(known fact) bool { return known.text == text }); i >= 0 {
		return c.facts[i].name
	}
	same := c.facts[slices.IndexFunc(c.facts, func(known fact) bool { return known.formula.Same(f) })] // the kernel found it
	atoms := c.newAtoms()
	atoms.addFormula(same.formula)
	atoms.addFormula(f)
	name := c.learn(f)
	c.line("assert (%s) as %s by (generalize %s; %s).", text, name, same.name, atoms.arithmetic())
	return name
}

func (c context) refute(r kernel.Refutation) {
	switch r := r.(type) {
	case kernel.Instance:
		premise := c.script.Facts[r.Premise]
		c.add(c.instance(premise, r.Values), premise.Statement.Substitute(r.Values), r.Then)
	case kernel.Unfold:
		c.add(c.meaning(r.Term), kernel.Meaning(r.Term), r.Then)
	case kernel.Congruence:
		c.add("(ltac:(clear; intros; f_equal; tauto) : "+c.formula(r.Fact())+")", r.Fact(), r.Then)
	case kernel.Cases:
		c.split(r)
	case kernel.Sum:
		c.sum(r)
	}
}

func (c context) add(proof string, f kernel.Formula, then kernel.Refutation) {
	c.line("generalize %s; intros %s.", proof, c.learn(f))
	c.refute(then)
}

func (c context) instance(premise *script.Fact, values kernel.Substitution) string {
	words := []string{c.factName(premise)}
	for _, v := range premise.Variables {
		value := values[v] // which is 0 if the statement does not mention v
		words = append(words, c.argument(value))
		if v.Of().Sort() == kernel.Integer {
			words = append(words, c.integer(value))
		}
	}
	return "(" + strings.Join(words, " ") + ")"
}

var meanings = map[kernel.Symbol]string{
	builtin.Inverse: "inverse", builtin.Floor: "rounding", builtin.Max: "maximum", builtin.Min: "minimum",
}

func (c context) meaning(t kernel.Term) string {
	symbol, args := t.Parts()
	if rule, ok := meanings[symbol]; ok {
		return "(Rules." + rule + " " + strings.Join(each(args, c.argument), " ") + ")"
	}
	return "(eq_refl : " + c.formula(kernel.Meaning(t)) + ")"
}

func (c context) split(r kernel.Cases) {
	proof := c.find(r.Fact)
	if r.Fact.Form() == kernel.Implication {
		proof = "(Rules.cases " + opposite(r.Fact.Parts()[0]) + " " + proof + ")"
	}
	var patterns []string
	var branches []context
	for _, alternative := range r.Fact.Alternatives() {
		branch := c
		patterns, branches = append(patterns, branch.learn(alternative)), append(branches, branch)
	}
	c.line("generalize %s; intros %s.", proof, nest(patterns, "[%s|%s]", "[]"))
	for i, branch := range branches {
		c.line("{")
		branch.refute(r.Branches[i])
		c.line("}")
	}
}

// sum hands the products to lra, which finds their weights again.
func (c context) sum(sum kernel.Sum) {
	atoms := c.newAtoms()
	var proofs []string
	for _, product := range sum {
		if len(product.Factors) > 0 {
			proofs = append(proofs, c.product(product))
		}
		atoms.add(product.Weight)
		for _, factor := range product.Factors {
			atoms.addFormula(factor)
		}
	}
	c.line("generalize %s; %s.", strings.Join(proofs, " "), atoms.arithmetic())
}

func (c *context) product(p kernel.Product) string {
	if i := slices.IndexFunc(p.Factors, func(f kernel.Formula) bool { return f.Form() == kernel.Equal }); i >= 0 {
		weight := p.Weight
		for _, other := range slices.Delete(slices.Clone(p.Factors), i, i+1) {
			margin, _ := other.Margin()
			weight = weight.Times(margin)
		}
		return "(Rules.multiple " + c.argument(weight) + " " + c.find(p.Factors[i]) + ")"
	}
	positive := !slices.ContainsFunc(p.Factors, func(f kernel.Formula) bool {
		_, strict := f.Margin()
		return !strict
	})
	margins := each(p.Factors, func(f kernel.Formula) string { return c.margin(f, positive) })
	if positive {
		return nest(margins, "(Rules.strict_times %s %s)", "")
	}
	return nest(margins, "(Rules.weak_times %s %s)", "")
}

// margin proves that the margin of an inequality is positive, or else that it is not negative.
func (c *context) margin(f kernel.Formula, positive bool) string {
	rule := "weak"
	left, right := f.Sides()
	switch _, strict := f.Margin(); {
	case positive:
		rule = "strict"
	case strict:
		rule = "weakened"
	case f.Form() == kernel.Below:
		rule = "gain " + c.argument(left) + " " + c.argument(right) + " " + c.integer(left) + " " + c.integer(right)
	}
	return "(Rules." + rule + " " + c.find(f) + ")"
}
