package theory

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
)

func TestMain(m *testing.M) { seeded.Main(m, 300) }

var number = interval.MustParse

const asymmetric = "x1*log(x1) + x2*log(x2) + (x1-x2)^3/10"

var regularizers = rapid.SampledFrom(append(Builtins(), MustParse("tsallis:0.07"), MustParse("x*log(x)"), MustParse("x^2.2"),
	MustParse("x^1.1"), MustParse("x*log(x) - log(x)"), MustParse("(x-0.5)^4"), MustParse(asymmetric), MustParse("-sqrt(1-x^2)")))

// arguments are rich in edges: 0, the kinks at ±1, and saturation.
var arguments = rapid.Custom(func(t *rapid.T) float64 {
	u := rapid.SampledFrom([]float64{1, 0, 1 + 0x1p-52, 1 - 0x1p-53, 2.2, 1e-20, 40, 500, 1e9, 1e100}).Draw(t, "size")
	if rapid.Bool().Draw(t, "general") {
		u *= float64(rapid.IntRange(1, 1000).Draw(t, "part")) / 300
	}
	return u * rapid.SampledFrom([]float64{1, -1}).Draw(t, "sign")
})

func exactly(u float64) interval.Big { return interval.Point(u).Big(300) }

func meet(x, y interval.Big) bool {
	return x.Defined() && y.Defined() && x.Less(y) != interval.Yes && y.Less(x) != interval.Yes
}

// The ends of an enclosure of F(u) must straddle the solution of g(x) = −u.
func TestResponseInvertsTheGradient(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reg, u := regularizers.Draw(t, "reg"), arguments.Draw(t, "u")
		like := interval.Point(u).Big(uint(rapid.IntRange(53, 600).Draw(t, "prec")))
		inverts(t, reg, u, Bind(reg, like)(like))
		inverts(t, reg, u, Bind(reg, like.Real())(like.Real().FromFloat(u)))
		inverts(t, reg, u, Bind(reg, interval.Double{})(interval.Double{}.FromFloat(u)))
		inverts(t, reg, u, reg.Ranges().F(interval.Point(u)))
	})
}

func inverts[T interval.Arithmetic[T]](t *rapid.T, reg *Regularizer, u float64, s Strategy[T]) {
	const prec = 1500
	x, z, at := s.X.Big(prec), s.Z.Big(prec), interval.Point(u).Big(prec)
	require.True(t, meet(x.Add(z), at.FromFloat(1)))
	require.Less(t, x.Float().Width(), 1e-4)
	zero, ends := at.FromFloat(0), [2]Strategy[interval.Big]{StrategyOf(x.Lower()), StrategyOf(x.Upper())}
	if z.Less(x) == interval.Yes {
		ends = [2]Strategy[interval.Big]{{StrategyOf(z.Upper()).Z, z.Upper()}, {StrategyOf(z.Lower()).Z, z.Lower()}}
	}
	for i, end := range ends {
		if zero.Less(end.X) == interval.Yes && zero.Less(end.Z) == interval.Yes {
			side := Threshold(reg, end).Sub(at).Mul(at.FromFloat(float64(2*i - 1)))
			require.NotEqual(t, interval.Yes, zero.Less(side), "F(%v) = %v", u, s)
		}
	}
}

func TestSlopesBoundDifferences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		reg, u := regularizers.Draw(t, "reg"), arguments.Draw(t, "u")
		v := u + max(math.Abs(u), 1)*rapid.SampledFrom([]float64{1e-9, 1e-3, 0.1, 0.9, 3}).Draw(t, "width")
		ranges, f, box := reg.Ranges(), Bind(reg, exactly(0)), interval.Float{Lo: u, Hi: v}
		for _, from := range []float64{u, v - (v-u)/64, box.Center()} {
			to := min(from+(v-u)/64, v)
			fall := f(exactly(from)).X.Sub(f(exactly(to)).X).Div(exactly(to).Sub(exactly(from))).Float()
			slopes := []interval.Float{ranges.Slope(ranges.F(box))}
			for _, end := range []interval.Float{box.Lower(), box.Upper()} {
				if slope, ok := ranges.SlopeNear(ranges.F(end), box.Width()); ok {
					slopes = append(slopes, slope)
				}
			}
			for _, slope := range slopes {
				require.True(t, slope.Lo <= fall.Hi && fall.Lo <= slope.Hi, "%v is not in %v", fall, slope)
			}
			require.True(t, meet(ranges.F(box).Z.Big(53), f(exactly(from)).Z))
		}
	})
}

