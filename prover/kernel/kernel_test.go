package kernel_test

import (
	"go/build"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "example.com/forgetful/prover/kernel"
)

var (
	a, b    = Variable("a", Real).Of(), Variable("b", Real).Of()
	round   = Variable("t", Integer)
	t0, n   = round.Of(), Variable("n", Integer).Of()
	zero    = Int(0)
	one     = Int(1)
	builtin = Builtins()
)

func frac(p, q int64) Term { return Number(big.NewRat(p, q)) }

func times(weight Term, factors ...Formula) Product { return Product{Weight: weight, Factors: factors} }

// plain adds up comparisons, each once.
func plain(facts ...Formula) (sum Sum) {
	for _, f := range facts {
		sum = append(sum, times(one, f))
	}
	return sum
}

// prove takes one step, to the conclusion of the goal.
func prove(goal Formula, r Refutation, premises ...Theorem) (Theorem, error) {
	_, wanted := Suppositions(goal)
	return Prove(goal, premises, []Step{{wanted[0], r}})
}

func accepts(t *testing.T, goal Formula, r Refutation, premises ...Theorem) Theorem {
	t.Helper()
	theorem, err := prove(goal, r, premises...)
	require.NoError(t, err)
	require.True(t, theorem.Statement().Same(goal))
	return theorem
}

func rejects(t *testing.T, why string, goal Formula, r Refutation, premises ...Theorem) {
	t.Helper()
	theorem, err := prove(goal, r, premises...)
	assert.ErrorContains(t, err, why)
	assert.True(t, theorem.Statement().Same(And()))
}

func TestWeights(t *testing.T) {
	given, wanted := one.AtMost(a), Int(2).AtMost(a.Plus(a))
	with := func(weight Term) Sum { return Sum{times(weight, given), times(one, Not(wanted))} }
	accepts(t, If(given, wanted), with(Int(2)))
	for _, wrong := range []Term{one, Int(3), frac(2000001, 1000000)} {
		rejects(t, "no contradiction", If(given, wanted), with(wrong))
	}

	// Each of these sums is −1, by a weight that may be negative.
	rejects(t, "not a positive number", zero.Below(zero), Sum{times(Int(-1))})
	rejects(t, "not a positive number", If(zero.AtMost(a), one.Below(a)), Sum{times(Int(-1), zero.AtMost(a)), times(Int(-1), a.AtMost(one))})
	rejects(t, "not a positive number", If(zero.AtMost(one), zero.AtMost(a)), Sum{times(a, zero.AtMost(one)), times(one, a.Below(zero))})
	// A weight of 0 must not count as a positive term.
	rejects(t, "not a positive number", zero.AtMost(a), Sum{times(zero, a.Below(zero))})
	rejects(t, "no contradiction", zero.AtMost(a), Sum{})
}

func TestStrictness(t *testing.T) {
	weak, strict := zero.AtMost(a), zero.Below(a)
	accepts(t, If(strict, weak), plain(strict, Not(weak)))
	rejects(t, "no contradiction", If(weak, strict), plain(weak, Not(strict)))

	// A product is positive only if every factor is.
	positive, product := zero.Below(b), zero.Below(a.Times(b))
	accepts(t, If(And(strict, positive), product), Sum{times(one, strict, positive), times(one, Not(product))})
	rejects(t, "no contradiction", If(And(weak, positive), product), Sum{times(one, weak, positive), times(one, Not(product))})
	rejects(t, "no contradiction", If(And(weak, positive), product), Sum{times(one, positive, weak), times(one, Not(product))})
}

func TestAnEquationTakesAnyWeight(t *testing.T) {
	equal, wanted := a.Equal(one), a.Times(b).AtMost(b)
	accepts(t, If(equal, wanted), Sum{times(b, equal), times(one, Not(wanted))})
	atMost := a.AtMost(one)
	rejects(t, "not a positive number", If(atMost, wanted), Sum{times(b, atMost), times(one, Not(wanted))})
}

func TestAFactorMustBeAFact(t *testing.T) {
	wanted := zero.AtMost(a)
	rejects(t, "among the facts", wanted, plain(wanted, Not(wanted)))
	rejects(t, "among the facts", If(zero.AtMost(b), wanted), plain(wanted, Not(wanted)))
	rejects(t, "among the facts", If(wanted, zero.Below(a)), plain(zero.Below(a), Not(zero.Below(a))))
	either := Or(wanted, Not(wanted))
	rejects(t, "among the facts", If(either, wanted), plain(either))
}

