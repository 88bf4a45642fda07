package dynamics

import (
	"math/big"

	"example.com/forgetful/interval"
)

// errorRun is the half of a [trackedEngine] that plays each round again in duals, which give every error as a linear
// form in those that the ellipsoid holds.
//
// The rounding of the centres goes into the forms' doubt. Doubt grows as a plain interval does, so before it has
// grown much the ellipsoid takes it in, and the forms start afresh.
type errorRun[T ball[T]] struct {
	*forms
	players  [2]*errorPlayer[T]
	state    []*dual // the error of each coordinate
	adaptive bool    // if a step is, the duals need their values
	carried  []*form // room for carry
	tape     tape[T]
	pair     []T // room for a strategy, if the tape gives it as a [mix]
	one      T
}

// errorPlayer is the twin in duals of a player from the centres.
type errorPlayer[T ball[T]] struct {
	recursion[dual]
	slopes      argminSlopes[T]
	loss, each  lossErrors[T]
	moved       []*form // the errors of its strategy
	unforgotten []T     // the sum of mirror descent, just before it forgot
}

func newErrorRun[T ball[T]](m Match, centres *centreRun[T], like T) *errorRun[T] {
	n := len(centres.state)
	e := &errorRun[T]{forms: newForms(newEllipsoid(n, -int(like.Prec()))), carried: make([]*form, n), one: like.FromFloat(1)}
	if m.scalar() {
		e.pair = make([]T, 2)
	}
	rules, _ := m.Rules()
	for i, centre := range centres.players {
		actions := m.sizes()[i]
		loss, each := lossRows(m, i)
		p := &errorPlayer[T]{
			recursion: twinOf(centre.recursion, func(v T) dual { return dual{v.Float(), e.exact} }),
			slopes:    newArgminSlopes(rules[i].Regularizer, actions, like, e.forms),
			loss:      newLossErrors[T](loss), each: newLossErrors[T](each),
			moved: make([]*form, actions),
		}
		if centre.forget != nil {
			p.forget = func(sum []dual) { p.slopes.forget(p.unforgotten, sum) }
		}
		e.players[i], e.state, e.adaptive = p, append(e.state, p.state()...), e.adaptive || p.adaptive
	}
	return e
}

func (e *errorRun[T]) step() {
	e.nextRound()
	for _, p := range e.players {
		u := e.tape.take(len(p.u))
		p.slopes.play(u, p.u, e.takeStrategy(len(p.moved)), p.moved)
	}
	for _, p := range e.players {
		if p.forget != nil {
			p.unforgotten = e.tape.take(len(p.sum))
		}
	}
	for i, p := range e.players {
		opponent := e.players[1-i].moved
		if p.adaptive {
			p.each.setValues(&e.tape)
			p.loss.setValues(&e.tape)
			p.adapt(p.each.against(e.forms, opponent))
		}
		p.update(p.loss.against(e.forms, opponent))
	}
}

func (e *errorRun[T]) takeStrategy(actions int) []T {
	if e.pair == nil {
		return e.tape.take(actions)
	}
	rare := mix[T]{e.tape.take(1)[0], e.tape.actions.take(1)[0]}
	rare.fill(e.pair, e.one)
	return e.pair
}

// split adds the distance that each coordinate has moved to the doubt of its error.
func (e *errorRun[T]) split() {
	// A larger state costs more to carry, and so may wait longer.
	patience := float64(len(e.state) * len(e.state))
	grown := false
	for i, v := range e.tape.take(len(e.state)) {
		centre, rounding := v.Split(e.scale)
		d := e.state[i]
		if d.form == e.exact {
			d.form = d.times(flat)
		}
		if e.adaptive {
			d.centre = centre.Float()
		}
		d.doubt = (d.doubt + rounding) * slack // if two coordinates share a form, each gets both roundings
		grown = grown || !(d.bound() <= patience*e.radius[i])
	}
	if grown {
		e.restartForms()
	}
}

func (e *errorRun[T]) restartForms() {
	for i, d := range e.state {
		e.carried[i] = d.form
	}
	e.carry(e.carried)
	for i, d := range e.state {
		d.form = e.take()
		e.coordinate(i, d.form)
	}
}

// lossErrors is a vector that is linear in the opponent's strategy.
type lossErrors[T ball[T]] struct {
	slopes [][]interval.Float // by the probabilities in [errorPlayer.moved]
	duals  []dual
}

// lossRows is what a player's recursion is given against each opposing action: for its update, and for an adaptive step.
func lossRows(m Match, player int) (loss, each [][]*big.Rat) {
	if m.scalar() {
		rules, _ := m.Rules()
		s := foldedSeats(m.Game, rules)[player]
		difference := s.difference()
		return [][]*big.Rat{difference[:]}, [][]*big.Rat{s.loss[0][:], s.loss[1][:]}
	}
	rows := make([][]*big.Rat, m.sizes()[player])
	for own := range rows {
		for opposing := range m.sizes()[1-player] {
			if player == X {
				rows[own] = append(rows[own], m.Game.Entry(own, opposing))
			} else {
				rows[own] = append(rows[own], new(big.Rat).Neg(m.Game.Entry(opposing, own)))
			}
		}
	}
	return rows, rows
}

// newLossErrors takes each loss against each of the opponent's actions. The errors of a strategy sum to 0, so
// the last one can be left out if its loss is taken from the others.
func newLossErrors[T ball[T]](rows [][]*big.Rat) lossErrors[T] {
	l := lossErrors[T]{slopes: make([][]interval.Float, len(rows)), duals: make([]dual, len(rows))}
	for i, row := range rows {
		last := len(row) - 1
		for _, loss := range row[:last] {
			l.slopes[i] = append(l.slopes[i], interval.FloatOf(minus(loss, row[last])))
		}
		l.duals[i].centre = interval.Undefined()
	}
	return l
}

// setValues reads the losses at the centres. Only an adaptive step needs them.
func (l *lossErrors[T]) setValues(t *tape[T]) {
	for i, v := range t.take(len(l.duals)) {
		l.duals[i].centre = v.Float()
	}
}

// against gives the losses as duals.
func (l *lossErrors[T]) against(pool *forms, opponent []*form) []dual {
	for i, slopes := range l.slopes {
		l.duals[i].form = pool.combine(slopes, opponent)
	}
	return l.duals
}
