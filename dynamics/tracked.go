package dynamics

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// ball is a kind of number whose centre and radius can be taken apart and put together.
type ball[T any] interface {
	interval.Arithmetic[T]
	Split(scale int) (centre T, radius float64)
	Widen(radius float64, scale int) T
}

// trackedEngine plays two rules from exact centres, and carries the distance to the true state in an ellipsoid.
// Only round 1 starts from enclosures, whose width then counts as rounding.
//
// Each round is also played in duals, which give every error as a linear form in those that the ellipsoid holds.
// The rounding of the centres goes into the forms' doubt. Doubt grows as a plain interval does, so before it has
// grown much the ellipsoid takes it in, and the forms start afresh.
type trackedEngine[T ball[T]] struct {
	centres halves[T]
	players [2]*trackedPlayer[T]
	*forms
	// The coordinates of the state, and their errors.
	state   []*T
	errors  []*dual
	carried []*form // room for carry
	// Between splits the centres are enclosures, which carry their own rounding.
	unsplit, splitEvery int
}

// scalarSplits is the rounds between splits on a 2×2 game, where a split would be a tenth of a round. Enclosures
// grow by a bit or two in that time. On a larger game they can lose several bits a round, so every round splits.
const scalarSplits = 4

// halves is an engine whose rounds can be taken in two steps.
type halves[T any] interface {
	play() (x, y []T, err error)
	observe()
}

// trackedPlayer is one player of the run from the centres, and its twin in duals.
type trackedPlayer[T ball[T]] struct {
	centre *recursion[T]
	twin   recursion[dual]
	slopes argminSlopes[T]
	// What the recursion is given, for its update and for an adaptive step.
	loss, each  trackedLosses[T]
	moved       []*form // the errors of its strategy
	unforgotten []T     // the sum of mirror descent, just before it forgot

	// For reports.
	argmin             theory.Argmin[T]
	argument, strategy []T
}

// trackedLosses is a vector that is linear in the opponent's strategy.
type trackedLosses[T ball[T]] struct {
	centre []T
	slopes [][]interval.Float // by the probabilities in [trackedPlayer.moved]
	twin   []dual
}

// coordinates is the size of the state of a match between two rules.
func (m Match) coordinates() (n int) {
	rules, _ := m.Rules()
	for i, actions := range m.sizes() {
		if m.scalar() {
			actions = 1
		}
		n += 2 * actions // a sum and an argument for each
		if rules[i].Step.adaptive {
			n++
		}
	}
	return n
}

func newTrackedEngine[T ball[T]](m Match, matrix theory.Matrix[T], like T) *trackedEngine[T] {
	n := m.coordinates()
	e := &trackedEngine[T]{forms: newForms(newEllipsoid(n, -int(like.Prec()))), carried: make([]*form, n), splitEvery: 1}
	rules, _ := m.Rules()
	if m.scalar() {
		both := foldedSeats(m.Game, rules)
		centres := newScalarEngine(both, like)
		for i, p := range centres.players {
			first, second, difference := both[i].loss[0], both[i].loss[1], both[i].difference()
			e.players[i] = e.track(&p.recursion, rules[i].Regularizer, 2, like)
			e.players[i].loss = newTrackedLosses(p.e[:], [][]*big.Rat{difference[:]})
			e.players[i].each = newTrackedLosses(p.each[:], [][]*big.Rat{first[:], second[:]})
		}
		e.centres, e.splitEvery = centres, scalarSplits
	} else {
		centres := newSimplexEngine(m, matrix, like, ownLearners[T]{})
		for i, p := range centres.players {
			e.players[i] = e.track(&p.(*simplexPlayer[T]).recursion, rules[i].Regularizer, m.sizes()[i], like)
			e.players[i].loss = newTrackedLosses(centres.losses[i], lossRows(m, i))
			e.players[i].each = e.players[i].loss
		}
		e.centres = centres
	}
	return e
}

// track adds a player's recursion to the state.
func (e *trackedEngine[T]) track(centre *recursion[T], reg *theory.Regularizer, actions int, like T) *trackedPlayer[T] {
	p := &trackedPlayer[T]{
		centre: centre, slopes: newArgminSlopes(reg, actions, like, e.forms), moved: make([]*form, actions),
		argmin: theory.BindSimplex(reg, actions, like), argument: zeros(actions, like), strategy: make([]T, actions),
	}
	p.twin = twinOf(centre, func(v T) dual { return dual{v.Float(), e.exact} })
	if forget := centre.forget; forget != nil {
		centre.forget = func(sum []T) {
			p.unforgotten = append(p.unforgotten[:0], sum...)
			forget(sum)
		}
		p.twin.forget = func(sum []dual) { p.slopes.forget(p.unforgotten, sum) }
	}
	e.state = append(e.state, centre.state()...)
	e.errors = append(e.errors, p.twin.state()...)
	return p
}