func TestCases(t *testing.T) {
	first, second, wanted := one.AtMost(a), Int(2).AtMost(a), zero.Below(a)
	either := Or(first, second)
	left, right := plain(first, Not(wanted)), plain(second, Not(wanted))
	accepts(t, If(either, wanted), Cases{either, []Refutation{left, right}})

	rejects(t, "not those of a fact", If(either, wanted), Cases{either, []Refutation{left}})
	rejects(t, "a case is missing", If(either, wanted), Cases{either, []Refutation{left, nil}})
	rejects(t, "among the facts", If(either, wanted), Cases{either, []Refutation{left, left}})
	rejects(t, "not those of a fact", wanted, Cases{either, []Refutation{left, right}})
	rejects(t, "not those of a fact", wanted, Cases{Or(), nil})

	// An implication is used only once its premise is refuted or granted.
	rule := If(second, wanted)
	granted := plain(wanted, Not(wanted))
	accepts(t, If(And(second, rule), wanted), Cases{rule, []Refutation{plain(second, Not(second)), granted}})
	rejects(t, "among the facts", If(rule, wanted), Cases{rule, []Refutation{plain(second, Not(second)), granted}})
}

func TestOnlyIntegersGainOne(t *testing.T) {
	gains := func(x Term) error {
		given, wanted := zero.Below(x), one.AtMost(x)
		_, err := prove(If(given, wanted), plain(given, Not(wanted)))
		return err
	}
	overReals, _ := Define("twice", []Symbol{round}, t0.Plus(t0), true)
	for _, integer := range []Term{n, n.Times(t0).Minus(Int(3)), builtin.Floor.Of(a)} {
		assert.NoError(t, gains(integer))
	}
	for _, x := range []Term{a, n.Plus(a), a.Plus(n), n.Times(a), n.Times(frac(1, 2)), builtin.Negate.Of(a), builtin.Inverse.Of(n), overReals.Of(a)} {
		assert.Error(t, gains(x))
	}
}

func TestAnIntegerVariableTakesNoRealValue(t *testing.T) {
	positive := func(x Term) Formula { return If(zero.Below(x), one.AtMost(x)) }
	lemma := accepts(t, positive(t0), plain(zero.Below(t0), t0.Below(one)))
	at := func(x Term) Refutation {
		cases := []Refutation{plain(zero.Below(x), x.AtMost(zero)), plain(one.AtMost(x), x.Below(one))}
		return Instance{Values: Substitution{round: x}, Then: Cases{positive(x), cases}}
	}
	accepts(t, positive(n), at(n), lemma)
	rejects(t, "given a real value", positive(a), at(a), lemma)
	rejects(t, "no such premise", positive(n), at(n))
}

func TestAFactAboutOneRoundSaysNothingOfAnother(t *testing.T) {
	x, later := Declare("x", 1, Real), t0.Plus(one)
	now, next := zero.AtMost(x.Of(t0)), zero.AtMost(x.Of(later))
	accepts(t, If(now, now), plain(now, Not(now)))
	rejects(t, "no contradiction", If(now, next), plain(now, Not(next)))
	rejects(t, "among the facts", If(now, next), plain(next, Not(next)))
	rejects(t, "no such premise", If(now, next), Instance{Values: Substitution{round: later}, Then: plain(next, Not(next))})

	// Nor can a constant be replaced as if it were a variable.
	fixed := Declare("T", 0, Integer)
	atFixed := Assume(zero.AtMost(x.Of(fixed.Of())))
	rejects(t, "among the facts", now, Instance{Values: Substitution{fixed: t0}, Then: plain(now, Not(now))}, atFixed)
}

func TestSymbolsAreDistinctWhateverTheirNames(t *testing.T) {
	first, second := Declare("F", 1, Real), Declare("F", 1, Real)
	assert.True(t, first.Of(a.Plus(b)).Equal(zero).Same(first.Of(b.Plus(a)).Equal(zero)))
	for _, other := range []Term{second.Of(a), first.Of(b), first.Of(a.Plus(a)), first.Of(a.Times(a)), first.Of(first.Of(a))} {
		assert.False(t, first.Of(a).Equal(zero).Same(other.Equal(zero)))
	}
	pair := Declare("G", 2, Real)
	assert.False(t, pair.Of(a, zero).Equal(zero).Same(pair.Of(zero, a).Equal(zero)))
	assert.True(t, Congruence{Left: first.Of(a), Right: second.Of(a)}.Fact().Same(And()))
}

func TestADefinitionHasNoFreeVariable(t *testing.T) {
	_, err := Define("c", nil, a, true)
	assert.ErrorContains(t, err, "a may not vary")
	_, err = Define("f", []Symbol{round, round}, t0, true)
	assert.ErrorContains(t, err, "distinct variables")
	_, err = Define("f", []Symbol{Declare("c", 0, Real)}, one, true)
	assert.ErrorContains(t, err, "distinct variables")
}

