package leap

import (
	"math"

	"example.com/forgetful/interval"
)

// cell is a set of trajectories, each just before one of its rounds. It need not be the same round for all.
type cell struct {
	sum, last [2]form // S and l
	frame     [2]uint8
	peak      interval.Float // the largest gap since the leg started
}

func (m *model) frame(c *cell, i int) *frame { return &m.players[i].frames[c.frame[i]] }

// argument is u.
func (m *model) argument(c *cell, i int) form {
	if m.players[i].optimistic {
		return c.sum[i].add(c.last[i])
	}
	return c.sum[i]
}

// reframe measures one player's S from another origin.
func (m *model) reframe(c *cell, i int, to uint8) {
	if to != c.frame[i] {
		c.sum[i] = c.sum[i].plus(m.frame(c, i).origin.Sub(m.players[i].frames[to].origin))
		c.frame[i] = to
	}
}

// frameFor is the balance, unless S is so near 0 that measuring from there would cost more than a few bits.
func (p *player) frameFor(sum float64) uint8 {
	if 16*math.Abs(sum) < p.frames[fromBalance].origin.Mag() {
		return fromZero
	}
	return fromBalance
}

func (m *model) chooseFrames(c *cell) {
	for i := range c.sum {
		m.reframe(c, i, m.players[i].frameFor(m.frame(c, i).origin.Center()+c.sum[i].base.Center()))
	}
}

// hasSlack reports whether the cell is worth tidying. New coordinates lose a little of its shape, and where F is linear
// the old ones stay exact.
func (c *cell) hasSlack() bool {
	const negligible = 0x1p-20
	loose := func(f form) bool { return f.slack() > negligible*f.spread() }
	return loose(c.sum[0]) || loose(c.sum[1])
}

// tidy gives the cell new coordinates, in which both sums have no slack. Slack grows from block to block as a box does,
// and ξ and σ do not. The pivot is the player whose S will set ξ, and flow and drift are about how much each S and each l
// change in a round.
//
// Errors pile up along the flow, where they only mean an uncertain time. So ξ is kept in that direction.
func (c *cell) tidy(pivot int, flow, drift [2]float64) {
	// The new direction is a mean of the old one and the flow, which counts for as much as ξ is about to take in.
	old, taken := c.sum[pivot].along, c.sum[pivot].slack()/2+math.Abs(c.sum[pivot].across)
	taken = math.Copysign(taken, old)
	drift = driftOver(taken/flow[pivot], drift)
	mean := func(f form, change float64) float64 {
		return ratio(f.along+taken*ratio(change, flow[pivot]), old+taken)
	}
	c.resetAlong(pivot, mean(c.sum[1-pivot], flow[1-pivot]), [2]float64{mean(c.last[0], drift[0]), mean(c.last[1], drift[1])})
	c.resetAcross(1 - pivot)
}

// driftOver is 0 for more than a few rounds. The drift comes from the last move, and a kink can end it at once.
func driftOver(rounds float64, drift [2]float64) [2]float64 {
	if math.Abs(rounds) <= longCell {
		return drift
	}
	return [2]float64{}
}

// ratio is a/b, or 0 if that is not a number.
func ratio(a, b float64) float64 {
	if r := a / b; math.Abs(r) <= math.MaxFloat64 {
		return r
	}
	return 0
}

// resetAlong makes ξ the position of the pivot's S within its range: S = centre + d, and d = radius·ξ. Any other
// number w is then (w − ρ·d) + ρ·radius·ξ. That holds for any ρ, and the one given all but cancels the old ξ.
func (c *cell) resetAlong(p int, forSum float64, forLast [2]float64) {
	pivot := &c.sum[p]
	centre := pivot.base.Mid()
	d := pivot.plus(centre.Neg())
	*pivot = form{base: centre, along: d.hull().Mag()}
	rewrite := func(w *form, rho float64) {
		rest := w.add(d.times(interval.Point(-rho))).withoutAlong()
		*w = rest.add(form{along: pivot.along}.times(interval.Point(rho)))
	}
	rewrite(&c.sum[1-p], forSum)
	rewrite(&c.last[0], forLast[0])
	rewrite(&c.last[1], forLast[1])
}

// resetAcross does the same for σ, with the part of the other player's S that ξ does not explain. The pivot's S is not
// rewritten, so it must have no σ, as after resetAlong.
func (c *cell) resetAcross(q int) {
	other := &c.sum[q]
	centre := other.base.Mid()
	d := form{base: other.base.Sub(centre), across: other.across}
	*other = form{centre, other.along, d.hull().Mag()}
	for i, w := range c.last {
		rho := zero
		if math.Abs(d.across) > d.base.Mag() {
			rho = interval.Point(ratio(w.across, d.across))
		}
		rest := w.add(d.times(rho.Neg())).withoutAcross()
		c.last[i] = rest.add(form{across: other.across}.times(rho))
	}
}

// part keeps the trajectories whose ξ lies in the interval.
func (c *cell) part(xi interval.Float) cell {
	centre := xi.Mid()
	old := form{base: centre, along: xi.Sub(centre).Mag()} // the old ξ, in terms of the new
	narrow := func(f form) form { return form{base: f.base, across: f.across}.add(old.times(interval.Point(f.along))) }
	part := *c
	for i := range part.sum {
		part.sum[i], part.last[i] = narrow(c.sum[i]), narrow(c.last[i])
	}
	return part
}

// transpose exchanges ξ and σ.
func (c *cell) transpose() {
	for _, f := range [...]*form{&c.sum[0], &c.sum[1], &c.last[0], &c.last[1]} {
		f.along, f.across = f.across, f.along
	}
}

// where keeps the trajectories for which f may lie in the set.
func (c *cell) where(f form, set interval.Float) cell {
	xi := set.Sub(f.withoutAcross().base).Div(interval.Point(f.along))
	if !xi.Defined() {
		return *c
	}
	return c.part(xi.Clamp(within(1)))
}

// join encloses several cells in one, whose ξ points along the flow. It is resetAlong with a centre and a radius that
// serve for all. flow and drift are about how much each S and each l change in a round.
func (m *model) join(cells []cell, p int, flow, drift [2]float64) cell {
	joined := cells[0]
	extent := joined.sum[p].hull()
	for k := range cells {
		c := &cells[k]
		m.reframe(c, 0, joined.frame[0])
		m.reframe(c, 1, joined.frame[1])
		extent = extent.Hull(c.sum[p].hull())
		joined.peak = joined.peak.Hull(c.peak)
	}
	centre := extent.Mid()
	radius := extent.Sub(centre).Mag()
	drift = driftOver(radius/flow[p], drift)
	merge := func(change float64, of func(*cell) form) form {
		rho := interval.Point(ratio(change, flow[p]))
		rest := func(c *cell) interval.Float { return of(c).add(c.sum[p].plus(centre.Neg()).times(rho.Neg())).hull() }
		base := rest(&cells[0])
		for k := range cells {
			base = base.Hull(rest(&cells[k]))
		}
		return form{along: radius}.times(rho).plus(base)
	}
	for i := range joined.sum {
		joined.sum[i] = merge(flow[i], func(c *cell) form { return c.sum[i] })
		joined.last[i] = merge(drift[i], func(c *cell) form { return c.last[i] })
	}
	joined.sum[p] = form{base: centre, along: radius}
	joined.resetAcross(1 - p)
	return joined
}
