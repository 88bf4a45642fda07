package lap

import (
	"encoding/json"
	"math/big"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func TestMain(m *testing.M) { seeded.Main(m, 40) }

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

// stepped is the first lap taken one round at a time.
type stepped struct {
	times [stageCount]int
	boxes []ranges // by round
	peak  interval.Float
}

func stepLap(reg *theory.Regularizer, delta, eta *big.Rat) (s stepped, ok bool) {
	f, matrix := theory.Bind(reg, interval.Double{}), theory.BindGame(theory.HardGame(delta), interval.Double{}, false)
	zero := interval.Double{}.FromFloat(0)
	step, d, half := zero.FromRat(eta), zero.FromRat(delta), zero.FromFloat(0.5)
	sum, last := [2]interval.Double{zero, zero}, [2]interval.Double{zero, zero}
	s.boxes = []ranges{{}}
	for t, stage := 1, StageI; t < 200_000; t++ {
		ax, ay := sum[px].Add(last[px]), sum[py].Add(last[py])
		x, y := f(step.Mul(ax)), f(step.Mul(ay))
		last = [2]interval.Double{half.Add(d).Mul(y.X).Sub(half.Mul(y.Z)), x.Z.Sub(d.Mul(x.X))}
		sum = [2]interval.Double{sum[px].Add(last[px]), sum[py].Add(last[py])}
		box := ranges{both{ax.Float(), ay.Float()}, both{last[px].Float(), last[py].Float()}}
		s.boxes = append(s.boxes, box)
		if s.times[Warmup] == 0 && x.X.Float().Lo >= 0.75 {
			s.times[Warmup] = t
		}
		met := box.Loss[py].LessEq(interval.Float{})
		switch stage {
		case StageII:
			met = interval.Float{}.LessEq(box.Loss[px])
		case StageIII:
			met = met.Not()
		default:
		}
		if met == interval.Unknown || x.X.Float().Less(interval.Point(0.75)) == interval.Unknown {
			return s, false
		}
		if met == interval.Yes {
			s.times[stage] = t
			if stage++; stage == stageCount {
				return s, true
			}
		}
		if stage == StageIII {
			s.peak = s.peak.Max(matrix.Gap([]interval.Double{x.X, x.Z}, []interval.Double{y.X, y.Z}).Float())
		}
	}
	return s, false
}

func overlaps(x, y interval.Float) bool { return x.Lo <= y.Hi && y.Lo <= x.Hi }

func TestLeapingEnclosesStepping(t *testing.T) {
	t.Parallel()
	regs := append(theory.Builtins(), theory.MustParse("tsallis:0.3"), theory.MustParse("x^2.2"),
		theory.MustParse("x1*log(x1) + x2*log(x2) + (x1-x2)^3/10"))
	leaps := 0
	rapid.Check(t, func(t *rapid.T) {
		reg := rapid.SampledFrom(regs).Draw(t, "reg")
		deltaInv := rapid.Int64Range(3, 300).Draw(t, "1/δ")
		delta, eta := big.NewRat(1, deltaInv), big.NewRat(deltaInv, rapid.Int64Range(1000, 3000).Draw(t, "1/(ηδ)")|1)
		want, ok := stepLap(reg, delta, eta)
		if !ok {
			t.Skip("a tie, or a long lap")
		}
		for _, tolerance := range []float64{1e-2, 1e-4, 1e-7} {
			lap := newLap(OFTRL(reg, delta, eta), effort{tolerance, rapid.SampledFrom([]int{0, 7}).Draw(t, "opening"), 1e6})
			summary, err := lap.stages(t.Context())
			if err != nil && tolerance > 1e-7 {
				continue // loose enclosures may fail, but must not be wrong
			}
			require.NoError(t, err)
			require.True(t, overlaps(summary.PeakGap, want.peak), "peak gap %v misses %v", summary.PeakGap, want.peak)
			for stage := range stageCount {
				leaps += checkLeg(t, lap, stage, want)
			}
		}
	})
	require.Greater(t, leaps, 1000)
}

func checkLeg(t *rapid.T, lap *Lap, stage Stage, want stepped) (leaps int) {
	leg, err := lap.Leg(t.Context(), stage)
	require.NoError(t, err)
	start, end := 1, want.times[stage]
	if stage > StageI {
		start = want.times[stage-1]
	}
	require.True(t, leg.End().Number().Contains(interval.Point(float64(end))), "%v = %d is not in %v", stage, end, leg.End().Number())
	require.True(t, leg.length.Contains(interval.Point(float64(end-start))))
	encloses := func(box ranges, round int) {
		for i, truth := range want.boxes[round].A {
			if !overlaps(box.A[i], truth) || !overlaps(box.Loss[i], want.boxes[round].Loss[i]) {
				t.Fatalf("before %v, round %d: %v misses %v", stage, round, box, want.boxes[round])
			}
		}
	}
	encloses(leg.ending, end)
	for _, b := range leg.blocks {
		for k := b.from.Lo; k < b.from.Lo+b.n && start+int(k) < end; k++ {
			box, ok := b.part(k, k)
			require.True(t, ok)
			encloses(box, start+int(k))
		}
		if b.n > 1 {
			leaps++
		}
	}
	from := rapid.IntRange(0, end-start-1).Draw(t, "from")
	to := rapid.IntRange(from, end-start+2).Draw(t, "to")
	for _, f := range []func(ranges) interval.Float{func(b ranges) interval.Float { return b.A[py] }, func(b ranges) interval.Float { return b.A[px].Neg() }} {
		peak := f(want.boxes[start+from])
		for _, box := range want.boxes[start+from : min(start+to+1, len(want.boxes))] {
			peak = peak.Max(f(box))
		}
		require.True(t, overlaps(leg.maxOver(interval.Point(float64(from)), interval.Point(float64(to)), f), peak))
	}
	return leaps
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

// The walk guesses well, which would hide a guess that is never checked. Here the guess is that nothing changes.
func TestALeapChecksItsGuess(t *testing.T) {
	delta, eta := number("0.01"), number("0.1")
	l, truth := newLap(OFTRL(theory.Entropy(), delta, eta), effort{}), NewTrajectory(theory.Entropy(), delta, eta, 100)
	stateAfter := func(round int) (s state) {
		for i := range s.sum {
			s.sum[i], s.last[i] = truth.At(round).Sum[i].Float(), truth.At(round).Loss[i].Float()
		}
		return s
	}
	taken := 0
	for from := 1; from < 200; from += 7 {
		for _, n := range []int{3, 10, 30, 100} {
			s := stateAfter(from)
			first, _ := l.play(s.arguments(), &noFence)
			b, end, ok := l.leap(s, first, float64(n), [2]float64{}, &noFence)
			for i := 0; ok && i < 2; i++ {
				taken++
				require.True(t, overlaps(end.sum[i], stateAfter(from + n).sum[i]))
				require.True(t, overlaps(b.A[i], truth.At(from + n).A[i].Float()), "%d rounds from %d", n, from)
			}
		}
	}
	require.Greater(t, taken, 50)
}

func TestBadInputIsAnError(t *testing.T) {
	good := New(OFTRL(theory.Entropy(), number("0.01"), number("0.1")), 0)
	_, err := good.Leg(t.Context(), StageIII+100)
	require.ErrorContains(t, err, "a lap has no Stage(103)")
	for _, l := range []*Lap{{}, New(Pair{}, 0), New(OFTRL(nil, number("0.1"), nil), 0)} {
		_, err = l.Leg(t.Context(), StageI)
		require.ErrorContains(t, err, "a lap needs")
		_, err = First(t.Context(), l.pair)
		require.Error(t, err)
	}
	stage, err := good.Leg(t.Context(), StageII)
	require.NoError(t, err)
	for _, leg := range []*Leg{nil, {}} {
		x, _ := leg.Play(leg.Start(), interval.Real{})
		assert.False(t, x[0].Defined() || leg.Length().Defined() || leg.End().Number().Defined() || leg.Max(Y, leg.Start(), leg.End()).Defined())
	}
	assert.False(t, stage.At(LossY, Round{}).Defined() || stage.At(Gap+1, stage.Start()).Defined())
	assert.False(t, stage.Max(LossY, stage.Start().Previous(), stage.End()).Bounded())
}
