package leap

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func TestAJoinHoldsCellsThatAreMeasuredFromDifferentOrigins(t *testing.T) {
	m := newModel(dynamics.SelfPlay(theory.HardGame(big.NewRat(1, 4)), dynamics.OMWU(dynamics.Constant(big.NewRat(1, 10)))), 0)
	sums := func(c *cell, i int) interval.Float { return c.sum[i].hull().Add(m.frame(c, i).origin) }
	at := func(frame uint8, sum float64) (c cell) {
		for i := range c.sum {
			c.frame[i], c.sum[i] = frame, form{base: interval.Point(sum), along: 0.001}
		}
		return c
	}
	for pivot := range 2 {
		first, second := at(fromZero, 0.01), at(fromBalance, 0.02)
		joined := m.join([]cell{first, second}, pivot, [2]float64{1, 1}, [2]float64{})
		for i := range joined.sum {
			assert.True(t, sums(&joined, i).Contains(sums(&first, i).Mid()), "player %d", i)
			assert.True(t, sums(&joined, i).Contains(sums(&second, i).Mid()), "player %d", i)
		}
	}
}

// New coordinates must hold a state as a whole: one ξ and one σ serve for all four of its numbers.
func TestNewCoordinatesHoldEachCornerOfACell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sign := func() interval.Float { return interval.Point(float64(2*random.IntN(2) - 1)) }
	pair := func() [2]float64 { return [2]float64{random.NormFloat64(), random.NormFloat64()} }
	at := func(f form, xi, sigma interval.Float) interval.Float {
		return f.base.Add(xi.Mul(interval.Point(f.along))).Add(sigma.Mul(interval.Point(f.across)))
	}
	for range 500 {
		var c cell
		var state [stateSize]interval.Float
		numbers := [stateSize]*form{&c.sum[0], &c.sum[1], &c.last[0], &c.last[1]}
		xi, sigma := sign(), sign()
		for i, f := range numbers {
			*f = form{interval.Point(random.NormFloat64()), random.NormFloat64(), random.NormFloat64()}
			state[i] = at(*f, xi, sigma)
			*f = f.plus(sign().Mul(interval.Float{Hi: random.Float64() / 8}))
		}
		p := random.IntN(2)
		c.tidy(p, pair(), pair())
		xi = state[p].Sub(c.sum[p].base).Div(interval.Point(c.sum[p].along))
		sigma = state[1-p].Sub(at(c.sum[1-p], xi, zero)).Div(interval.Point(c.sum[1-p].across))
		require.True(t, overlaps(xi, within(1)) && overlaps(sigma, within(1)), "ξ = %v, σ = %v", xi, sigma)
		for i, f := range numbers {
			require.True(t, overlaps(at(*f, xi, sigma), state[i]), "number %d: %v misses %v", i, at(*f, xi, sigma), state[i])
		}
	}
}
