package theorem

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// trajectory is OFTRL on A_δ, stepped as far as it is asked for, and exact where it can be.
type trajectory struct {
	*dynamics.Trajectory
	gates      map[lap.Stage]leap.Gate
	thresholds map[lap.Stage]interval.Real
}

func newTrajectory(reg *theory.Regularizer, delta, eta *big.Rat, prec uint) trajectory {
	tr := trajectory{dynamics.NewTrajectory(reg, delta, eta, prec), map[lap.Stage]leap.Gate{}, map[lap.Stage]interval.Real{}}
	for stage := range lap.Return {
		tr.gates[stage] = stage.Gate(delta)
		level := theory.StrategyOf(interval.Exact(tr.gates[stage].Level, prec))
		tr.thresholds[stage] = theory.Threshold(reg, level).Div(interval.Exact(eta, prec))
	}
	return tr
}

// meets answers whether round t satisfies the inequality that ends the stage.
func (tr trajectory) meets(t int, stage lap.Stage) interval.Truth {
	atLeast := tr.At(t).A[tr.gates[stage].Player].LessEq(tr.thresholds[stage])
	if tr.gates[stage].Below {
		return atLeast.Not()
	}
	return atLeast
}

// stepped is a lap far outside the regime, so that it can be stepped. Its constants are forged to make every lemma
// hold, with ranges of many rounds.
type stepped struct {
	*instance
	rounds               trajectory
	ts, t1, t2, t3, n, m int
}

func step(t *testing.T, reg *theory.Regularizer, delta, eta string) stepped {
	const exactTimes = 1e-30
	s := stepped{instance: instanceOf(t, reg, delta, eta, exactTimes), rounds: newTrajectory(reg, q(delta), q(eta), 256)}
	s.constants.C1, s.constants.C2, s.constants.C3 = q("0.25"), q("1e-3"), q("0.5")
	end := func(stage lap.Stage, round int) int {
		for s.rounds.meets(round, stage) == interval.No {
			round++
		}
		require.Equal(t, interval.Yes, s.rounds.meets(round, stage))
		return round
	}
	s.ts, s.t1 = end(lap.Warmup, 1), end(lap.StageI, 1)
	s.t2 = end(lap.StageII, s.t1+1)
	s.n = int(0.25/(2*s.h()*value(t, delta)) + 1e-9)
	s.m = s.n/40 - 2
	s.t3 = s.t2 + s.m
	require.GreaterOrEqual(t, s.m, 2)
	return s
}

func (s stepped) h() float64 {
	h, _ := s.eta.Times(exact(s.constants.L)).Float64()
	return h
}

// planted is a leg in which one quantity of one round is replaced.
type planted struct {
	*lap.Leg
	t        *testing.T
	quantity lap.Quantity
	round    int
	value    interval.Float
}

func (p planted) within(q lap.Quantity, from, to lap.Round) bool {
	first, last := from.Number(), to.Number()
	require.Equal(p.t, []float64{first.Lo, last.Lo}, []float64{first.Hi, last.Hi}, "the rounds must be known exactly")
	return q == p.quantity && first.Lo <= float64(p.round) && float64(p.round) <= last.Lo
}

func (p planted) Max(q lap.Quantity, from, to lap.Round) interval.Float {
	if p.within(q, from, to) {
		return p.Leg.Max(q, from, to).Max(p.value)
	}
	return p.Leg.Max(q, from, to)
}

func (p planted) Min(q lap.Quantity, from, to lap.Round) interval.Float {
	if p.within(q, from, to) {
		return p.Leg.Min(q, from, to).Min(p.value)
	}
	return p.Leg.Min(q, from, to)
}

func (p planted) At(q lap.Quantity, r lap.Round) interval.Float {
	if p.within(q, r, r) {
		return p.value
	}
	return p.Leg.At(q, r)
}

func (p planted) Play(r lap.Round, like interval.Real) (x, y []interval.Real) {
	x, y = p.Leg.Play(r, like)
	if p.within(lap.Y, r, r) {
		first := like.FromFloat(p.value.Lo).Hull(like.FromFloat(p.value.Hi))
		y = []interval.Real{first, like.Frac(1, 1).Sub(first)}
	}
	return x, y
}

// read gives the leg of a lemma, with its symbols.
func (s stepped) read(t *testing.T, l lemma, on *lap.Lap) (symbols, *lap.Leg) {
	leg, err := on.Leg(t.Context(), l.stage)
	require.NoError(t, err)
	return s.symbols(on), leg
}