// lossRows is a player's loss for each own and opposing action.
func lossRows(m Match, player int) [][]*big.Rat {
	rows := make([][]*big.Rat, m.sizes()[player])
	for own := range rows {
		for opposing := range m.sizes()[1-player] {
			var loss *big.Rat
			if player == X {
				loss = m.Game.Entry(own, opposing)
			} else {
				loss = new(big.Rat).Neg(m.Game.Entry(opposing, own))
			}
			rows[own] = append(rows[own], loss)
		}
	}
	return rows
}

// newTrackedLosses takes each loss against each of the opponent's actions. The errors of a strategy sum to 0, so
// the last one can be left out if its loss is taken from the others.
func newTrackedLosses[T ball[T]](centre []T, rows [][]*big.Rat) trackedLosses[T] {
	l := trackedLosses[T]{centre: centre, slopes: make([][]interval.Float, len(rows)), twin: make([]dual, len(rows))}
	for i, row := range rows {
		last := len(row) - 1
		for _, loss := range row[:last] {
			l.slopes[i] = append(l.slopes[i], interval.FloatOf(minus(loss, row[last])))
		}
	}
	return l
}

// against gives the losses as duals. Only an adaptive step needs their values.
func (l *trackedLosses[T]) against(pool *forms, opponent []*form, values bool) []dual {
	for i, slopes := range l.slopes {
		l.twin[i] = dual{undefined, pool.combine(slopes, opponent)}
		if values {
			l.twin[i].centre = l.centre[i].Float()
		}
	}
	return l.twin
}

var undefined = interval.Undefined()

func (e *trackedEngine[T]) advance(rounds int64) {
	for range rounds {
		e.step()
		e.unsplit++
		if e.unsplit == e.splitEvery {
			e.split()
		}
	}
}

// step plays a round from the centres, and in duals.
func (e *trackedEngine[T]) step() {
	e.nextRound()
	x, y, _ := e.centres.play() // a rule never fails
	for i, strategy := range [2][]T{x, y} {
		p := e.players[i]
		p.slopes.play(p.centre.u, p.twin.u, strategy, p.moved)
	}
	e.centres.observe()
	for i, p := range e.players {
		opponent := e.players[1-i].moved
		if p.twin.adaptive {
			p.twin.adapt(p.each.against(e.forms, opponent, true))
		}
		p.twin.update(p.loss.against(e.forms, opponent, p.twin.adaptive))
	}
}

// split makes each coordinate a point again, and adds the distance that it moves to the doubt of its error.
func (e *trackedEngine[T]) split() {
	// A larger state costs more to carry, and so may wait longer.
	patience := float64(len(e.state) * len(e.state))
	grown := false
	e.unsplit = 0
	for i, v := range e.state {
		var rounding float64
		*v, rounding = (*v).Split(e.scale)
		d := e.errors[i]
		if d.form == e.exact {
			d.form = d.times(flat)
		}
		d.doubt = (d.doubt + rounding) * slack // if two coordinates share a form, each gets both roundings
		grown = grown || !(d.bound() <= patience*e.radius[i])
	}
	for _, p := range e.players {
		if p.twin.adaptive {
			p.twin.squares.centre = p.centre.squares.Float()
			for i, sum := range p.centre.sum {
				p.twin.sum[i].centre = sum.Float()
			}
		}
	}
	if grown {
		e.restartForms()
	}
}

func (e *trackedEngine[T]) restartForms() {
	for i, d := range e.errors {
		e.carried[i] = d.form
	}
	e.carry(e.carried)
	for i, d := range e.errors {
		d.form = e.take()
		e.coordinate(i, d.form)
	}
}

// arguments encloses the true ones.
func (e *trackedEngine[T]) arguments() (u [2][]T) {
	for i, p := range e.players {
		for k, centre := range p.centre.u {
			p.argument[k] = centre.Widen(p.twin.u[k].bound(), e.scale)
		}
		u[i] = p.argument
	}
	return u
}

func (e *trackedEngine[T]) play() (x, y []T, err error) {
	for i, u := range e.arguments() {
		e.players[i].argmin(u, e.players[i].strategy, false)
	}
	return e.players[X].strategy, e.players[Y].strategy, nil
}
