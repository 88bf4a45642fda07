package formula

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
)

// Each has a double zero under a root, a logarithm or a division, behind an operator that has no chord of its own.
func TestAZeroThatCannotBeTakenOutKeepsItsValue(t *testing.T) {
	const z = 0.25
	for text, want := range map[string]float64{
		"sqrt((1+z^2)^10-1)":         math.Sqrt(math.Pow(1+z*z, 10) - 1),
		"1/log(cosh(z)^9)":           1 / (9 * math.Log(math.Cosh(z))),
		"log(asinh(1+z^2)-asinh(1))": math.Log(math.Asinh(1+z*z) - math.Asinh(1)),
	} {
		e, _ := bind(t, text)
		value := Value(e, interval.Point(z))
		assert.InEpsilon(t, want, value.Lo, 1e-10, text)
		assert.InEpsilon(t, want, value.Hi, 1e-10, text)
	}
}