func TestAViolationIsFoundInEveryRoundOfARangeAndInNoOther(t *testing.T) {
	s := step(t, theory.Entropy(), "0.001", "1")
	for _, r := range []struct {
		lemma       lemma
		quantity    lap.Quantity
		first, last int
		good, bad   float64
	}{
		{warmup, lap.LossY, 1, s.ts - 1, 0.201, 0.199},
		{descent, lap.Y, s.ts, s.t1, 0.249, 0.251},
		{flat, lap.Y, s.t1, s.t1 + s.n - 1, 0.374, 0.376},
		{flat, lap.LossX, s.t1, s.t1 + s.n - 1, -0.0626, -0.0624},
		{memory, lap.ArgumentX, s.t1, s.t1, 0, -1e6},
		{memory, lap.ArgumentX, s.t2, s.t2, -1e6, 0},
		{pinned, lap.LossY, s.t2, s.t3, -0.000251, -0.000249},
		{pinned, lap.OneMinusX, s.t2, s.t3, 0.000666, 0.000667},
		{rise, lap.Y, s.t3, s.t3, 0.501001, 0.500999},
		{conclusion, lap.Y, s.t3, s.t3, 0.500001, 0.499999},
	} {
		t.Run(fmt.Sprint(r.lemma.name, "/", r.quantity, "/", r.first), func(t *testing.T) {
			k, leg := s.read(t, r.lemma, s.lap)
			holds := func(round int, value interval.Float) interval.Truth {
				return r.lemma.check(k, planted{leg, t, r.quantity, round, value}).Holds()
			}
			good, bad := interval.Point(r.good), interval.Point(r.bad)
			for _, round := range []int{r.first, (r.first + r.last) / 2, r.last} {
				assert.Equal(t, interval.No, holds(round, bad), "round %d", round)
				assert.Equal(t, interval.Yes, holds(round, good), "round %d", round)
				assert.Equal(t, interval.Unknown, holds(round, good.Hull(bad)), "both ends of an enclosure count, in round %d", round)
			}
			for _, round := range []int{r.first - 1, r.last + 1} {
				assert.Equal(t, interval.Yes, holds(round, bad), "round %d is outside the range", round)
			}
		})
	}
}

// retimed is a leg with other stage times.
type retimed struct {
	*lap.Leg
	start, end lap.Round
	length     interval.Float
}

func (r retimed) Start() lap.Round       { return r.start }
func (r retimed) End() lap.Round         { return r.end }
func (r retimed) Length() interval.Float { return r.length }

func TestAStageThatIsOneRoundTooShortIsFound(t *testing.T) {
	s := step(t, theory.Entropy(), "0.001", "1")
	k, leg := s.read(t, length, s.lap)
	for rounds, want := range map[int]interval.Truth{s.n: interval.Yes, s.n - 1: interval.No} {
		assert.Equal(t, want, length.check(k, retimed{Leg: leg, length: interval.Point(float64(rounds))}).Holds())
	}

	s = step(t, theory.Entropy(), "0.01", "0.15") // 1/(2h) = 13⅓
	k, leg = s.read(t, warmup, s.lap)
	for ts, want := range map[string]interval.Truth{"14": interval.Yes, "13": interval.No} {
		assert.Equal(t, want, warmup.check(k, retimed{Leg: leg, start: leg.Start(), end: lap.Numbered(q(ts))}).Holds())
	}
}

// sides gives the observed and the claimed value of each inequality, from the stepped rounds.
func (s stepped) sides(t *testing.T) map[*lemma][][2]float64 {
	const x, y = dynamics.X, dynamics.Y
	at := s.rounds.At
	plain := func(v interval.Real) float64 { return v.Float().Center() }
	most := func(first, last int, f func(*dynamics.Round) interval.Real) float64 {
		peak := math.Inf(-1)
		for round := first; round <= last; round++ {
			peak = max(peak, plain(f(at(round))))
		}
		return peak
	}
	playY := func(r *dynamics.Round) interval.Real { return r.Play[y].X }
	delta := value(t, s.delta.String())
	leastN := 0.25 / (3 * s.h() * delta)
	x3, y3 := plain(at(s.t3).Play[x].X), plain(playY(at(s.t3)))
	gap := max((0.5+delta)*x3, 1-x3/2) - min(0.5+delta*y3, 1-y3)
	return map[*lemma][][2]float64{
		&warmup: {
			{float64(s.ts), 1 / (2 * s.h())},
			{-most(1, s.ts-1, func(r *dynamics.Round) interval.Real { return r.Loss[y].Neg() }), 0.2},
		},
		&descent: {{most(s.ts, s.t1, playY), 0.25}},
		&flat: {
			{most(s.t1, s.t1+s.n-1, playY), 0.375},
			{most(s.t1, s.t1+s.n-1, func(r *dynamics.Round) interval.Real { return r.Loss[x] }), -0.0625},
		},
		&length: {{float64(s.t2 - s.t1), float64(s.n)}, {float64(s.n), leastN}},
		&memory: {{plain(at(s.t1).A[x].Sub(at(s.t2).A[x])), 0.05 * float64(s.n)}},
		&pinned: {
			{most(s.t2, s.t3, func(r *dynamics.Round) interval.Real { return r.Loss[y] }) / delta, -0.25},
			{most(s.t2, s.t3, func(r *dynamics.Round) interval.Real { return r.Play[x].Z }) / delta, 1 / (1.5 + delta)},
		},
		&rise:       {{y3 - 0.5, 1e-3}},
		&conclusion: {{gap, 1e-3}, {float64(s.t3), leastN}},
	}
}

