package leap

import (
	"math"

	"example.com/forgetful/interval"
)

// settles looks now and then for a proof that holds in all later rounds, and reports whether it found one. With a gate,
// the proof must show that it is never passed. Without, the walk goes on in a trap.
func (w *walk) settles() bool {
	if w.count < max(w.nextTry, w.patience) {
		return false
	}
	w.nextTry = w.count + max(w.count/8, 16)
	if w.gate != nil && w.boxedIn() {
		return true
	}
	t := w.newTrap(w.cells)
	if t == nil {
		return false
	}
	s := t.survey(w.model, t.radius.Add(t.floor))
	if w.gate != nil {
		return w.barredBy(&s, &t.centre, w.cells)
	}
	// A trap forgets the phase, so it is worth waiting until it is small, as long as the budget lasts.
	small := max(width(s[0].reply.X), width(s[1].reply.X)) <= w.resolution
	if !small && !w.arrived(t) && w.work < w.budget/2 {
		return false
	}
	w.trap = t
	return true
}

// arrived reports whether the first cell is about as wide as it is far from a trap's centre, so that it has no phase
// left to forget.
func (w *walk) arrived(t *trap) bool {
	near := func(i int) bool {
		offset := w.cells[0].sum[i].hull().Sub(t.centre.sum[i].base)
		return least(offset) <= width(offset)
	}
	return near(0) && near(1)
}

// boxedIn reports whether one block of endless rounds keeps the only cell from the gate.
func (w *walk) boxedIn() bool {
	var s survey
	c := &w.cells[0]
	o, endless := w.look(c, noFence), [2]weights{w.players[0].forever(), w.players[1].forever()}
	return len(w.cells) == 1 && w.bound(&s, c, &o, endless, [2]float64{}, noFence) && w.barredBy(&s, c, w.cells)
}

// barredBy takes a survey of all later rounds, in the frames of a cell. If it shows that the gate is never passed, its
// gaps count toward the peaks.
func (w *walk) barredBy(s *survey, frames *cell, cells []cell) bool {
	p := w.gate.player
	if w.gate.passed(frames.frame[p], s[p].u) != interval.No {
		return false
	}
	for k := range cells {
		cells[k].peak = cells[k].peak.Max(w.flatRamps(s, frames)[Gap].all)
	}
	return true
}

// proposeTrap guesses a centre, a shape and a rate ρ near a cell. Nothing here needs to be right.
func (m *model) proposeTrap(c *cell) (*trap, interval.Float) {
	centre, slopes := m.fixedPoint(c)
	var weight [2]float64 // of each player, so that a rotation is a circle
	for i := range weight {
		p, u := &m.players[i], m.argument(c, i).base
		weight[i] = p.gain.Mag() * slopes[i].Mag()
		here := p.slope(m.frame(c, i), u, p.over(m.frame(c, i), u)).Mag()
		if !(math.Abs(here/slopes[i].Mag()-1) < 0.5 && weight[i] > 0) {
			return nil, one
		}
	}
	// P = Σ (Aᵏ)ᵀ·Q·Aᵏ solves P − AᵀPA = Q. Each pass doubles the number of terms.
	const maxDoublings = 48
	p := &matrix{}
	for i := range p {
		p[i][i] = interval.Point(weight[i%2] / weight[0])
	}
	q, a := *p, m.jacobian(slopes).mid()
	size := func(p *matrix) (trace float64) {
		for i := range p {
			trace += p[i][i].Lo / q[i][i].Lo
		}
		return trace
	}
	for range maxDoublings {
		more := a.transpose().mul(p).mul(a)
		p, a = tabulate(func(i, j int) interval.Float { return p[i][j].Add(more[i][j]).Mid() }), a.mul(a).mid()
		if !(size(more) > size(p)/1024) {
			break
		}
	}
	shape, ok := p.cholesky()
	if !ok {
		return nil, one
	}
	// Q is at least P/size(P), so ρ² could be 1 − 1/size(P). Half of that is kept in hand for other slopes.
	return &trap{centre: centre, shape: shape.mid()}, interval.Point(1 - 0.25/size(p))
}

// fixedPoint runs Newton's method from a cell toward a state that a round leaves as it is. There e = ε·S and l = e, so
// e = κ·u with κ = ε/(1 + θε), where S and u are measured from 0.
func (m *model) fixedPoint(c *cell) (centre cell, slopes [2]interval.Float) {
	const iterations = 8
	var u, kappa, e, miss, coupling [2]float64
	for i := range u {
		forgetting := m.players[i].forgetting
		u[i], kappa[i] = m.argument(c, i).base.Center(), forgetting.Div(one.Add(m.players[i].optimism(forgetting))).Center()
	}
	for range iterations {
		for i := range u {
			p, frame := &m.players[i], m.frame(c, i)
			r := p.at(frame, u[i])
			slopes[i] = p.slope(frame, interval.Point(u[i]), r).Mid()
			e[1-i], coupling[i] = r.loss.Center(), p.gain.Center()*slopes[i].Lo
		}
		for i := range miss {
			miss[i] = e[i] - kappa[i]*(m.frame(c, i).origin.Center()+u[i])
		}
		determinant := kappa[0]*kappa[1] - coupling[0]*coupling[1]
		for i := range u {
			u[i] += ratio(kappa[1-i]*miss[i]+coupling[1-i]*miss[1-i], determinant)
		}
	}
	centre.frame = c.frame
	for i := range u {
		last := interval.Point(kappa[i] * (m.frame(c, i).origin.Center() + u[i]))
		centre.sum[i], centre.last[i] = constant(interval.Point(u[i]).Sub(m.players[i].optimism(last)).Mid()), constant(last)
	}
	return centre, slopes
}
