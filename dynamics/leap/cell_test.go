package leap

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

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
