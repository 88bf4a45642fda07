package formula

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/interval"
)

func functionOf(t require.TestingT, text string, names ...string) Function {
	parsed, err := Parse(text)
	require.NoError(t, err)
	f, err := parsed.Function(names...)
	require.NoError(t, err)
	return f
}

func exactly(texts ...string) (values []interval.Real) {
	for _, text := range texts {
		values = append(values, interval.Exact(interval.MustParse(text), 64))
	}
	return values
}

func TestNamedVariables(t *testing.T) {
	names, values := []string{"t", "T", "best_gap", "δ", "e", "gap"}, exactly("4", "100", "1/3", "-1/2", "5", "0")
	for text, want := range map[string]string{
		"1/t + 1/T": "13/50", "best_gap*sqrt(t)": "2/3", "δ^3": "-1/8", "sqrt(δ^2)": "1/2", "e^2": "25", "gap^(3/2) + sqrt(gap)": "0",
	} {
		value, trouble := Evaluate(functionOf(t, text, names...), values[0])(values...)
		require.Nil(t, trouble, text)
		assert.Equal(t, want, value.Rat().RatString(), text)
	}
	// Each of these simplifies to something that has a value.
	for _, text := range []string{"gap/gap", "sqrt(δ)^2", "0*log(gap)", "1/gap^(-1/2)", "δ^t - δ^t"} {
		value, trouble := Evaluate(functionOf(t, text, names...), values[0])(values...)
		assert.False(t, value.Defined(), text)
		require.NotNil(t, trouble, text)
		assert.Equal(t, interval.No, trouble.Holds, text)
	}
}

// The compiler builds these powers from each other, and the test computes each alone.
func TestALongSumOfPowers(t *testing.T) {
	const prec = 200
	rapid.Check(t, func(t *rapid.T) {
		x := interval.Exact(big.NewRat(rapid.Int64Range(-150, 150).Draw(t, "x"), 100), prec)
		unit := rapid.SampledFrom([]int64{1, 10, 100, 1000, 10000, 3}).Draw(t, "unit")
		least := rapid.SampledFrom([]int64{1, -1100}).Draw(t, "least")
		sum, want := Const(zero), x.Frac(0, 1)
		for _, n := range rapid.SliceOfNDistinct(rapid.Int64Range(least, 1100), 16, 16, rapid.ID).Draw(t, "exponents") {
			q := big.NewRat(n, unit)
			sum, want = Add(sum, Pow(node(input, zero, nil), q)), want.Add(interval.Pow(x, q))
		}
		got, _ := Evaluate(Function{variables: 1, value: sum}, x)(x)
		require.Equal(t, want.Defined(), got.Defined())
		if want.Defined() {
			allowed := want.Abs().Add(x.Frac(1, 1)).Mul(x.FromFloat(0x1p-150))
			require.Equal(t, interval.Yes, got.Sub(want).Abs().Less(allowed), "%v is not %v", got, want)
		}
	})
}

func TestAGuardMustHoldOnTheWholeInterval(t *testing.T) {
	ratio := Evaluate(functionOf(t, "x/x", "x"), interval.Float{})
	value, trouble := ratio(interval.Float{Lo: -1, Hi: 1})
	assert.False(t, value.Defined())
	assert.Equal(t, interval.Unknown, trouble.Holds)
	assert.Equal(t, "the divisor at column 3", trouble.Role)
}

func TestMisusedFunctions(t *testing.T) {
	parsed, err := Parse("2*best_gp")
	require.NoError(t, err)
	_, err = parsed.Function("gap", "best_gap")
	assert.ErrorContains(t, err, "did you mean best_gap?")
	_, err = parsed.Function("best_gp", "best_gp")
	assert.ErrorContains(t, err, "two variables")
	for _, f := range []Function{{}, functionOf(t, "x", "x", "y")} {
		value, _ := Evaluate(f, interval.Float{})(interval.Point(1))
		assert.False(t, value.Defined())
	}
}

// A variable can have any sign, and no rule may assume otherwise.
func TestFunctionsEncloseTheTypedValue(t *testing.T) {
	compared := 0
	rapid.Check(t, func(t *rapid.T) {
		f := ordinary.draw(t, rapid.IntRange(1, 4).Draw(t, "depth"))
		parsed, err := Parse(f.text)
		require.NoError(t, err)
		function, err := parsed.Function("unused", "z")
		if err != nil {
			require.ErrorIs(t, err, ErrTooLarge)
			return
		}
		z := interval.FloatOf(big.NewRat(rapid.Int64Range(-24, 24).Draw(t, "z"), 8))
		box := z.Hull(z.Add(interval.Point(rapid.SampledFrom([]float64{0, 0.01, -1}).Draw(t, "width"))))
		got, _ := Evaluate(function, box)(interval.Point(9), box)
		want := f.value(z.Big(400))
		require.True(t, meet(got.Big(53), want), "%s on %v is %v, without %v", f.text, box, got, want)
		if got.Defined() && want.Defined() {
			compared++
		}
	})
	assert.Greater(t, compared, 30)
}
