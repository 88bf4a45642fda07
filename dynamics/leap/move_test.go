package leap

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
)

// A walk guesses well and keeps its errors small, which would hide a wrong term. Here moves are as bold as they can be.

// holdsState requires the forms to meet the state before round t.
func holdsState(t *rapid.T, run *Run, c *cell, mv *move, round int) {
	truth := run.opening.cell(round)
	for i := range truth.sum {
		run.reframe(&truth, i, c.frame[i])
		require.True(t, overlaps(mv.sum[i].hull(), truth.sum[i].base), "S of player %d: %v misses %v", i, mv.sum[i].hull(), truth.sum[i].base)
		require.True(t, overlaps(mv.last[i].hull(), truth.last[i].base), "l of player %d: %v misses %v", i, mv.last[i].hull(), truth.last[i].base)
	}
}

func TestBoldMovesEncloseExactRounds(t *testing.T) {
	t.Parallel()
	leaps, slides := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		const opening = 2 // has enough bits for the rounds below
		run := newRun(drawMatch(t), 1, opening)
		for _, from := range []int{1, 2, 9, 40} {
			c := run.opening.cell(from)
			for _, n := range []int{2, 3, 8, 40} {
				mv := move{outlook: run.look(&c, noFence)}
				if run.leap(&mv, &c, float64(n), [2]float64{}) {
					leaps++
					holdsState(t, run, &c, &mv, from+n)
				}
				slides += checkSlide(t, run, &c, from, n)
			}
		}
	})
	require.Greater(t, min(leaps/4, slides), 50)
}

// Here the true state is at a corner of a long cell, and each form must hold it at that corner.
func TestBoldMovesFollowACorner(t *testing.T) {
	t.Parallel()
	leaps := 0
	rapid.Check(t, func(t *rapid.T) {
		const opening = 2 // has enough bits for the rounds below
		run := newRun(drawMatch(t), 1, opening)
		xi, sigma := rapid.SampledFrom([]float64{-1, 1}).Draw(t, "ξ"), rapid.SampledFrom([]float64{-1, 1}).Draw(t, "σ")
		atCorner := func(f form) form {
			return constant(f.base.Add(interval.Point(xi * f.along)).Add(interval.Point(sigma * f.across)))
		}
		for _, from := range []int{2, 40} {
			for _, radius := range []float64{1e-5, 1e-3, 0.02, 0.1} {
				c := run.opening.cell(from)
				c.sum[0] = form{base: c.sum[0].base.Sub(interval.Point(xi * radius)), along: radius}
				c.sum[1] = form{base: c.sum[1].base.Sub(interval.Point(sigma * radius)), across: radius}
				for _, n := range []int{1, 2, 3, 8, 40} {
					mv := move{outlook: run.look(&c, noFence)}
					if n == 1 {
						run.step(&mv, &c)
					} else if !run.leap(&mv, &c, float64(n), [2]float64{}) {
						continue
					}
					leaps++
					for i := range mv.sum {
						mv.sum[i], mv.last[i] = atCorner(mv.sum[i]), atCorner(mv.last[i])
					}
					holdsState(t, run, &c, &mv, from+n)
				}
			}
		}
	})
	require.Greater(t, leaps, 600)
}

// A slope that is far too small makes the guess too narrow, which must be noticed.
func TestExtrapolationChecksItsGuess(t *testing.T) {
	run := newRun(onHardGame("0.01", dynamics.OMWU(tenth)), 1, 0)
	c := cell{sum: [2]form{{base: interval.Point(2), along: 0.05}}}
	o := run.look(&c, noFence)[0]
	assert.True(t, run.players[0].extrapolate(&course{}, &o))
	o.slope = o.slope.Mul(interval.Point(1e-3))
	assert.False(t, run.players[0].extrapolate(&course{}, &o))
}

// checkSlide puts a gate just short of where a player's u is after n rounds, and returns 1 if the slide is made.
func checkSlide(t *rapid.T, run *Run, c *cell, from, n int) int {
	p := rapid.IntRange(0, 1).Draw(t, "player")
	u := func(round int) interval.Float {
		truth := run.opening.cell(round)
		run.reframe(&truth, p, c.frame[p])
		return run.argument(&truth, p).base
	}
	phase := rapid.SampledFrom([]float64{0.001, 0.5, 0.999}).Draw(t, "phase")
	level := interval.Point(phase*u(from+n-1).Center() + (1-phase)*u(from+n).Center())
	g := &gate{p, [2]interval.Float{level, level}, level.Lo > u(from).Hi}
	rounds := 0
	for rounds <= n && g.passed(0, u(from+rounds)) == interval.No {
		rounds++
	}
	var mv move
	if rounds == 0 || g.passed(0, u(from+rounds)) != interval.Yes || !run.slide(&mv, c, g, float64(n+rapid.IntRange(0, n+2).Draw(t, "spare")), [2]float64{}) {
		return 0
	}
	require.True(t, mv.rounds.Contains(interval.Point(float64(rounds))), "%v misses %d", mv.rounds, rounds)
	holdsState(t, run, c, &mv, from+rounds)
	return 1
}

