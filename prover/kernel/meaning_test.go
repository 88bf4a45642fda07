package kernel_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "example.com/forgetful/prover/kernel"
)

// holds evaluates a formula that is about numbers once one symbol is given a value.
func holds(t *testing.T, f Formula, symbol Symbol, value Term) bool {
	var filled func(Term) Term
	filled = func(term Term) Term {
		head, args := term.Parts()
		if head == symbol {
			return value
		}
		if len(args) == 0 {
			return term
		}
		for i := range args {
			args[i] = filled(args[i])
		}
		return head.Of(args...)
	}
	isTrue := func(part Formula) bool { return holds(t, part, symbol, value) }
	switch parts := f.Parts(); f.Form() {
	case Conjunction:
		return !slices.ContainsFunc(parts, func(part Formula) bool { return !isTrue(part) })
	case Disjunction:
		return slices.ContainsFunc(parts, isTrue)
	case Implication:
		return !isTrue(parts[0]) || isTrue(parts[1])
	default:
	}
	left, right := f.Sides()
	margin, isNumber := filled(right.Minus(left)).Value()
	require.True(t, isNumber)
	return map[Form]bool{AtMost: margin.Sign() >= 0, Below: margin.Sign() > 0, Equal: margin.Sign() == 0}[f.Form()]
}

func TestEachMeaningHoldsOfTheRightValueAndNoOther(t *testing.T) {
	halves := []int64{-4, -3, -2, -1, 0, 1, 2, 3, 4}
	for _, i := range halves {
		for _, j := range halves {
			x, y := frac(i, 2), frac(j, 2)
			inverse := new(big.Rat)
			if i != 0 {
				inverse.SetFrac64(2, i)
			}
			for _, c := range []struct{ term, want Term }{
				{builtin.Max.Of(x, y), frac(max(i, j), 2)},
				{builtin.Min.Of(x, y), frac(min(i, j), 2)},
				{builtin.Floor.Of(x), Int(i >> 1)},
				{builtin.Inverse.Of(x), Number(inverse)},
			} {
				symbol, _ := c.term.Parts()
				assert.True(t, holds(t, Meaning(c.term), symbol, c.want), "%s at %d/2, %d/2", symbol.Name(), i, j)
				for _, wrong := range []Term{c.want.Plus(one), c.want.Minus(one)} {
					assert.False(t, holds(t, Meaning(c.term), symbol, wrong), "%s at %d/2, %d/2", symbol.Name(), i, j)
				}
			}
		}
	}
}

func TestNotIsTheOpposite(t *testing.T) {
	unknown := Declare("c", 0, Real)
	c := unknown.Of()
	simple := []Formula{c.AtMost(zero), c.Below(zero), c.Equal(zero), zero.Below(c), And(), Or()}
	all := slices.Clone(simple)
	for _, f := range simple {
		for _, g := range simple {
			all = append(all, And(f, g), Or(f, g), If(f, g))
		}
	}
	for _, f := range all {
		for _, value := range []Term{Int(-1), zero, one} {
			truth := holds(t, f, unknown, value)
			assert.NotEqual(t, truth, holds(t, Not(f), unknown, value))
			assert.Equal(t, truth, holds(t, Or(f.Alternatives()...), unknown, value))
			assert.Equal(t, truth, holds(t, And(f.Conjuncts()...), unknown, value))
		}
	}
}

func TestAPhaseConcludesExactlyWhatInductionGives(t *testing.T) {
	x := Declare("x", 1, Real)
	invariant := func(round Term) Formula { return zero.AtMost(x.Of(round)) }
	done := func(round Term) Formula { return Int(10).AtMost(x.Of(round)) }
	onward, err := Onward(round, Int(3))
	require.NoError(t, err)
	started := Int(3).AtMost(t0)

	forever := Phase{Span: onward, Invariant: invariant(t0)}
	entry, step := forever.Obligations()
	assert.True(t, entry.Same(invariant(Int(3))))
	assert.True(t, step.Same(If(And(started, invariant(t0)), invariant(t0.Plus(one)))))
	during, ended := forever.Conclusions()
	assert.True(t, during.Same(If(started, invariant(t0))))
	assert.True(t, ended.Same(And()))

	span, symbol, err := onward.Until(done(t0), "T")
	require.NoError(t, err)
	end := symbol.Of()
	assert.Equal(t, Integer, end.Sort())
	during, ended = Phase{Span: span, Invariant: invariant(t0)}.Conclusions()
	assert.True(t, during.Same(And(If(And(started, t0.AtMost(end)), invariant(t0)), If(And(started, t0.Below(end)), Not(done(t0))))))
	assert.True(t, ended.Same(And(Int(3).AtMost(end), And(done(end), invariant(end)))))
}

func TestLaterRanksCountOnlyWhileEarlierOnesDoNotRise(t *testing.T) {
	first, second := Declare("r", 1, Real), Declare("s", 1, Real)
	_, step := countdown(t, Rank{first.Of(t0), one}, Rank{second.Of(t0), Int(2)}).Obligations()
	next := t0.Plus(one)
	progress := func(r Symbol, fall Term, otherwise Formula) Formula {
		return Or(And(zero.AtMost(r.Of(t0)), r.Of(next).AtMost(r.Of(t0).Minus(fall))), And(r.Of(next).AtMost(r.Of(t0)), otherwise))
	}
	_, wanted := Suppositions(step)
	assert.True(t, wanted[1].Same(Or(Int(10).AtMost(next), progress(first, one, progress(second, Int(2), Or())))))
}
