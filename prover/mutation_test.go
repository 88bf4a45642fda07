package prover

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/kernel"
)

// tight has lemmas that use every rule, and that most changes make false.
const tight = `
function F(u)
assume lipschitz(u, v): u <= v implies 0 <= F(u) - F(v) <= v - u
example F(u) = max(0, -u)
define cube(u) = u^3
lemma mean(u, v): u^2 + v^2 >= 2*u*v by square(u - v)
lemma whole(integer n): n > 0 implies n^2 >= n
lemma below(u): u - 1 < floor(u) and floor(u) <= u
lemma inverse(u): 0 < u <= 1 implies 1/u >= 1
lemma spread(u, v): max(u, v) + min(u, v) = u + v
lemma near(u, v): u <= v <= u + 1 implies F(u) <= F(v) + 1 by lipschitz(u, v)
lemma same(u, v): u = v implies F(u) = F(v)
lemma signs(u): u >= 1 implies cube(u) >= u by cube(u)
lemma apart(u): u < -1 or u > 1 implies u^2 > 1
lemma next(integer n): n > 1 implies n^2 - 2*n + 1 >= n - 1 by whole(n - 1)
`

// mutator changes a goal and its certificate. A change to a formula is made wherever that formula occurs, as a forger
// would make it, so that the certificate still fits.
type mutator struct {
	t       *rapid.T
	formula func(kernel.Formula) kernel.Formula
	term    func(kernel.Term) kernel.Term
	local   int // one in this many parts of the certificate is also changed alone, or none if it is 0
}

var relations = []func(a, b kernel.Term) kernel.Formula{kernel.Term.AtMost, kernel.Term.Below, kernel.Term.Equal}

func comparisonsIn(f kernel.Formula) (all []kernel.Formula) {
	if f.Form() >= kernel.AtMost {
		return []kernel.Formula{f}
	}
	for _, part := range f.Parts() {
		all = append(all, comparisonsIn(part)...)
	}
	return all
}

func small(t *rapid.T) kernel.Term {
	return kernel.Number(big.NewRat(rapid.Int64Range(-4, 4).Draw(t, "numerator"), rapid.Int64Range(1, 2).Draw(t, "denominator")))
}

func newMutator(t *rapid.T, f *script.Fact) mutator {
	m := mutator{t, func(f kernel.Formula) kernel.Formula { return f }, func(t kernel.Term) kernel.Term { return t }, 0}
	m.local = rapid.SampledFrom([]int{0, 3, 10}).Draw(t, "local")
	old := rapid.SampledFrom(comparisonsIn(f.Statement)).Draw(t, "comparison")
	left, right := old.Sides()
	changed := relations[old.Form()-kernel.AtMost](left, right.Plus(small(t)))
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		changed = rapid.SampledFrom(relations).Draw(t, "relation")(left, right)
	case 1:
		changed = rapid.SampledFrom(relations).Draw(t, "relation")(right, left)
	case 2:
		loosened := kernel.Substitution{f.Variables[0]: kernel.Variable(f.Variables[0].Name(), kernel.Real).Of()}
		m.term = func(t kernel.Term) kernel.Term { return t.Substitute(loosened) }
		changed = old
	}
	m.formula = func(f kernel.Formula) kernel.Formula { return replaced(f, old, changed).Map(m.term) }
	return m
}

func replaced(f, old, changed kernel.Formula) kernel.Formula {
	parts := f.Parts()
	for i := range parts {
		parts[i] = replaced(parts[i], old, changed)
	}
	switch {
	case f.Same(old):
		return changed
	case f.Same(kernel.Not(old)):
		return kernel.Not(changed)
	case f.Form() == kernel.Conjunction:
		return kernel.And(parts...)
	case f.Form() == kernel.Disjunction:
		return kernel.Or(parts...)
	case f.Form() == kernel.Implication:
		return kernel.If(parts[0], parts[1])
	}
	return f
}

func (m mutator) strikes() bool {
	return m.local > 0 && rapid.IntRange(1, m.local).Draw(m.t, "strike") == m.local
}

func (m mutator) value(t kernel.Term) kernel.Term {
	if m.strikes() {
		return m.term(t).Times(small(m.t))
	}
	return m.term(t)
}

