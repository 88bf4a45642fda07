package lap

import (
	"cmp"
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

var number = interval.MustParse

func load[T any](t *testing.T, name string) (rows []T) {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &rows))
	require.NotEmpty(t, rows)
	return rows
}

var typed = map[string]string{"entropy": "x*log(x)", "euclidean": "x^2/2", "logbarrier": "-log(x)", "tsallis:1/2": "-2*sqrt(x)"}

func TestReferenceStages(t *testing.T) {
	type row struct {
		Reg, Delta, Eta, Tolerance, Ts, T1, T2, Texit string
		PeakGap                                       string `json:"peak_gap"`
	}
	for _, r := range load[row](t, "stages.json") {
		for _, reg := range []string{r.Reg, typed[r.Reg]} {
			t.Run(reg+"/"+r.Delta, func(t *testing.T) {
				t.Parallel()
				s, err := First(t.Context(), OFTRL(theory.MustParse(reg), number(r.Delta), number(r.Eta)))
				require.NoError(t, err)
				tolerance := interval.FloatOf(number(r.Tolerance)).Hi
				check := func(got interval.Float, want string, tolerance, width float64) {
					band := interval.FloatOf(number(want)).Mul(interval.Float{Lo: 1 - tolerance, Hi: 1 + tolerance})
					assert.True(t, got.Lo <= band.Hi && band.Lo <= got.Hi, "%v misses %s", got, want)
					assert.LessOrEqual(t, got.Width(), width*got.Lo)
				}
				check(s.Ts, r.Ts, tolerance, 1e-4)
				check(s.T1, r.T1, tolerance, 1e-4)
				check(s.T2, r.T2, tolerance, 1e-4)
				check(s.Texit, r.Texit, tolerance, 1e-4)
				check(s.PeakGap, r.PeakGap, max(tolerance, 1e-9), 1e-3)
			})
		}
	}
}

// The reference was stepped with 64-bit mantissas. Its rounds are good to ±1, but after a kink its peaks are not good
// to 1e-9: in 113 bits, the Euclidean pair at δ = 1e-6 peaks at 0.4938010 and 0.4564563, not 0.4938151 and 0.4565544.
func TestReferenceLaps(t *testing.T) {
	type row struct {
		Algo, Reg, Delta, Eta, Discount string
		YEta                            string `json:"y_eta"`
		Laps                            []struct {
			T1   string
			Peak string `json:"lap_peak"`
		}
	}
	corrected := map[string]string{"0.4938150678": "0.4938010448", "0.4565543524": "0.4564563445"}
	for _, r := range load[row](t, "pairs.json") {
		if len(r.Laps) == 0 {
			continue
		}
		t.Run(r.Algo+"/"+r.Reg+"/"+r.Delta, func(t *testing.T) {
			t.Parallel()
			algorithm, _, err := dynamics.ParseAlgorithm(r.Algo)
			require.NoError(t, err)
			x := dynamics.Rule{Algorithm: algorithm, Regularizer: theory.MustParse(r.Reg), Step: dynamics.Constant(number(r.Eta)), Discount: number(cmp.Or(r.Discount, "1"))}
			y := x
			y.Step = dynamics.Constant(number(cmp.Or(r.YEta, r.Eta)))
			_, laps, err := Laps(t.Context(), Pair{number(r.Delta), x, y}, len(r.Laps))
			require.NoError(t, err)
			require.Len(t, laps, len(r.Laps))
			check := func(got interval.Float, want string, slack float64) {
				band := interval.FloatOf(number(want)).Add(interval.Float{Lo: -slack, Hi: slack})
				assert.True(t, got.Lo <= band.Hi && band.Lo <= got.Hi, "%v misses %s", got, want)
				assert.LessOrEqual(t, got.Width(), 1e-3*got.Lo)
			}
			for i, want := range r.Laps {
				check(laps[i].T1, want.T1, 1)
				check(laps[i].Peak, cmp.Or(corrected[want.Peak], want.Peak), 1e-9*laps[i].Peak.Hi)
			}
		})
	}
}

func TestThreeLapsAtTheSmallestDelta(t *testing.T) {
	t.Parallel()
	_, laps, err := Laps(t.Context(), OFTRL(theory.Entropy(), number("1e-100"), number("0.1")), 3)
	require.NoError(t, err)
	require.Len(t, laps, 3)
	assert.InDelta(t, 0.46909, laps[2].Peak.Center(), 1e-4) // as at δ = 1e-6

	ogda := dynamics.OGDA(dynamics.Constant(number("0.1")))
	_, laps, err = Laps(t.Context(), Pair{number("1e-100"), ogda, ogda}, 3)
	require.NoError(t, err)
	assert.InEpsilon(t, 0.7957e-100, laps[2].Peak.Center(), 1e-3)
}