// A trap that is taken at the first chance is far larger than a walk would allow.
func TestAnEarlyTrapHoldsEveryLaterRound(t *testing.T) {
	t.Parallel()
	traps := 0
	rapid.Check(t, func(t *rapid.T) {
		m := drawMatch(t)
		m.Game = game(number("1"), number("0"), number("0"), number("2"))
		run := newRun(m, 1e-6, 0)
		const rounds = 2000
		w := run.walkAfter(nil, nil)
		for w.trap == nil && w.clock.Hi < rounds {
			if _, err := w.next(t.Context()); err != nil {
				return
			}
			if w.count%16 == 1 && w.trap == nil {
				w.trap = w.newTrap(w.cells)
			}
		}
		if w.trap == nil {
			return
		}
		traps++
		for tr := step(t, m, rounds); w.now().Hi <= rounds; {
			p, err := w.next(t.Context())
			require.NoError(t, err)
			b := w.whole(p, one)
			for round := int(b.At(T).Lo + width(p.clock)); round <= min(int(b.At(T).Hi-width(p.clock)), rounds); round++ {
				require.True(t, tr.holds(b, round), "round %d", round)
			}
		}
	})
	require.Greater(t, traps, 3)
}

func TestNoTrapHoldsAnOutwardSpiral(t *testing.T) {
	ftrl := dynamics.OGDA(tenth)
	ftrl.Algorithm = dynamics.FTRL
	run := newRun(dynamics.SelfPlay(game(number("1"), number("0"), number("0"), number("1.01")), ftrl), 1, 0)
	assert.Nil(t, run.newTrap(run.first.cells))
}

func TestHalvesCoverABlockExactly(t *testing.T) {
	for _, last := range []float64{1, 2, 7, 0x1p53, 1e100} {
		early, late, ok := Block{span: span{0, last}}.Halves()
		require.True(t, ok)
		assert.Equal(t, span{0, last}, span{early.span.first, late.span.last})
		assert.LessOrEqual(t, late.span.first-early.span.last, 1.0)
	}
	for _, s := range []span{{3, 3}, {1e100, math.Nextafter(1e100, math.Inf(1))}} {
		early, _, ok := Block{span: s}.Halves()
		assert.False(t, ok && early.span == s)
	}
}

// The walk keeps its leaps short of a gate, which would hide a missing check. Here x passes ¾ in round 48.
func TestNoBoldLeapPassesTheGate(t *testing.T) {
	run := newRun(onHardGame("0.01", dynamics.OMWU(tenth)), 1, 1)
	w := run.walkAfter(nil, &Gate{Player: dynamics.X, Level: number("3/4")})
	w.cells[0] = run.opening.cell(44)
	w.lookAhead()
	assert.LessOrEqual(t, w.tryLeap(2), 1.0)
	assert.Equal(t, math.Inf(1), w.tryLeap(6))
}

func TestALeapingLegEndsStrictlyAfterTheOneBefore(t *testing.T) {
	run := newRun(onHardGame("0.01", dynamics.OMWU(tenth)), 1e-6, 0)
	var leg *Leg
	for _, want := range []float64{48, 49} {
		var err error
		leg, err = run.Leg(t.Context(), leg, Gate{Player: dynamics.X, Level: number("3/4")}, math.Inf(1))
		require.NoError(t, err)
		assert.Equal(t, interval.Point(want), leg.End().Number())
	}
}

func TestATrapShrinksAsItsRoundsPass(t *testing.T) {
	run := newRun(dynamics.SelfPlay(game(number("1"), number("0"), number("0"), number("1.01")), dynamics.OGDA(tenth)), 1, 0)
	trap := run.newTrap(run.first.cells)
	require.NotNil(t, trap)
	first, _ := trap.next(run.model)
	second, _ := trap.next(run.model)
	assert.InDelta(t, 0.5, width(second[X].all)/width(first[X].all), 0.01)
}
