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
	a := m.jacobian(slopes).mid()
	q := m.decay(a, weight)
	shape, ok := lyapunov(a, q).cholesky()
	root, rooted := q.cholesky()
	if !ok || !rooted {
		return nil, one
	}
	// Q is at least P/size, where size is the trace of Q⁻¹P. So ρ² could be 1 − 1/size. Half of that is kept in hand for
	// other slopes.
	size := 0.0
	for _, column := range shape.transpose() {
		length := root.solve(column).norm().Center()
		size += length * length
	}
	return &trap{centre: centre, shape: shape.mid()}, interval.Point(1 - 0.25/size)
}

// decay is Q, the amount by which a round should lower zᵀPz.
//
// In a spiral l changes slowly, by about pace² times S. A state in which it changes faster is made dear, or the
// ellipsoid would reach far in that direction, and so would u.
func (m *model) decay(a *matrix, weight [2]float64) *matrix {
	const dearest = 1e10
	pace := max(math.Sqrt(weight[0]*weight[1]), m.players[0].forgetting.Hi, m.players[1].forgetting.Hi)
	dear := min(math.Pow(pace, -4), dearest)
	change := func(player, j int) float64 {
		if j == 2+player {
			return -1
		}
		return a[2+player][j].Lo
	}
	return tabulate(func(i, j int) interval.Float {
		entry := dear * (weight[0]*change(0, i)*change(0, j) + weight[1]*change(1, i)*change(1, j))
		if i == j {
			entry += weight[i%2]
		}
		return interval.Point(entry / weight[0])
	})
}

// lyapunov is about P = Σ (Aᵏ)ᵀ·Q·Aᵏ, which solves P − AᵀPA = Q. Each pass doubles the number of terms.
func lyapunov(a, q *matrix) *matrix {
	const maxDoublings, negligible = 48, 1e-4
	p := q
	for range maxDoublings {
		more := a.transpose().mul(p).mul(a)
		p, a = tabulate(func(i, j int) interval.Float { return p[i][j].Add(more[i][j]).Mid() }), a.mul(a).mid()
		// The power of A is small or has overflowed. Only the product of the other two entries is free of the players' scales.
		if !(a[0][0].Mag()+a[1][1].Mag()+math.Sqrt(a[0][1].Mag()*a[1][0].Mag()) > negligible) {
			break
		}
	}
	return p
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