func (m mutator) refutation(r kernel.Refutation) kernel.Refutation {
	switch r := r.(type) {
	case kernel.Instance:
		values := kernel.Substitution{}
		for variable, value := range r.Values {
			values[variable] = m.term(value)
		}
		if m.strikes() {
			r.Premise += rapid.IntRange(-2, 2).Draw(m.t, "premise")
		}
		return kernel.Instance{Premise: r.Premise, Values: values, Then: m.refutation(r.Then)}
	case kernel.Unfold:
		return kernel.Unfold{Term: m.value(r.Term), Then: m.refutation(r.Then)}
	case kernel.Congruence:
		return kernel.Congruence{Left: m.value(r.Left), Right: m.term(r.Right), Then: m.refutation(r.Then)}
	case kernel.Cases:
		if m.strikes() {
			return m.refutation(rapid.SampledFrom(r.Branches).Draw(m.t, "only branch"))
		}
		cases := kernel.Cases{Fact: m.formula(r.Fact)}
		for _, branch := range r.Branches {
			if !m.strikes() {
				cases.Branches = append(cases.Branches, m.refutation(branch))
			}
		}
		return cases
	}
	var sum kernel.Sum
	for _, product := range r.(kernel.Sum) {
		changed := kernel.Product{Weight: m.value(product.Weight)}
		for _, factor := range product.Factors {
			changed.Factors = append(changed.Factors, m.formula(factor))
		}
		if !m.strikes() {
			sum = append(sum, changed)
		}
	}
	if m.strikes() { // a constant can make up for a changed bound, if its weight is not looked at
		sum = append(sum, kernel.Product{Weight: small(m.t)})
	}
	return sum
}

// isFalse looks for a counterexample among the halves from −3 to 3, in exact arithmetic.
func isFalse(f kernel.Formula) bool {
	model := Model{Values: map[string]interval.Real{}, Functions: map[string]func(...interval.Real) interval.Real{
		"F": func(u ...interval.Real) interval.Real { return u[0].Neg().Max(u[0].Frac(0, 1)) },
	}}
	var search func(variables []kernel.Symbol) bool
	search = func(variables []kernel.Symbol) bool {
		if len(variables) == 0 {
			return model.truth(f) == interval.No
		}
		v := variables[0]
		rest := slices.DeleteFunc(slices.Clone(variables), func(s kernel.Symbol) bool { return s == v })
		for halves := int64(-6); halves <= 6; halves++ {
			model.Values[v.Name()] = interval.Exact(big.NewRat(halves, 2), 64)
			if (halves%2 == 0 || v.Of().Sort() == kernel.Real) && search(rest) {
				return true
			}
		}
		return false
	}
	return search(f.Variables())
}

type tally struct{ accepted, rejected, falseGoals int }

func forgeries(t require.TestingT, count *tally) func(*rapid.T) {
	checked := check(t, tight)
	lemmas := slices.DeleteFunc(slices.Clone(checked.script.Facts), func(f *script.Fact) bool { return f.Kind != script.Lemma })
	for _, f := range lemmas {
		require.NoError(t, checked.failures[f.Index])
	}
	return func(t *rapid.T) {
		f := lemmas[rapid.IntRange(0, len(lemmas)-1).Draw(t, "lemma")]
		m := newMutator(t, f)
		var steps []kernel.Step
		for _, step := range checked.found[f.Argument].steps {
			steps = append(steps, kernel.Step{Claim: m.formula(step.Claim), Refutation: m.refutation(step.Refutation)})
		}
		goal := m.formula(f.Statement)
		theorem, err := kernel.Prove(goal, checked.theorems, steps)
		if err == nil {
			count.accepted++
			require.False(t, isFalse(theorem.Statement()), "a forgery of %s is accepted", f.Name)
			return
		}
		count.rejected++
		const sampled = 10 // the search for a counterexample is the slow part
		if count.rejected%sampled == 0 && isFalse(goal) {
			count.falseGoals++
		}
	}
}

func TestNoMutatedCertificateProvesWhatIsFalse(t *testing.T) {
	var count tally
	rapid.Check(t, forgeries(t, &count))
	t.Logf("%+v", count)
	assert.Positive(t, count.accepted, "some changes leave a valid proof")
	assert.Positive(t, count.falseGoals, "and some make the goal false")
}

func FuzzCertificates(f *testing.F) {
	f.Add([]byte("a seed that is long enough for a few dozen draws, and then some more of the same, and then some more again"))
	f.Fuzz(rapid.MakeFuzz(forgeries(f, new(tally))))
}
