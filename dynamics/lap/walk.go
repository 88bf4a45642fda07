package lap

import (
	"context"
	"fmt"
	"math"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// section is where a stage starts: the state at a round that has just crossed a threshold. The state is known
// tightly even when the round is not, so each stage counts its own time from 0.
type section struct {
	state
	round interval.Float
	exact bool // the round is known, and the opening has it
}

// target is the condition that ends a stage, in terms of one player's argument.
type target struct {
	stage     Stage
	player    int
	threshold interval.Float
	rising    bool // it is met when a > threshold; otherwise when a ≤ threshold
	fence
}

func (g *target) met(a interval.Float) interval.Truth {
	if g.rising {
		return g.threshold.Less(a)
	}
	return a.LessEq(g.threshold)
}

// walk follows the trajectories in a section until each has met the target. Its state encloses only those
// that have not met it yet, so a sharp transition just beyond the target cannot blow it up.
type walk struct {
	*Lap
	target
	from section

	now   section
	clock interval.Float // the current round, from 0
	moved interval.Float // how the target's argument got here from inside the fence

	first      float64 // no trajectory ends before this round; +∞ until one may have
	ended      state   // holds the state of each trajectory at its end
	checkpoint float64 // the clock some blocks ago
	stride     float64
	size       [2]float64 // the largest |E| so far
	drift      [2]float64
	latest     struct {
		loss both
		n    float64
	}
}

// visitor receives each block with its first round. If certain, the true trajectory is in the stage throughout.
type visitor func(b *block, from interval.Float, certain bool)

// run returns the stage's length and the section at its end. It stops with errHorizon once the clock passes the
// horizon, if no trajectory can have ended by then.
func (w *walk) run(ctx context.Context, horizon float64, visit visitor) (interval.Float, section, error) {
	w.now, w.moved, w.first, w.stride = w.from, everything, math.Inf(1), 2
	for count := range w.effort.Blocks {
		// T2 and Texit come strictly after the stage's first round, which is therefore not fenced.
		f, met := &noFence, interval.No
		if count > 0 || w.stage < StageII {
			f, met = &w.fence, w.metNow()
		}
		if met != interval.No {
			w.mayEnd(w.clock, w.now.state, w.moved)
		}
		if met == interval.Yes {
			length := interval.Float{Lo: w.first, Hi: w.clock.Hi}
			return length, section{w.ended, w.from.round.Add(length), w.now.exact}, nil
		}
		if err := w.hopeless(ctx, count, horizon); err != nil {
			return everything, section{}, err
		}

		b, next := w.nextBlock(f)
		if w.moved = everything; f != &noFence {
			w.moved = b.move(w.player)
		}
		if w.crosses(&b) {
			inside := state{last: b.bound}
			for i := range inside.sum {
				inside.sum[i] = b.arguments(i, 0, b.n-2) // E before round k is made like the a of round k − 1
			}
			w.mayEnd(w.clock.Add(interval.Point(1)), inside, w.moved)
		}
		visit(&b, w.clock, math.IsInf(w.first, 1))
		w.now, w.clock = next, w.clock.Add(interval.Point(b.n))
	}
	return everything, section{}, fmt.Errorf("%w: %v was not reached within %d blocks of rounds", theory.ErrUndecided, w.stage, w.effort.Blocks)
}

// hopeless says why there is no point in going on, if there is none.
func (w *walk) hopeless(ctx context.Context, count int, horizon float64) error {
	switch elapsed := w.from.round.Lo + w.clock.Lo; {
	case w.clock.Lo > horizon && math.IsInf(w.first, 1):
		return errHorizon
	case elapsed > 8*(w.from.round.Lo+w.first)+64 || !w.now.sum[px].Add(w.now.sum[py]).Bounded():
		return fmt.Errorf("%w: %w before %v", theory.ErrUndecided, dynamics.ErrTooWide, w.stage)
	case elapsed > 1e300 || count%1024 == 1023 && w.clock.Lo < w.checkpoint*(1+1e-6):
		return fmt.Errorf("%w: float64 cannot follow this lap past round %.3g, before %v", theory.ErrUndecided, elapsed, w.stage)
	case count%1024 == 1023:
		w.checkpoint = w.clock.Lo
	case count%64 == 0:
		return ctx.Err()
	}
	return nil
}

func (w *walk) metNow() interval.Truth {
	if w.now.exact {
		if met := w.opening.met(w.now.round, w.stage); met != interval.Unknown {
			return met
		}
		w.now.exact = false
	}
	return w.met(w.now.arguments()[w.player])
}

// crosses reports whether a trajectory may meet the target after the block's first round and within the block.
func (w *walk) crosses(b *block) bool {
	return b.n > 1 && w.met(b.arguments(w.player, 1, b.n-1)) != interval.No
}

// mayEnd records that a trajectory in state s may end in this round or soon after.
func (w *walk) mayEnd(round interval.Float, s state, moved interval.Float) {
	// Its argument has just left the fence, so it is within one move of the threshold.
	a := interval.Float{Lo: w.threshold.Add(moved).Lo, Hi: w.threshold.Hi}
	if w.rising {
		a = interval.Float{Lo: w.threshold.Lo, Hi: w.threshold.Add(moved).Hi}
	}
	if a.Defined() {
		s.sum[w.player] = s.sum[w.player].Clamp(a.Sub(s.last[w.player]))
	}
	if math.IsInf(w.first, 1) {
		w.first, w.ended = round.Lo, s
	}
	for i := range s.sum {
		w.ended.sum[i], w.ended.last[i] = w.ended.sum[i].Hull(s.sum[i]), w.ended.last[i].Hull(s.last[i])
	}
}

// nextBlock takes the longest block that keeps the error within tolerance. Only its speed rests on the choice.
func (w *walk) nextBlock(f *fence) (block, section) {
	if w.now.exact {
		return w.opening.step(w.now)
	}
	first, _ := w.play(w.now.arguments(), f)
	for i, e := range first.Loss {
		if w.latest.n > 0 {
			w.drift[i] = (e.Center() - w.latest.loss[i].Center()) / w.latest.n
		}
	}
	w.latest.loss, w.latest.n = first.Loss, 1

	// Near the target, blocks are short enough to tell its time, but grow while the straddling goes on.
	resolution := max(1, w.resolution*(w.from.round.Lo+w.clock.Lo), (w.clock.Lo-w.first)/4)
	for f != &noFence {
		n := math.Floor(min(w.stride, max(resolution, w.roundsToTarget(first))))
		if n < 3 {
			break
		}
		b, s, ok := w.leap(w.now.state, first, n, w.drift, f)
		if !ok || n > resolution && w.crosses(&b) {
			w.stride = n / 3
			continue
		}
		excess := w.excess(first, n, s)
		w.stride = n * max(0.05, min(0.85/math.Cbrt(excess), 16))
		if excess <= 1 {
			w.latest.n = n
			return b, section{state: s}
		}
	}
	w.stride = min(w.stride*1.2, 1e300)
	b, s := step(w.now.state, first)
	return b, section{state: s}
}

// roundsToTarget estimates how many rounds can pass before the target may be met.
func (w *walk) roundsToTarget(first ranges) float64 {
	a, e := first.A[w.player], first.Loss[w.player]
	distance, speed := a.Lo-w.threshold.Hi, -e.Lo
	if w.rising {
		distance, speed = w.threshold.Lo-a.Hi, e.Hi
	}
	if speed <= 0 {
		return math.Inf(1)
	}
	return 0.85 * distance / speed
}

// excess is the width that a leap added to E, as a multiple of what the tolerance allows.
func (w *walk) excess(first ranges, n float64, s state) float64 {
	worst := 0.0
	for i, before := range w.now.sum {
		w.size[i] = max(w.size[i], before.Mag())
		inherited := n * (first.Loss[i].Hi - first.Loss[i].Lo)
		added := (s.sum[i].Hi - s.sum[i].Lo) - (before.Hi - before.Lo) - inherited
		allowed := w.effort.Tolerance*max(w.size[i], s.sum[i].Mag()) + inherited/16
		if added > worst*allowed {
			worst = added / allowed
		}
	}
	return worst
}
