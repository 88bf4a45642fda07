package interval

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// A probability next to 1 must not print as more than 1.
func TestOneLessATinyNumberEndsAtOne(t *testing.T) {
	for _, prec := range []uint{30, 124, 167, 700} {
		one := bigPoint(1, prec)
		assert.Equal(t, 1.0, one.Sub(bigPoint(-2000, prec).Exp()).Float().Hi, prec)
	}
}

func TestIntervalsAcrossZeroStayTightOnBothSides(t *testing.T) {
	x, two := Float{Lo: -1, Hi: 3}.Big(100), Point(2).Big(100)
	for _, c := range []struct {
		got  Big
		want Float
	}{
		{x.Add(x), Float{Lo: -2, Hi: 6}}, {x.Sub(two), Float{Lo: -3, Hi: 1}}, {x.Mul(two), Float{Lo: -2, Hi: 6}}, {x.Mul(x.Neg()), Float{Lo: -9, Hi: 3}},
	} {
		assert.InDelta(t, c.want.Lo, c.got.Float().Lo, 1e-12)
		assert.InDelta(t, c.want.Hi, c.got.Float().Hi, 1e-12)
	}
}
