package leap

import (
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// This file judges the error of a move. Only speed and tightness rest on it.

// excess is the slack that a move adds to S, as a multiple of what the tolerance allows.
func (w *walk) excess(mv *move, c *cell, tolerance float64) (worst float64) {
	for i, before := range c.sum {
		moved := math.Abs(mv.sum[i].base.Center() - before.base.Center())
		rounding := 4*mv.rounds.Hi*width(mv.outlook[1-i].reply.loss) + 0x1p-48*before.base.Mag()
		allowed := tolerance*w.scale(mv, c, i) + w.resolution/16*moved
		if added := mv.sum[i].slack() - before.slack() - rounding - w.unavoidable(mv, i); added > worst*allowed {
			worst = added / allowed
		}
	}
	return worst
}

// outdone reports whether the opening would be noticeably tighter than a cell. Until then, it need not be computed.
func (w *walk) outdone(c *cell) bool {
	const noticeable = 1.0 / 16
	tight := func(i int) bool { return width(c.sum[i].hull()) < noticeable*w.tolerance*w.scales[i] }
	return !tight(0) || !tight(1)
}

// unavoidable is about the slack that a leap adds to a player's S because F bends across the cell. It is the same in each
// round, so shorter leaps would add no less. A step has none, as there the cell can be halved.
func (w *walk) unavoidable(mv *move, i int) float64 {
	const margin = 4
	bend, thickness := mv.survey[1-i].bend, mv.outlook[1-i].u.across
	if mv.rounds == one || !bend.Bounded() {
		return 0
	}
	return margin * mv.rounds.Hi * w.players[1-i].gain.Mag() * bend.Mag() * thickness * thickness
}

// unitOf is about 1/(4|F′|) in the middle half, if that is well below the 1 of entropy. It takes the least of three slopes,
// as R may be flat at one point. The tolerances suit anything within a few times the unit, so it is a power of 16.
func unitOf(f *theory.Ranges) float64 {
	least := math.Inf(1)
	for _, x := range [...]float64{0.25, 0.5, 0.75} {
		least = min(least, f.Slope(theory.Strategy[interval.Float]{X: interval.Point(x), Z: interval.Point(1 - x)}).Hi)
	}
	if !(1 < least && least <= math.MaxFloat64) {
		return 1
	}
	return math.Pow(16, -math.Round(math.Log2(4*least)/4))
}

// scale is the size against which an error in a player's S counts after a move. It is about how far S swings from the balance, but
// no more than it takes to change the strategy by a large factor.
func (w *walk) scale(mv *move, c *cell, i int) float64 {
	offset := func(i int) interval.Float { return c.sum[i].base.Hull(mv.sum[i].base).Sub(w.frame(c, i).balance) }
	size := w.players[i].unit + math.Abs(w.frame(c, i).origin.Center()+mv.sum[i].base.Center())
	if !w.players[0].balanced || !w.players[1].balanced {
		return size
	}
	// As in a pendulum, the opponent's energy turns into this player's, which is about gain·slope·swing².
	energy := least(mv.losses(i)) * least(offset(1-i))
	swing := 0.0
	if energy > 0 {
		swing = math.Sqrt(energy / (w.players[i].gain.Mag() * mv.survey[i].slope.Mag()))
	}
	return min(size, swing+math.Abs(mv.sum[i].base.Center()-w.frame(c, i).balance.Center()))
}

// blur is like excess, for how well a leap places the strategies within it. It is of second order, hence the power.
func (w *walk) blur(mv *move, c *cell) (worst float64) {
	for i := range mv.survey {
		own := &mv.survey[i]
		added := min(width(own.reply.X), mv.rounds.Hi*width(own.rate))
		worst = max(worst, added/(w.blurring+2*width(own.shift.hull())))
		// The gap has a kink where the opponent's loss changes sign, and its sum over a block then errs by a square.
		if loss := own.reply.loss; loss.Lo < 0 && loss.Hi > 0 {
			moved := min(width(own.reply.X), mv.rounds.Hi*own.rate.Mag())
			worst = max(worst, moved*moved/(w.blurring))
		}
	}
	if w.sketch {
		const sketchBlur = 3
		worst /= sketchBlur
	}
	// An outline is coarse, except in the few blocks in which the gap may turn at a new height.
	if w.outline && outlineBlur*worst > 1 {
		if gap := w.gap(mv); gap.rate.Lo < 0 && gap.rate.Hi > 0 && gap.all.Hi > c.peak.Lo {
			worst *= outlineBlur
		}
	}
	return worst * math.Sqrt(worst)
}