func TestATheoremKeepsTheHypothesesOfItsPremises(t *testing.T) {
	c := Declare("c", 0, Real).Of()
	first, second, wanted := one.AtMost(c), c.AtMost(Int(2)), zero.Below(c)
	lemma := accepts(t, wanted, Instance{Then: plain(first, Not(wanted))}, Assume(first), Assume(second))
	theorem := accepts(t, wanted, Instance{Then: plain(wanted, Not(wanted))}, lemma)
	require.Len(t, theorem.Hypotheses(), 2)
	assert.True(t, theorem.Hypotheses()[0].Same(first))
	assert.True(t, theorem.Hypotheses()[1].Same(second))
}

func TestTheStepsMustReachTheGoal(t *testing.T) {
	truth := zero.Below(one)
	_, err := Prove(And(truth, zero.AtMost(a)), nil, []Step{{truth, plain(Not(truth))}})
	assert.ErrorContains(t, err, "do not reach")
}

func TestNothingThatIsHandedOutCanChangeATerm(t *testing.T) {
	q := big.NewRat(1, 1)
	number := Number(q)
	q.SetInt64(-1)
	value, _ := number.Value()
	value.SetInt64(-1)
	number.Monomials()[0].Coefficient.SetInt64(-1)
	assert.True(t, zero.Below(number).Same(zero.Below(one)))

	parts := []Formula{zero.Below(one)}
	f := And(parts...)
	parts[0], f.Parts()[0] = Or(), Or()
	assert.True(t, f.Same(And(zero.Below(one))))
}

func countdown(t *testing.T, ranks ...Rank) Phase {
	span, err := Onward(round, one)
	require.NoError(t, err)
	span, _, err = span.Until(Int(10).AtMost(t0), "T")
	require.NoError(t, err)
	return Phase{Span: span, Invariant: t0.AtMost(Int(10)), Ranks: ranks}
}

func TestAPhaseAsksForExactlyItsObligations(t *testing.T) {
	rank := Rank{Int(10).Minus(t0), one}
	phase, next := countdown(t, rank), t0.Plus(one)
	entry, step := phase.Obligations()
	assert.True(t, entry.Same(And(one.AtMost(Int(10)), And(zero.Below(one), And()))))

	later := Int(10).Minus(next)
	stepWith := func(falls Formula) Formula {
		progress := Or(falls, And(later.AtMost(rank.Value), Or()))
		return If(And(one.AtMost(t0), t0.AtMost(Int(10)), t0.Below(Int(10))), And(next.AtMost(Int(10)), Or(Int(10).AtMost(next), progress)))
	}
	bounded, falls := zero.AtMost(rank.Value), later.AtMost(rank.Value.Minus(one))
	require.True(t, step.Same(stepWith(And(bounded, falls))))

	during, ended, err := phase.Prove(Assume(entry), Assume(step))
	require.NoError(t, err)
	assert.Len(t, during.Hypotheses(), 2)
	assert.Len(t, ended.Hypotheses(), 2)

	_, _, err = phase.Prove(Assume(entry), Assume(stepWith(And(falls))))
	assert.ErrorContains(t, err, "not the obligations", "a rank that is not bounded below")
	_, _, err = phase.Prove(Assume(And(one.AtMost(Int(10)), And())), Assume(step))
	assert.ErrorContains(t, err, "not the obligations", "a fall that may be 0")
}

func TestAPhaseMayVaryOnlyWithTheRound(t *testing.T) {
	refused := func(p Phase) error {
		entry, step := p.Obligations()
		_, _, err := p.Prove(Assume(entry), Assume(step))
		return err
	}
	assert.ErrorContains(t, refused(countdown(t, Rank{one, builtin.Inverse.Of(t0)})), "t may not vary", "a fall that vanishes")
	assert.ErrorContains(t, refused(countdown(t, Rank{a, one})), "a may not vary")
	loose := countdown(t)
	loose.Invariant = a.AtMost(t0)
	assert.ErrorContains(t, refused(loose), "a may not vary")

	_, _, err := loose.Span.Until(a.AtMost(t0), "T")
	assert.ErrorContains(t, err, "a may not vary")
	for _, from := range []Term{n, frac(1, 2)} {
		_, err = Onward(round, from)
		assert.Error(t, err)
	}
	for _, notARound := range []Symbol{Variable("s", Real), Declare("T", 0, Integer)} {
		_, err = Onward(notARound, one)
		assert.Error(t, err)
	}
}

func TestTheKernelImportsOnlyTheStandardLibrary(t *testing.T) {
	p, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	for _, path := range p.Imports {
		assert.False(t, strings.Contains(path, ".") || path == "unsafe" || path == "reflect", path)
	}
}
