package theory

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
)

func TestValue(t *testing.T) {
	xLogX := func(x float64) float64 { return x * math.Log(max(x, 1e-300)) }
	for text, r := range map[string]func(x, z float64) float64{
		"entropy":           func(x, z float64) float64 { return xLogX(x) + xLogX(z) },
		"euclidean":         func(x, z float64) float64 { return (x*x + z*z) / 2 },
		"tsallis":           func(x, z float64) float64 { return -2 * (math.Sqrt(x) + math.Sqrt(z)) },
		"x^x":               func(x, z float64) float64 { return math.Pow(x, x) + math.Pow(z, z) },
		"x1*log(x1)+3*x2^2": func(x, z float64) float64 { return xLogX(x) + 3*z*z },
	} {
		reg := MustParse(text)
		for _, box := range []interval.Float{{}, {Lo: 1, Hi: 1}, {Lo: 0.3, Hi: 0.3}, {Lo: 0.9, Hi: 0.9}, {Hi: 1e-9}, {Lo: 0.8, Hi: 1}, {Hi: 1}} {
			s := StrategyOf(box)
			for _, v := range []interval.Float{
				Value(reg, s), Value(reg, StrategyOf(box.Double())).Float(), Value(reg, StrategyOf(box.Big(200))).Float(),
			} {
				assert.Less(t, v.Width(), 20*math.Sqrt(box.Width())+1e-7, "%s on %v", text, box)
				for _, x := range []float64{box.Lo, box.Center(), box.Hi} {
					want := r(x, 1-x)
					assert.True(t, v.Lo <= want+1e-14 && want-1e-14 <= v.Hi, "%s(%v) = %v is not in %v", text, x, want, v)
				}
			}
		}
	}
	at := func(x string) Strategy[interval.Real] { return StrategyOf(interval.Exact(number(x), 64)) }
	assert.Equal(t, "5/18", Value(Euclidean(), at("1/3")).Rat().String())
	assert.Equal(t, "1/2", Value(Euclidean(), at("1")).Rat().String())
	assert.Equal(t, "0/1", Value(Entropy(), at("0")).Rat().String())
	assert.False(t, Value(LogBarrier(), at("0")).Defined())
	assert.False(t, Value(LogBarrier(), StrategyOf(interval.Float{Lo: 0.9, Hi: 1})).Defined())
	assert.False(t, Value(Euclidean(), at("1.5")).Defined())
}
