package leap

import (
	"math"

	"example.com/forgetful/interval"
)

// trap is an ellipsoid that the iterates never leave, and in which they spiral inward.
//
// Let z be the state less a centre. Where no clip acts, the mean value theorem makes a round z ← A·z + r. Here r is
// what a round adds to the centre, and A depends on one slope of F for each player. Let ‖z‖ = |Lᵀz|, and suppose that
// ‖A·z‖ ≤ ρ‖z‖ with ρ < 1 for all slopes that F has in the ellipsoid ‖z‖ ≤ radius + floor, where floor = ‖r‖/(1 − ρ).
// Then by induction ‖z‖ ≤ ρᵏ·radius + floor after k rounds, for every k.
type trap struct {
	centre        cell // its numbers are points
	shape         *matrix
	logRate       interval.Float // ln ρ
	radius, floor interval.Float
	elapsed       interval.Float
}

// reach encloses a linear function c·z of the state, for ‖z‖ ≤ size. Since c·z = (L⁻¹c)·(Lᵀz), it is at most |L⁻¹c|·size.
func (t *trap) reach(c vector, size interval.Float) interval.Float {
	return within(t.shape.solve(c).norm().Mul(size).Hi)
}

// survey finds the ranges of S, u, the replies and the slopes for ‖z‖ ≤ size.
func (t *trap) survey(m *model, size interval.Float) (s survey) {
	for i := range s {
		p, frame := &m.players[i], m.frame(&t.centre, i)
		var c vector
		c[i] = one
		s[i].sums = t.centre.sum[i].base.Add(t.reach(c, size))
		c[2+i] = p.optimism(one)
		s[i].u = m.argument(&t.centre, i).base.Add(t.reach(c, size))
		s[i].reply = p.over(frame, s[i].u)
		s[i].slope = p.slope(frame, s[i].u, s[i].reply)
	}
	return s
}

// next encloses some more rounds: as many as halve the radius, or a quarter of those so far if that is more.
func (t *trap) next(m *model) (*ramps, interval.Float) {
	s := t.survey(m, t.elapsed.Mul(t.logRate).Exp().Mul(t.radius).Add(t.floor))
	n := interval.Point(math.Ceil(max(math.Ln2/t.logRate.Mag(), t.elapsed.Lo/4)))
	t.elapsed = t.elapsed.Add(n)
	return m.flatRamps(&s, &t.centre), n
}

// flatRamps has only the ranges of a survey.
func (m *model) flatRamps(s *survey, c *cell) *ramps {
	var r ramps
	for i := range s {
		player, own := Quantity(i), &s[i]
		r[X+player], r[OneMinusX+player] = flat(own.reply.X), flat(own.reply.Z)
		r[LossX+player], r[ArgumentX+player] = flat(s.losses(i)), flat(own.u.Add(m.frame(c, i).origin))
		r[Gap] = flat(r[Gap].all.Add(m.players[i].gap.of(own.reply)))
	}
	return &r
}

// jacobian is A, for these slopes of F.
func (m *model) jacobian(slopes [2]interval.Float) *matrix {
	var a matrix
	for i := range slopes {
		opponent := &m.players[1-i]
		coupling := opponent.gain.Mul(slopes[1-i]) // the change in e per unit of the opponent's u
		a[2+i][1-i], a[2+i][3-i] = coupling, opponent.optimism(coupling)
		a[i] = a[2+i]
		a[i][i] = one.Sub(m.players[i].forgetting)
	}
	return &a
}

// norm bounds ‖z‖.
func (t *trap) norm(z [stateSize]form) interval.Float {
	var v vector
	for j := range v {
		var sum form
		for i := range z {
			sum = sum.add(z[i].times(t.shape[i][j]))
		}
		v[j] = sum.hull()
	}
	return v.norm().Upper()
}

// newTrap tries to prove that a trap holds the cells.
func (m *model) newTrap(cells []cell) *trap {
	t, rate := m.proposeTrap(&cells[0])
	if t == nil || !(rate.Hi < 1) {
		return nil
	}
	t.logRate = rate.Log()
	var z, r [stateSize]form
	for _, c := range cells {
		for i := range c.sum {
			m.reframe(&c, i, t.centre.frame[i])
			z[i], z[2+i] = c.sum[i].plus(t.centre.sum[i].base.Neg()), c.last[i].plus(t.centre.last[i].base.Neg())
		}
		t.radius = t.radius.Max(t.norm(z))
	}
	at := t.survey(m, zero)
	for i := range at {
		e := constant(at.losses(i))
		r[i], r[2+i] = m.players[i].increment(m.frame(&t.centre, i), t.centre.sum[i], e), e.plus(t.centre.last[i].base.Neg())
	}
	t.floor = t.norm(r).Div(one.Sub(rate))

	// The next S is in the ellipsoid too, so no clip acts if all of it is within the limits.
	s := t.survey(m, t.radius.Add(t.floor))
	for i := range s {
		if m.players[i].mirror && !m.frame(&t.centre, i).inside(s[i].sums) {
			return nil
		}
	}
	// ‖A·z‖ is convex in the slopes, so the corners of their ranges are enough.
	for _, x := range []interval.Float{s[0].slope.Lower(), s[0].slope.Upper()} {
		for _, y := range []interval.Float{s[1].slope.Lower(), s[1].slope.Upper()} {
			if !t.contracts(m.jacobian([2]interval.Float{x, y}), rate) {
				return nil
			}
		}
	}
	return t
}

// contracts reports whether ρ²·L·Lᵀ − AᵀL·LᵀA is positive definite.
func (t *trap) contracts(a *matrix, rate interval.Float) bool {
	moved := a.transpose().mul(t.shape)
	before, after := t.shape.mul(t.shape.transpose()), moved.mul(moved.transpose())
	_, ok := tabulate(func(i, j int) interval.Float { return rate.Mul(rate).Mul(before[i][j]).Sub(after[i][j]) }).cholesky()
	return ok
}
