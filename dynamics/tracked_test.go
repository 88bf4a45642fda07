package dynamics

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// trackableMatches are 2×2 half of the time, and otherwise of any shape up to 4×4.
var trackableMatches = rapid.Custom(func(t *rapid.T) Match {
	if rapid.Bool().Draw(t, "two actions") {
		cycling := gameOf(t, []string{"1", "0"}, []string{"0", "2/3"})
		game := rapid.OneOf(games(2, 2), rapid.Just(theory.HardGame(big.NewRat(1, 7))), rapid.Just(cycling)).Draw(t, "game")
		rules := anyPair.Draw(t, "rules")
		return Match{game, rules[X], rules[Y]}
	}
	game := rapid.OneOf(games(3, 4), games(1, 3)).Draw(t, "game")
	rule := func(actions int) Rule {
		return anyRule.Filter(func(r Rule) bool { return differentiable(r.Regularizer, actions) }).Draw(t, "rule")
	}
	rows, cols := game.Size()
	return Match{game, rule(rows), rule(cols)}
})

func tracking[T ball[T]](m Match, like T) *trackedEngine[T] {
	return newTrackedEngine(m, theory.BindGame(m.Game, like, m.centred()), like)
}

func withBits(prec uint) interval.Big { return interval.BigOf(new(big.Rat), prec) }

// At 30 bits the errors are large enough for a wrong slope or a dropped noise term to show.
func TestEllipsoidHoldsTheTruth(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m, like := trackableMatches.Draw(t, "match"), withBits(300)
		tracked := tracking(m, withBits(30))
		truth := plainEngine(m, theory.BindGame(m.Game, like, m.centred()), like, ownLearners[interval.Big]{})
		for round := range 60 {
			tracked.advance(1)
			truth.advance(1)
			for i, u := range tracked.arguments() {
				for k, want := range truth.arguments()[i] {
					if u[k].Defined() && want.Defined() {
						require.True(t, meet(u[k], want), "round %d: %v misses %v", round, u[k], want)
					}
				}
			}
		}
	})
}

func TestBatchesOnTwoCoresChangeNothing(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		const rounds = 40
		m := trackableMatches.Draw(t, "match")
		singly, batched := tracking(m, interval.Double{}), tracking(m, interval.Double{})
		for range rounds {
			singly.advance(1)
		}
		batched.batch = rapid.Int64Range(1, rounds).Draw(t, "batch")
		batched.advance(rounds)
		require.Equal(t, fmt.Sprintf("%#v", singly.arguments()), fmt.Sprintf("%#v", batched.arguments()))
		require.Len(t, batched.errors.tape.values, batched.errors.tape.read)
	})
}

// The forms are checked directly too, against differences of the recursion itself. A long step crosses kinks.
func TestFormsMatchTheRecursion(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m := trackableMatches.Draw(t, "match")
		tracked, other := tracking(m, withBits(120)), tracking(m, withBits(120)).centres
		tracked.advance(rapid.Int64Range(1, 12).Draw(t, "round"))
		centres, errors := tracked.centres, tracked.errors
		start := make([]interval.Big, len(centres.state))
		for i, v := range centres.state {
			start[i], _ = v.Split(0)
		}
		for moved := range start {
			step := rapid.SampledFrom([]float64{0x1p-16, 0x1p-4}).Draw(t, "step")
			*errors.ellipsoid = *newEllipsoid(len(start), 0)
			errors.widen(moved, step*step)
			for i, v := range start {
				*centres.state[i], *other.state[i] = v, v
				*errors.state[i] = dual{v.Float(), errors.make()}
				errors.coordinate(i, errors.state[i].form)
			}
			*other.state[moved] = start[moved].Add(start[moved].FromFloat(step))
			centres.tape = tape[interval.Big]{}
			centres.step()
			errors.tape = centres.tape
			errors.step()
			other.step()
			for i, d := range errors.state {
				change := other.state[i].Sub(*centres.state[i]).Float()
				claimed := interval.Point(d.slopes[moved] * step).Add(interval.Float{Lo: -d.doubt, Hi: d.doubt})
				require.False(t, claimed.Less(change) == interval.Yes || change.Less(claimed) == interval.Yes,
					"coordinate %d moves %d by %v, not %v", moved, i, change, claimed)
			}
		}
	})
}

