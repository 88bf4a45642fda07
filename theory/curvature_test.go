package theory

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/interval"
)

func TestCurvatureAtLeast(t *testing.T) {
	for _, c := range []struct {
		reg, bound string
		want       interval.Truth
	}{
		{"(x1-1/2)^4", "0", interval.Yes}, {"(x1-1/2)^4", "-1", interval.Yes}, {"(x1-1/2)^4", "1e-900", interval.No},
		{"x1^2.01", "1", interval.No}, {"x2^2.01", "1", interval.No}, {"x1^2.01", "1e-9", interval.No},
		{"entropy", "4", interval.Yes}, {"entropy", "4.000000000000000000000001", interval.No},
		{"-x1^2", "-3", interval.Yes}, {"-x1^2", "-1", interval.No},
		{"1e400*(x1^2 + x1^3)", "1.9e400", interval.Yes}, {"1e400*(x1^2 + x1^3)", "2.1e400", interval.No},
		// R″ = 2 + 12(x − 0.31)², which is least inside a cell.
		{"x1^2 + (x1-0.31)^4", "1.9999999", interval.Yes}, {"x1^2 + (x1-0.31)^4", "2.0000001", interval.No},
		{"x1^2 + (x2-0.31)^4", "2.0000001", interval.No},
	} {
		reg, bound := MustParse(c.reg), number(c.bound)
		holds, witness := reg.CurvatureAtLeast(bound)
		assert.Equal(t, c.want, holds, c)
		if assert.Equal(t, holds == interval.No, witness != nil, c) && witness != nil {
			there := Hessian(reg, StrategyOf(interval.Exact(witness, 200)))
			assert.Equal(t, interval.Yes, there.Less(there.FromRat(bound)), c)
		}
	}
}

// z²R″(1 − z) is 2·3e-9·z²/(z + 1e-6)³ and a little more, which peaks at z = 2e-6.
func TestSteepnessCoversAPeakBetweenTheEnds(t *testing.T) {
	k := MustParse("x^2 + 3e-9/(x+1e-6)").Steepness(number("1e-4")).K.Float().Lo
	const peak = 6e-9 * 4 / 27e-6
	assert.GreaterOrEqual(t, k, peak)
	assert.InEpsilon(t, peak, k, 0.002)
}