// On a tight lap this pins each range and each constant. On a loose one, stages begin and end inside blocks, so a
// stage whose entry state left out some of those rounds would miss the stepped value.
func TestLemmasEncloseWhatSteppingSees(t *testing.T) {
	for _, s := range []stepped{
		step(t, theory.Entropy(), "0.001", "1"),
		step(t, theory.Entropy(), "0.01", "0.05"),
		step(t, theory.Euclidean(), "0.004", "0.03"),
		step(t, theory.Euclidean(), "0.02", "0.01"),
	} {
		sides := s.sides(t)
		for _, tolerance := range []float64{1e-30, 1e-6, 1e-5, 1e-4, 1e-3, 3e-3, 1e-2} {
			loose := lap.New(lap.OFTRL(s.reg, s.delta.Rat, s.eta.Rat), tolerance)
			sketch, err := loose.Leg(t.Context(), lap.Sketch)
			require.NoError(t, err)
			ts, t1 := sketch.Reaches(lap.X, interval.Point(0.75)), sketch.End()
			assert.True(t, ts.Number().Contains(interval.Point(float64(s.ts))), "%v misses Ts = %d", ts.Number(), s.ts)
			assert.True(t, t1.Number().Contains(interval.Point(float64(s.t1))), "%v misses T1 = %d", t1.Number(), s.t1)
			assertEncloses(t, sketch.Max(lap.Y, ts, t1).Enclosure(15), sides[&descent][0][0], false, "the sketch")
			for l, want := range sides {
				got := l.check(s.read(t, *l, loose)).Inequalities()
				where := fmt.Sprintf("%s for %v at δ = %v and tolerance %g", l.name, s.reg, s.delta, tolerance)
				require.Len(t, got, len(want), where)
				for i, inequality := range got {
					assertEncloses(t, inequality.Observed, want[i][0], tolerance < 1e-20, where)
					assertEncloses(t, inequality.Claimed, want[i][1], true, where)
				}
			}
		}
	}
}

func TestASketchDecidesTheDescentAtEveryScale(t *testing.T) {
	for _, reg := range theory.Builtins() {
		for _, delta := range []string{"1e-7", "1e-100"} {
			for _, eta := range []string{"0.5", "1e-9"} {
				in := instanceOf(t, reg, delta, eta, looseTolerance)
				c := descent.onSketch(in)
				require.Equal(t, interval.Yes, c.Holds(), "%v at δ = %s and η = %s", reg, delta, eta)
				assert.Greater(t, c.Inequalities()[0].Margin, 0.5)

				in.constants.C1, in.glance = q("0.49"), true
				assert.NotEqual(t, interval.Yes, descent.onSketch(in).Holds())
				assert.Equal(t, interval.No, descent.decide(in).Holds())
			}
		}
	}
}

func TestASketchAllowsForTheSizeOfTheRegularizer(t *testing.T) {
	in := instanceOf(t, theory.MustParse("6e-4*x*log(x)"), "1.03e-6", "1.56e-5", looseTolerance)
	assert.Equal(t, interval.Yes, descent.onSketch(in).Holds())
}

func assertEncloses(t *testing.T, e interval.Enclosure, want float64, tight bool, where string) {
	t.Helper()
	loRat, hiRat, err := decimal.Ends(e)
	require.NoError(t, err, where)
	lo, _ := loRat.Float64()
	hi, _ := hiRat.Float64()
	slack := 1e-9 * math.Abs(want) // for the floats of this test
	assert.True(t, lo <= want+slack && want-slack <= hi, "%s: %v does not hold %v", where, e, want)
	assert.False(t, tight && hi-lo > 1e-6*math.Abs(want), "%s: %v is wide", where, e)
}

// aₓ turns at T2. On a very loose lap that happens inside a block, and neither end of the block shows it.
func TestAStageIsEnteredWithTheStateThatSteppingSees(t *testing.T) {
	compared := 0
	for _, eta := range []string{"0.3", "0.4", "0.5", "0.7", "1"} {
		rounds := newTrajectory(theory.Euclidean(), q("0.01"), q(eta), 160)
		end := 0
		for _, stage := range []lap.Stage{lap.StageI, lap.StageII, lap.StageIII} {
			for end++; rounds.meets(end, stage) == interval.No; {
				end++
			}
			for _, tolerance := range []float64{0.01, 0.03, 0.1, 0.2, 0.3} {
				leg, err := lap.New(lap.OFTRL(theory.Euclidean(), q("0.01"), q(eta)), tolerance).Leg(t.Context(), stage)
				if err != nil {
					require.ErrorIs(t, err, theory.ErrUndecided)
					continue
				}
				for player, quantity := range []lap.Quantity{lap.ArgumentX, lap.ArgumentY} {
					got, want := leg.At(quantity, leg.End()), rounds.At(end).A[player].Float()
					assert.True(t, got.Lo <= want.Hi && want.Lo <= got.Hi, "%v at η = %s and tolerance %g: %v misses %v", stage, eta, tolerance, got, want)
					compared++
				}
			}
		}
	}
	assert.Greater(t, compared, 100, "of 150")
}
