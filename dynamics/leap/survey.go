package leap

import (
	"math"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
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
	slope  interval.Float // of F at the centre
}

func (m *model) look(c *cell, f fence) (both [2]outlook) {
	for i := range both {
		o := &both[i]
		o.u = m.argument(c, i)
		o.bound = o.u.hull().Clamp(f[i])
		o.centre = o.u.base.Mid().Clamp(o.bound).Lo
		o.reply = m.players[i].at(m.frame(c, i), o.centre)
		o.slope = m.players[i].f.Slope(o.reply.Strategy).Neg()
	}
	return both
}

// offset is u less the centre.
func (o *outlook) offset() form { return o.u.plus(interval.Point(-o.centre)) }

// remainder encloses F(u) − F(centre) − slope·offset, which by Taylor's theorem is bend·offset²/2. The bend holds F″ over
// the bound.
func (o *outlook) remainder(bend interval.Float) interval.Float {
	radius := interval.Point(o.bound.Sub(interval.Point(o.centre)).Mag())
	return bend.Mul(radius).Mul(interval.Float{Hi: radius.Hi}).Mul(half)
}

// course is one player over the rounds of a block, which are counted from 0.
type course struct {
	sums  interval.Float // holds S before each round
	u     interval.Float // holds u in each round
	reply reply          // holds each reply
	slope interval.Float // of F over u
	bend  interval.Float // F″ over u, undefined if F may have a kink there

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
		s[i] = course{u: o[i].bound}
		if p := &m.players[i]; !p.extrapolate(&s[i], &o[i]) {
			s[i].reply = p.over(m.frame(c, i), o[i].bound)
			p.linearise(&s[i], m.frame(c, i), &o[i])
		}
	}
	m.firstLosses(s, o)
	for i := range s {
		s[i].kick = s[i].loss.add(c.last[i].neg()).hull()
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
		e := o[1-i].reply.loss.Add(within(c.last[i].spread()))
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

// linearise writes round 0 in ξ and σ. By the mean value theorem, x − F(centre) = slope·(u − centre). Taylor's theorem
// is the tighter unless F bends sharply.
func (p *player) linearise(own *course, f *frame, o *outlook) {
	own.slope, own.bend = p.slope(f, own.u, own.reply), p.f.Bend(own.reply.Strategy)
	offset := o.offset()
	own.shift = offset.times(own.slope)
	if own.bend.Bounded() {
		own.shift = tighter(offset.times(o.slope).plus(o.remainder(own.bend)), own.shift)
	}
}

// extrapolate does the work of [player.over] and [player.linearise] for one round, from F at the centre alone, and
// reports whether it could.
//
// It guesses that x stays within some drift of F(centre). As u goes out from the centre, Taylor's theorem holds with
// the bend over that range for as long as x is in it. If that keeps x strictly inside, x never gets to the edge, since F
// is continuous. Where F may have a kink the bend is undefined, and the check fails.
func (p *player) extrapolate(own *course, o *outlook) bool {
	const margin, short = 1.5, 1.0 / 8
	distance, at := o.bound.Sub(interval.Point(o.centre)), &o.reply
	drift := margin * o.slope.Mag() * distance.Mag()
	if !(drift > 0 && drift < short*min(at.X.Lo, at.Z.Lo)) {
		return false
	}
	own.bend = p.f.Bend(theory.Strategy[interval.Float]{X: at.X.Add(within(drift)), Z: at.Z.Add(within(drift))})
	remainder := o.remainder(own.bend)
	shift := o.slope.Mul(distance).Add(remainder)
	if !(shift.Mag() < drift) {
		return false
	}
	own.reply = reply{theory.Strategy[interval.Float]{X: at.X.Add(shift), Z: at.Z.Sub(shift)}, at.loss.Add(p.gain.Mul(shift))}
	own.slope = o.slope.Add(own.bend.Mul(distance)).Min(zero)
	own.shift = o.offset().times(o.slope).plus(remainder)
	return true
}

// firstLosses writes each player's e in round 0 in ξ and σ.
func (m *model) firstLosses(s *survey, o *[2]outlook) {
	for i := range s {
		s[1-i].loss = tighter(s[i].shift.times(m.players[i].gain).plus(o[i].reply.loss), constant(s[i].reply.loss))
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
	for i := range s {
		m.players[i].linearise(&s[i], m.frame(c, i), &o[i])
	}
	m.firstLosses(s, o)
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