func TestKnownValues(t *testing.T) {
	one := number("1")
	assert.Equal(t, "9/20", Euclidean().F(one, number("0.1"), 64).X.Rat().String())
	assert.Equal(t, "0/1", MustParse("x^2.2").F(one, number("3"), 64).X.Rat().String())
	assert.Equal(t, "1/2", MustParse("x^4").F(one, number("0"), 64).X.Rat().String())
	assert.InDelta(t, 0.23775, MustParse(asymmetric).F(one, one, 64).X.Float().Lo, 1e-5)
	assert.InDelta(t, 0.70979, MustParse(asymmetric).F(one, number("-1"), 64).X.Float().Lo, 1e-5)
	for _, reg := range []string{"entropy", "x*log(x)"} {
		assert.Equal(t, "[2.57653e-869, 2.57654e-869]", MustParse(reg).F(one, number("-2000"), 100).Z.Enclosure(6).String())
	}
}

// The formula has values beyond x = 1 too, which a start left there must not use.
func TestAnEarlierCallCannotSpoilTheNext(t *testing.T) {
	reg := MustParse("x1*log(x1)+x2^2-x1^100/1e6")
	at := func(lo, hi float64) interval.Big { return interval.Float{Lo: lo, Hi: hi}.Big(128) }
	for _, earlier := range []interval.Big{at(-7, 3), at(-1e9, 1e9), at(-0.5, 40), at(-400, -400), {}} {
		f := Bind(reg, at(0, 0))
		f(earlier)
		assert.Equal(t, "[5.205970713164e-174, 5.205970713165e-174]", f(at(400, 400)).X.Real().Enclosure(13).String())
	}
	rapid.Check(t, func(t *rapid.T) {
		reg := rapid.OneOf(rapid.Just(reg), regularizers).Draw(t, "reg")
		f, u := Bind(reg, at(0, 0)), arguments.Draw(t, "u")
		a, b := arguments.Draw(t, "a"), arguments.Draw(t, "b")
		wide := f(at(min(a, b), max(a, b))).X
		inverts(t, reg, u, f(at(u, u)))
		for _, end := range []float64{a, b} {
			require.True(t, !wide.Defined() || meet(wide, f(at(end, end)).X))
		}
	})
}

func TestASteepResponseIsNarrowFromAColdStart(t *testing.T) {
	for _, formula := range []string{"1/x", "1/x^3", "1/x^20"} {
		for _, u := range []float64{1e6, 1e12, -1e30} {
			at := interval.Point(u)
			f := Bind(MustParse(formula), at)(at)
			small := f.X.Min(f.Z)
			assert.Less(t, small.Width(), 1e-12*small.Lo, "%s at %g", formula, u)
		}
	}
}

func TestProjection(t *testing.T) {
	like := interval.Exact(new(big.Rat), 64)
	u, x := []interval.Real{like.Frac(-4, 10), like.Frac(-3, 10), like.Frac(4, 10), like.Frac(-5, 10)}, make([]interval.Real, 4)
	BindSimplex(Euclidean(), 4, like)(u, x, false)
	assert.Equal(t, "1/3 7/30 0/1 13/30", fmt.Sprint(x[0].Rat(), x[1].Rat(), x[2].Rat(), x[3].Rat()))
}

