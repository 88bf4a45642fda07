package theory

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
)

// A second difference of F is F″ at some point between its ends.
func TestBendHoldsSecondDifferences(t *testing.T) {
	const step = 1.0 / 1024
	for _, name := range []string{"entropy", "logbarrier", "tsallis:0.37", "x^2.2", "x1*log(x1) + x2^2", "euclidean"} {
		r := MustParse(name).Ranges()
		x := func(u float64) interval.Float { return r.F(interval.Point(u)).X }
		for _, u := range []float64{-0.875, -0.75, -0.125, 0.25, 0.875} {
			difference := x(u - step).Add(x(u + step)).Sub(x(u)).Sub(x(u)).Div(interval.Point(step * step))
			bend := r.Bend(r.F(interval.Float{Lo: u - step, Hi: u + step}))
			assert.True(t, bend.Lo <= difference.Hi && difference.Lo <= bend.Hi, "%s at %v: %v misses %v", name, u, bend, difference)
			assert.Less(t, bend.Width(), 0.02, "%s at %v", name, u)
		}
	}
	kinked := Euclidean().Ranges()
	for _, u := range []float64{-1, 1} {
		assert.False(t, kinked.Bend(kinked.F(interval.Float{Lo: u - step, Hi: u + step})).Defined())
	}
}