func TestEllipsoidHoldsWorstCaseErrors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 6).Draw(t, "size")
		pool, errors := newForms(newEllipsoid(n, 0)), make([]float64, n)
		steady := rapid.Bool().Draw(t, "steady") // the same rounding piles up in every coordinate
		for range 12 {
			forms, next := make([]*form, n), make([]float64, n)
			for i := range forms {
				forms[i] = pool.make()
				for k := range n {
					centre, radius := rapid.SampledFrom([]float64{1, 0, 0.5, 2}).Draw(t, "slope"), rapid.SampledFrom([]float64{0, 1}).Draw(t, "doubt")
					if steady {
						centre, radius = float64(1-min(i^k, 1)), 0
					}
					term := pool.make()
					pool.coordinate(k, term)
					forms[i] = forms[i].plus(term.times(interval.Float{Lo: centre - radius, Hi: centre + radius}))
					next[i] += (centre + radius) * errors[k]
				}
				rounding := 1.0
				if !steady {
					rounding = rapid.SampledFrom([]float64{1, 0, 1e80}).Draw(t, "rounding")
				}
				next[i] += rounding
				forms[i].doubt += math.Ldexp(rounding, -pool.scale)
				require.GreaterOrEqual(t, math.Ldexp(forms[i].bound(), pool.scale), next[i]*(1-1e-12))
			}
			pool.carry(forms)
			errors = next
			var total, square float64 // along (1, 1, …), where the bound is tightest
			for i := range n {
				total += math.Ldexp(errors[i], -pool.scale)
				for _, entry := range pool.q[i] {
					square += entry
				}
				require.GreaterOrEqual(t, math.Ldexp(pool.radius[i], pool.scale), errors[i]*(1-1e-12))
			}
			require.GreaterOrEqual(t, square, total*total*(1-1e-12))
		}
	})
}

// With no doubt to hide in, only the allowances for rounding keep these bounds above the exact values.
func TestRoundingOfSlopesIsAllowedFor(t *testing.T) {
	exact := func(f float64) *big.Rat { return new(big.Rat).SetFloat64(f) }
	pool := newForms(newEllipsoid(2, 0))
	for i := range 200 {
		a, b := math.Sin(float64(i)), math.Cos(float64(i))
		x := &form{slopes: []float64{b, 0}, size: math.Abs(b), from: pool} // with a radius of 1
		y := &form{slopes: []float64{a, 0}, size: math.Abs(a), from: pool}
		for f, want := range map[*form]*big.Rat{
			x.times(interval.Point(a)): new(big.Rat).Mul(exact(a), exact(b)),
			x.plus(y):                  new(big.Rat).Add(exact(a), exact(b)),
		} {
			lost := minus(want, exact(f.slopes[0]))
			require.LessOrEqual(t, lost.Abs(lost).Cmp(exact(f.doubt)), 0)
		}

		// A map of rank one leaves a flat ellipsoid, which rounding alone could make indefinite.
		e := newEllipsoid(2, 0)
		e.widen(0, 1)
		e.carry([]*form{{slopes: []float64{a, 0}}, {slopes: []float64{b, 0}}})
		diagonal, across := exact(e.q[0][0]), exact(e.q[0][1])
		require.GreaterOrEqual(t, diagonal.Mul(diagonal, exact(e.q[1][1])).Cmp(across.Mul(across, across)), 0)
	}
}

func TestLongRunsStayInDoubleWords(t *testing.T) {
	t.Parallel()
	step := Constant(number("0.1"))
	hard := theory.HardGame(number("0.01"))
	larger := gameOf(t, []string{"3", "0", "-3"}, []string{"0", "3", "-4"}, []string{"0", "0", "1"})
	for _, c := range []struct {
		match  Match
		rounds int64
		y      float64
	}{
		{SelfPlay(hard, OMWU(step)), 1e6, 0.495052998308},
		{SelfPlay(hard, OGDA(step)), 1e6, 0.5 / 1.01},
		{SelfPlay(larger, OMWU(step)), 1e5, 1.0 / 3},
		{SelfPlay(larger, OGDA(step)), 1e4, 1.0 / 3},
	} {
		require.True(t, (&certifier{Match: c.match}).trackable())
		e := tracking(c.match, interval.Double{})
		e.advance(c.rounds - 1)
		_, y, _ := e.play()
		require.Less(t, y[0].Float().Width(), 1e-14)
		assert.InDelta(t, c.y, y[0].Nearest(), 1e-12)
	}
}

// The third action is in play below u₃ = 0.6, so these moves take it across its kink, in both directions.
func TestSlopesHoldAcrossAKink(t *testing.T) {
	like := withBits(120)
	argmin := theory.BindSimplex(theory.Euclidean(), 3, like)
	solve := func(third float64) (u, x, forgotten []interval.Big) {
		u, x = []interval.Big{like, like.FromFloat(0.2), like.FromFloat(third)}, make([]interval.Big, 3)
		forgotten = slices.Clone(u)
		argmin(forgotten, x, true)
		return u, x, forgotten
	}
	for _, move := range []float64{0.125, -0.125} {
		pool := newForms(newEllipsoid(1, 0))
		pool.widen(0, move*move)
		du := []dual{{form: pool.exact}, {form: pool.exact}, {form: pool.make()}}
		pool.coordinate(0, du[2].form)
		u, x, forgotten := solve(0.6 - move/8)
		_, movedX, movedForgotten := solve(0.6 - move/8 + move)

		slopes, dx := newArgminSlopes(theory.Euclidean(), 3, like, pool), make([]*form, 3)
		slopes.play(u, du, x, dx)
		slopes.forget(u, du)
		for i := range u {
			assert.InDelta(t, movedX[i].Sub(x[i]).Float().Lo, dx[i].slopes[0]*move, dx[i].doubt)
			assert.InDelta(t, movedForgotten[i].Sub(forgotten[i]).Float().Lo, du[i].slopes[0]*move, du[i].doubt)
		}
	}
}
