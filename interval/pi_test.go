package interval

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The Gauss–Legendre iteration shares nothing with Machin's formula, and doubles its digits with each step.
func TestPi(t *testing.T) {
	one := Point(1).Big(5000)
	half := one.FromFloat(0.5)
	a, b, rest, weight := one, half.Sqrt(), one.FromFloat(0.25), one
	for range 13 {
		step := a.Sub(b).Mul(half)
		rest = rest.Sub(weight.Mul(step).Mul(step))
		a, b, weight = a.Add(b).Mul(half), a.Mul(b).Sqrt(), weight.Add(weight)
	}
	want := a.Mul(a).Div(rest)
	for _, prec := range []uint{1, 8, 53, 64, 106, 1000, 4000} {
		pi := Pi(prec)
		assert.Equal(t, Yes, pi.Lower().Big(5000).Less(want).And(want.Less(pi.Upper().Big(5000))), prec)
		assert.True(t, prec < 4 || pi.Narrow(prec-3, true), prec)
	}
}
