package leap

import (
	"math"

	"example.com/forgetful/interval"
)

// fence bounds each player's u. What is found behind a fence holds for the rounds that a trajectory spends inside it.
type fence [2]interval.Float

var noFence = fence{everything, everything}

// outlook is one player in the next round of a cell.
type outlook struct {
	u      form
	bound  interval.Float // holds u, inside the fence
	centre float64        // a point of bound
	reply  reply          // to the centre
}

func (m *model) look(c *cell, f fence) (both [2]outlook) {
	for i := range both {
		o := &both[i]
		o.u = m.argument(c, i)
		o.bound = o.u.hull().Clamp(f[i])
		o.centre = o.u.base.Mid().Clamp(o.bound).Lo
		o.reply = m.players[i].at(m.frame(c, i), o.centre)
	}
	return both
}

// course is one player over the rounds of a block, which are counted from 0.
type course struct {
	sums  interval.Float // holds S before each round
	u     interval.Float // holds u in each round
	reply reply          // holds each reply
	slope interval.Float // of F over u

	shift form // x in round 0, less x at the centre
	loss  form // the player's own e in round 0

	clipped   bool           // the clip may act in some round
	increment interval.Float // holds the change in S in each round
	kick      interval.Float // holds e − l in each round
	move      interval.Float // holds the change in u from each round to the next
	rate      interval.Float // holds the change in x from each round to the next, within the block
}

// survey is what is known of a cell over a block.
type survey [2]course

// losses holds player i's own e in each round.
func (s *survey) losses(i int) interval.Float { return s[1-i].reply.loss }

// glance surveys one round, which needs no guess.
func (m *model) glance(s *survey, c *cell, o *[2]outlook) {
	for i := range s {
		s[i] = course{u: o[i].bound, reply: m.players[i].over(m.frame(c, i), o[i].bound)}
	}
	m.linearise(s, c, o)
	for i := range s {
		s[i].kick = s[i].loss.add(c.last[i].times(one.Neg())).hull()
	}
}

// bound finds the ranges of S, u and the replies over a block, and reports whether it could. before are the weights of
// all its rounds but the last, and trend is a guess at how far each e will move.
//
// Suppose that a box B holds each player's e in rounds 0 to k − 1. Then in round k, S lies in reach(B) and l is the
// cell's own or lies in B, which bounds u. If every such u gives the opponent an e in B, then B holds in round k as
// well, and by induction in all the rounds.
func (m *model) bound(s *survey, c *cell, o *[2]outlook, before [2]weights, trend [2]float64, f fence) bool {
	var guess, sum, last [2]interval.Float
	for i := range guess {
		sum[i], last[i] = c.sum[i].hull(), c.last[i].hull()
		e := o[1-i].reply.loss.Add(within(c.last[i].along.Mag() + c.last[i].across.Mag()))
		guess[i] = inflate(e.Hull(e.Add(interval.Point(trend[i]))))
		if f[1-i] != everything {
			guess[i] = guess[i].Clamp(m.players[1-i].over(m.frame(c, 1-i), f[1-i]).loss)
		}
	}
	for range 3 {
		for i := range s {
			p, frame := &m.players[i], m.frame(c, i)
			optimism := p.optimism(last[i].Hull(guess[i]))
			sums := p.reach(frame, sum[i], guess[i], before[i])
			s[i].u = sums.Add(optimism).Clamp(f[i]).Hull(o[i].bound)
			s[i].sums = sums.Clamp(s[i].u.Sub(optimism))
			s[i].reply = p.over(frame, s[i].u)
		}
		if guess[0].Contains(s.losses(0)) && guess[1].Contains(s.losses(1)) {
			return true
		}
		for i := range guess {
			guess[i] = inflate(guess[i].Hull(s.losses(i)))
		}
	}
	return false
}

// inflate widens a guess. It need not round outward, since every guess is checked. It keeps the guess's sign, which
// may be all that holds S at a clip or away from a fence; if the sign does change, the next guess shows it.
func inflate(e interval.Float) interval.Float {
	margin := width(e)/8 + e.Mag()*0x1p-44
	wide := interval.Float{Lo: e.Lo - margin, Hi: e.Hi + margin}
	if e.Lo >= 0 {
		wide.Lo = math.Max(wide.Lo, 0)
	}
	if e.Hi <= 0 {
		wide.Hi = math.Min(wide.Hi, 0)
	}
	return wide
}

// linearise writes round 0 in ξ and σ, by the mean value theorem: x − F(centre) = slope·(u − centre).
func (m *model) linearise(s *survey, c *cell, o *[2]outlook) {
	for i := range s {
		p := &m.players[i]
		s[i].slope = p.slope(m.frame(c, i), s[i].u, s[i].reply)
		s[i].shift = o[i].u.plus(interval.Point(-o[i].centre)).times(s[i].slope)
		s[1-i].loss = tighter(s[i].shift.times(p.gain).plus(o[i].reply.loss), constant(s[i].reply.loss))
	}
}

// survey is bound over n ≥ 2 rounds, and then how fast everything changes.
//
// In a round, u moves by the change in S plus θ·(e − l). That moves x by a slope of F times as much, and the
// opponent's e by gain times that. The first bounds on these come from the ranges alone. The second use the first: the
// change d in S obeys dₖ = γ·dₖ₋₁ + (eₖ − eₖ₋₁) where there is no clip, and after round 0, e − l is eₖ − eₖ₋₁ too.
func (m *model) survey(s *survey, c *cell, o *[2]outlook, n float64, trend [2]float64, f fence) bool {
	before := interval.Point(n).Sub(one)
	if !m.bound(s, c, o, [2]weights{m.players[0].weights(before), m.players[1].weights(before)}, trend, f) {
		return false
	}
	m.linearise(s, c, o)
	for i := range s {
		p, frame, own, e := &m.players[i], m.frame(c, i), &s[i], s.losses(i)
		own.increment = p.increment(frame, constant(own.sums), constant(e)).base
		if own.clipped = p.mirror && !frame.inside(own.sums.Add(e)); own.clipped {
			own.increment = e.Hull(zero)
		}
		own.kick = e.Sub(e.Hull(c.last[i].hull()))
		own.move = own.increment.Add(p.optimism(own.kick))
		own.rate = own.slope.Mul(own.move)
	}
	changes := [2]interval.Float{m.change(s, 0), m.change(s, 1)}
	for i, change := range changes {
		p, own := &m.players[i], &s[i]
		if p.discounted {
			w, first := p.weights(interval.Point(n)), p.increment(m.frame(c, i), c.sum[i], own.loss).hull()
			own.increment = own.increment.Clamp(first.Mul(w.kept.Hull(one)).Add(w.level.Hull(zero).Mul(change)))
		}
		own.kick = own.kick.Clamp(change.Hull(own.loss.hull().Sub(c.last[i].hull())))
		own.move = own.increment.Add(p.optimism(own.kick))
		own.rate = own.slope.Mul(own.move)
	}
	return true
}

// change holds eₖ − eₖ₋₁ of player i, for every round k ≥ 1 of the block.
func (m *model) change(s *survey, i int) interval.Float { return m.players[1-i].gain.Mul(s[1-i].rate) }
