package leap

import (
	"math"

	"example.com/forgetful/interval"
)

// move takes a cell through one block, in one of three ways: a step, a leap or a slide.
type move struct {
	survey
	outlook   [2]outlook
	rounds    interval.Float // holds the number of rounds that each trajectory takes
	sum, last [2]form        // after the block
}

// step takes one round.
func (m *model) step(mv *move, c *cell) {
	m.glance(&mv.survey, c, &mv.outlook)
	mv.rounds = one
	for i := range mv.sum {
		p, frame, e := &m.players[i], m.frame(c, i), mv.survey[i].loss
		mv.sum[i], mv.last[i] = p.forget(frame, c.sum[i].add(p.increment(frame, c.sum[i], e))), e
	}
}

// leap takes n ≥ 2 rounds, and reports whether it could.
//
// Round k has the loss e₀ + k·c for a c between the changes of e, so S ends at S + level·(d₀ + lag·c), where d₀ is its
// first increment. Where F has a kink c is wide, and the range of the losses is the better bound.
func (m *model) leap(mv *move, c *cell, n float64, trend [2]float64) bool {
	s := &mv.survey
	if !m.survey(s, c, &mv.outlook, n, trend, noFence) {
		return false
	}
	mv.rounds = interval.Point(n)
	for i := range mv.sum {
		p, frame, sum, losses := &m.players[i], m.frame(c, i), c.sum[i], s.losses(i)
		w := p.weights(mv.rounds)
		meanRate, lastRate := m.rates(mv, c, 1-i)
		after := func(rate form, rounds interval.Float) form {
			return tighter(s[i].loss.add(rate.times(m.players[1-i].gain.Mul(rounds))), constant(losses))
		}
		mean := after(meanRate, w.lag)
		mv.sum[i] = sum.add(p.increment(frame, sum, mean).times(w.level))
		switch {
		case !s[i].clipped:
		case losses.Lo >= 0 || losses.Hi <= 0: // S moves one way, so one clip at the end does what all of them do
			mv.sum[i] = p.forget(frame, mv.sum[i])
		default:
			mv.sum[i] = constant(p.reach(frame, sum.hull(), losses, w))
		}
		mv.last[i] = after(lastRate, mv.rounds.Sub(one))
	}
	return mv.bounded()
}

// rates encloses the change in player i's x per round since round 0: averaged as the opponent's S weighs it, and in the
// last round. Where F is smooth and nothing is forgotten, they make a leap's error of fourth order in n.
//
// Let u have moved by v in k rounds. By Taylor's theorem x has then moved by F′(u₀)·v + bend·v²/2, where
// F′(u₀) = slope + bend·offset, with the slope at the centre. From round j to the next, u moves by e₀ + θ·kick + j·c,
// which is also in move. So x has moved by k times
//
//	slope·(e₀ + θ·kick + c·(k − 1)/2) + bend·move·(offset + move·k/2).
//
// Each bend, move, kick and c stands for its own number in the interval. The last round has k = n − 1. In the mean, round k
// has the weight k, so k is Σ k²/Σ k = (2n − 1)/3. No round with a weight has k − 1 < 0, so the means of those numbers
// stay in their intervals.
func (m *model) rates(mv *move, c *cell, i int) (mean, last form) {
	s, own, o, n := &mv.survey, &mv.survey[i], &mv.outlook[i], mv.rounds
	mean, last = m.meanRate(s, c, i, n), constant(own.rate)
	if own.clipped || m.players[0].discounted || m.players[1].discounted || !own.bend.Bounded() {
		return mean, last
	}
	bending, turning := own.bend.Mul(own.move), o.slope.Mul(m.change(s, i))
	steady := own.loss.plus(m.players[i].optimism(own.kick)).times(o.slope).add(o.offset().times(bending))
	curving := bending.Mul(own.move)
	in := func(k interval.Float) form { return steady.plus(turning.Mul(k.Sub(one)).Add(curving.Mul(k)).Mul(half)) }
	return tighter(in(n.Add(n).Sub(one).Mul(third)), mean), tighter(in(n.Sub(one)), last)
}

// meanRate encloses the change in player i's x per round, however the rounds are weighed. It is second order, and holds
// with a kink or a discount too.
//
// It is the survey's rate, with the move of u written in ξ and σ: from round j to the next, u moves by
// γʲ·d₀ + θ·kick + age·c, for an age from 0 to level.
func (m *model) meanRate(s *survey, c *cell, i int, n interval.Float) form {
	p, own := &m.players[i], &s[i]
	if own.clipped {
		return constant(own.rate)
	}
	w := p.weights(n)
	first, age := own.loss, w.level.Hull(zero)
	if p.discounted {
		first = p.increment(m.frame(c, i), c.sum[i], first).times(w.kept.Hull(one))
	}
	// The slope differs from round to round, and so its two means may differ. Each term takes its own.
	steady := first.plus(p.optimism(own.kick)).times(own.slope)
	return tighter(steady.plus(own.slope.Mul(age.Mul(m.change(s, i)))), constant(own.rate))
}

var third = interval.Point(3).Inv()

func (mv *move) bounded() bool {
	return mv.sum[0].slack()+mv.sum[1].slack()+mv.last[0].slack()+mv.last[1].slack() <= math.MaxFloat64
}

// gap encloses the gap over the block, by the mean value theorem for each player's term.
func (m *model) gap(mv *move) (gap ramp) {
	var first form
	for i := range mv.survey {
		p, own := &m.players[i], &mv.survey[i]
		slope := p.gap.slope(own.reply, p.gain)
		first = first.add(own.shift.times(slope)).plus(p.gap.of(mv.outlook[i].reply))
		gap.rate, gap.all = gap.rate.Add(slope.Mul(own.rate)), gap.all.Add(p.gap.of(own.reply))
	}
	gap.first = first.hull().Clamp(gap.all)
	return gap
}

// ramps encloses every quantity of a round over the block.
func (m *model) ramps(r *ramps, mv *move, c *cell, gap *ramp) {
	for i := range mv.survey {
		own, at := &mv.survey[i], &mv.outlook[i]
		player, shift, origin := Quantity(i), own.shift.hull(), m.frame(c, i).origin
		r[X+player] = ramp{at.reply.X.Add(shift), own.rate, own.reply.X}
		r[OneMinusX+player] = ramp{at.reply.Z.Sub(shift), own.rate.Neg(), own.reply.Z}
		r[LossX+player] = ramp{own.loss.hull(), m.change(&mv.survey, i), mv.losses(i)}
		r[ArgumentX+player] = ramp{at.bound.Add(origin), own.move, own.u.Add(origin)}
	}
	r[Gap] = *gap
}