// With this much forgetting the pair settles at y = 0.44, short of y*.
func TestAPairThatMakesNoLap(t *testing.T) {
	pair := OFTRL(theory.Entropy(), number("1e-6"), number("0.1"))
	pair.X.Discount, pair.Y.Discount = number("0.999"), number("0.999")
	stages, laps, err := Laps(t.Context(), pair, 3)
	require.NoError(t, err)
	assert.True(t, stages.T1.Defined())
	assert.False(t, stages.T2.Defined() || stages.Texit.Defined() || stages.PeakGap.Defined())
	require.Len(t, laps, 1)
	_, err = New(pair, 0).Leg(t.Context(), StageIII)
	require.ErrorIs(t, err, ErrNever)
}

func TestFirstLapAcrossTheLimits(t *testing.T) {
	for _, reg := range theory.Builtins() {
		for _, delta := range []string{"1/2", "0.3", "1e-3", "7e-17"} {
			t.Run(reg.String()+"/"+delta, func(t *testing.T) {
				t.Parallel()
				for _, eta := range []string{"1e-9", "1/2", "3", "1e6"} {
					s, err := First(t.Context(), OFTRL(reg, number(delta), number(eta)))
					require.NoError(t, err, "η = %s", eta)
					require.Less(t, s.T1.Lo, s.T2.Hi)
				}
			})
		}
	}
}

// The tolerance follows the size of a regularizer, which its curvature at ½ alone would misjudge.
func TestARegularizerThatIsFlatAtAHalfMakesItsLaps(t *testing.T) {
	pair := OFTRL(theory.MustParse("(x-1/2)^4+x^2/1e6"), interval.MustParse("1e-2"), interval.MustParse("1e-7"))
	_, laps, err := Laps(t.Context(), pair, 2)
	require.NoError(t, err)
	require.Len(t, laps, 2)
}

// With η = ½, x⁴ = ¾ − 0.44δ and eᵧ⁶ = −0.34δ, which float64 cannot tell from ties.
func TestNearTiesAreSettled(t *testing.T) {
	s, err := First(t.Context(), OFTRL(theory.Euclidean(), number("1e-100"), number("1/2")))
	require.NoError(t, err)
	assert.Equal(t, []interval.Float{interval.Point(5), interval.Point(6)}, []interval.Float{s.Ts, s.T1})
}

// This regularizer starts both players at 1, so the conditions for T1 and T2 both hold in round 1.
func TestLaterTimesAreStrictlyLater(t *testing.T) {
	s, err := First(t.Context(), OFTRL(theory.MustParse("x1^2 + x2^2 - 3*x1"), number("0.1"), number("0.5")))
	require.NoError(t, err)
	assert.Equal(t, []interval.Float{interval.Point(1), interval.Point(2)}, []interval.Float{s.T1, s.T2})
}

func TestBadInputIsAnError(t *testing.T) {
	good := New(OFTRL(theory.Entropy(), number("0.01"), number("0.1")), 0)
	_, err := good.Leg(t.Context(), StageIII+100)
	require.ErrorContains(t, err, "a lap has no Stage(103)")
	for _, l := range []*Lap{{}, New(Pair{}, 0), New(OFTRL(nil, number("0.1"), nil), 0)} {
		_, err = l.Leg(t.Context(), StageI)
		require.ErrorContains(t, err, " need")
		_, err = First(t.Context(), l.pair)
		require.Error(t, err)
	}
	stage, err := good.Leg(t.Context(), StageII)
	require.NoError(t, err)
	for _, leg := range []*Leg{nil, {}} {
		x, _ := leg.Play(leg.Start(), interval.Real{})
		assert.False(t, x[0].Defined() || leg.Length().Defined() || leg.End().Number().Defined() || leg.Max(Y, leg.Start(), leg.End()).Defined())
	}
	assert.False(t, stage.At(LossY, Round{}).Defined() || stage.At(Gap+100, stage.Start()).Defined())
	assert.Positive(t, stage.Max(LossY, stage.Start().Previous(), stage.End()).Lo, "the round before T1 counts")
}

// With ψ = 1/x, y's argument swings to 1e30, and the turn depends on its last digit. The cell stalls before it.
func TestATurnThatCannotBePassedIsGivenUpEarly(t *testing.T) {
	t.Parallel()
	_, err := New(OFTRL(theory.MustParse("1/x"), number("1e-30"), number("0.1")), 1e-4).Leg(t.Context(), Return)
	require.ErrorIs(t, err, dynamics.ErrTooWide)
}