// With wide arguments, the enclosure must hold the argmin at every corner, and each argmin must be optimal.
func TestArgminOnTheSimplex(t *testing.T) {
	regs := rapid.SampledFrom(append(Builtins(), MustParse("x^3"), MustParse("x*log(x)"), MustParse("-sqrt(1-x^2)")))
	rapid.Check(t, func(t *rapid.T) {
		reg, n := regs.Draw(t, "reg"), rapid.IntRange(3, 5).Draw(t, "actions")
		radius := rapid.SampledFrom([]float64{0, 1e-9, 1e-3}).Draw(t, "radius")
		wide, corner := make([]interval.Big, n), make([]interval.Big, n)
		for i := range wide {
			u := interval.BigOf(big.NewRat(rapid.Int64Range(-9, 9).Draw(t, "u"), 2), 100)
			wide[i] = u.Widen(radius, 0)
			corner[i] = rapid.SampledFrom([]interval.Big{wide[i].Lower(), wide[i].Upper()}).Draw(t, "corner")
		}
		solve := func(u []interval.Big) (x, dual []interval.Big) {
			x, dual = make([]interval.Big, n), append(dual, u...)
			BindSimplex(reg, n, u[0])(dual, x, true)
			return x, dual
		}
		x, dual := solve(corner)
		hull, _ := solve(wide)
		total, zero := x[0].FromFloat(0), x[0].FromFloat(0)
		for i := range x {
			total = total.Add(x[i])
			require.True(t, x[i].Narrow(40, false) && meet(x[i], hull[i]), "%v is not in %v", x[i], hull[i])
			for j := range x {
				gi, gj := Gradient(reg, x[i]), Gradient(reg, x[j])
				if zero.Less(x[i]) == interval.Yes {
					require.NotEqual(t, interval.Yes, gj.Add(corner[j]).Less(gi.Add(corner[i])))
				}
				require.True(t, meet(dual[i].Sub(dual[j]), gj.Sub(gi)) || !gi.Defined() || !gj.Defined())
			}
		}
		require.True(t, meet(total, zero.FromFloat(1)))
	})
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"log(x-2)": "argument of log at column 1 must be positive", "1/(x-0.3)": "divisor at column 3 must be non-zero on all of (0, 1), and is not near x = 0.3",
		"1/(x^2-0.6*x+0.09)": "near x = 0.3", "x^2 + 0*log(0.9-x)": "positive", "x^2+(x-0.8)/(x-0.8)": "near x = 0.8", "x^2 + 1/0": "non-zero",
		"sqrt(x-1e-30)": "positive", "(x-0.7)^-2": "non-zero", "x//2": `column 3: unexpected "/"`, "2x": `column 2: unexpected "x"`,
		"x*lgo(x)": `column 3: unknown name "lgo"`, "x*y": "column 3", "x*(1": "ends too early", "": "ends too early", "x+x1": "not both", "log x": "did you mean log(x)?",
		"entrpy": "did you mean entropy?", "log-barrier": "did you mean logbarrier?", "tsalis:0.3": "did you mean tsallis?", "tsallis:1": "0 < β < 1", "entropy:2": "no parameter",
		"2^(1-1/(3*2^65534))*2/2*x^2": "limited to 65536 bits", "2^65535*x1^3": "in the second derivative",
		"9^9^9*x^2": "limited to 65536 bits", "x^2 + x(1)": "not a function", "x^2*1e10001": "column 5",
		"x^2" + strings.Repeat("+x", 2047):                        "limited to 4096 characters",
		strings.Repeat("(", 201) + "x" + strings.Repeat(")", 201): "200 levels",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, "%.40s", text)
	}
	for _, text := range []string{"x^2" + strings.Repeat("+x", 2046) + " ", strings.Repeat("(", 200) + "x" + strings.Repeat(")", 200), " Entropy\r\n", "−x·ln(x)", "1/log(x)"} {
		_, err := Parse(text)
		assert.NoError(t, err, "%.40s", text)
	}
}

func TestBoundaryBehaviour(t *testing.T) {
	for text, want := range map[string]interval.Truth{
		"entropy": interval.No, "tsallis": interval.No, "euclidean": interval.Yes, "x^2.2": interval.Yes, "x^2*log(x) + 3*x^2": interval.Yes,
	} {
		assert.Equal(t, want, MustParse(text).Forgets(2), text)
	}
	assert.InDelta(t, 1.0005, LogBarrier().Steepness(number("1e-9")).K.Float().Hi, 0.0005)
	assert.InEpsilon(t, 1.0, LogBarrier().Steepness(number("1e-900")).K.Float().Hi, 1e-9)
	assert.InEpsilon(t, 2.0, LogBarrier().Steepness(number("1/2")).K.Float().Hi, 2e-3)
	assert.True(t, MustParse("log(x)^2").Steepness(number("1e-9")).Unbounded)
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"x*log(x) - log(x)/10", "-sqrt(x1*x2)", "x^x**2", "exp(-1/x)", "tsallis:1/3", "1/(x-0.3)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reg, err := Parse(text)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		// Whatever is claimed about the whole of (0, 1) must hold at a few points.
		if c := reg.Curvature(); c.Strong == interval.Yes {
			for _, x := range []string{"1e-40", "0.001", "0.3", "0.5", "0.77", "0.999999"} {
				require.NotEqual(t, interval.Yes, Hessian(reg, StrategyOf(interval.Exact(number(x), 300))).Less(c.Inf))
			}
		}
	})
}
