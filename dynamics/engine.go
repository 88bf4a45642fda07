package dynamics

import (
	"errors"
	"fmt"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// engine is a match in progress, in one kind of number. The slices that it returns last until its next call.
type engine[T any] interface {
	advance(rounds int64)
	// play gives the strategies of the current round, unless a learner has failed to play one so far.
	play() (x, y []T, err error)
	// arguments gives the vector u behind each strategy, or nil for a learner that is not a Rule.
	arguments() [2][]T
}

// plainEngine is the engine that makes no attempt to limit the growth of enclosures. Two rules need no own.
func plainEngine[T interval.Arithmetic[T]](m Match, matrix theory.Matrix[T], like T, own ownLearners[T]) engine[T] {
	if m.scalar() {
		rules, _ := m.Rules()
		return newScalarEngine(foldedSeats(m.Game, rules), like)
	}
	return newSimplexEngine(m, matrix, like, own)
}

// simplexEngine plays any learners on any game.
type simplexEngine[T interval.Arithmetic[T]] struct {
	matrix     theory.Matrix[T]
	players    [2]Player[T]
	checks     [2]func(strategy []T) error // nil for a rule
	round      int64
	played     bool // in this round
	strategies [2][]T
	losses     [2][]T
	err        error
}

func newSimplexEngine[T interval.Arithmetic[T]](m Match, matrix theory.Matrix[T], like T, own ownLearners[T]) *simplexEngine[T] {
	e := &simplexEngine[T]{matrix: matrix, round: 1}
	for i, learner := range m.learners() {
		actions := m.sizes()[i]
		e.losses[i] = make([]T, actions)
		if rule, ok := asRule(learner); ok {
			e.players[i] = newSimplexPlayer(rule, actions, like)
			continue
		}
		e.players[i], e.checks[i] = own.start(learner, actions), own.check
		if e.players[i] == nil {
			e.err = playerError(i, errors.New("the learner did not start"))
		}
	}
	return e
}

func (e *simplexEngine[T]) play() (x, y []T, err error) {
	for i := 0; i < 2 && !e.played && e.err == nil; i++ {
		e.strategies[i] = e.players[i].Play()
		if err := e.check(i); err != nil {
			e.err = playerError(i, fmt.Errorf("round %d has no strategy: %w", e.round, err))
		}
	}
	e.played = true
	return e.strategies[X], e.strategies[Y], e.err
}

func (e *simplexEngine[T]) check(player int) error {
	strategy, actions := e.strategies[player], len(e.losses[player])
	switch {
	case e.checks[player] == nil:
		return nil
	case len(strategy) != actions:
		return fmt.Errorf("it has %d probabilities for %d actions", len(strategy), actions)
	}
	return e.checks[player](strategy)
}

func (e *simplexEngine[T]) advance(rounds int64) {
	for range rounds {
		if _, _, err := e.play(); err != nil {
			return // the next play reports it
		}
		e.observe()
	}
}

// observe ends a round that has been played.
func (e *simplexEngine[T]) observe() {
	e.matrix.Losses(e.strategies[X], e.strategies[Y], e.losses[X], e.losses[Y])
	e.players[X].Observe(e.losses[X])
	e.players[Y].Observe(e.losses[Y])
	e.round++
	e.played = false
}

func (e *simplexEngine[T]) arguments() (u [2][]T) {
	for i, player := range e.players {
		if p, ok := player.(*simplexPlayer[T]); ok {
			u[i] = p.u
		}
	}
	return u
}

// scalarEngine plays two rules on a 2×2 game.
type scalarEngine[T interval.Arithmetic[T]] struct {
	players    [2]*scalarPlayer[T]
	strategies [2][2]T
	zero, one  T
}

func newScalarEngine[T interval.Arithmetic[T]](s [2]seat, like T) *scalarEngine[T] {
	return &scalarEngine[T]{
		players: [2]*scalarPlayer[T]{newScalarPlayer(s[X], like), newScalarPlayer(s[Y], like)},
		zero:    like.FromFloat(0), one: like.FromFloat(1),
	}
}

func (e *scalarEngine[T]) advance(rounds int64) {
	p, q := e.players[X], e.players[Y]
	for range rounds { // this is choose and observe, whose two calls would be a tenth of a round in float64
		p.rare.p, p.rare.action = p.f(p.u[0])
		q.rare.p, q.rare.action = q.f(q.u[0])
		p.observe(&q.rare)
		q.observe(&p.rare)
	}
}

func (e *scalarEngine[T]) arguments() [2][]T {
	return [2][]T{{e.players[0].u[0], e.zero}, {e.players[1].u[0], e.zero}}
}

func (e *scalarEngine[T]) play() (x, y []T, err error) {
	e.choose()
	for i, p := range e.players {
		p.rare.fill(e.strategies[i][:], e.one)
	}
	return e.strategies[X][:], e.strategies[Y][:], nil
}

func (e *scalarEngine[T]) choose() {
	p, q := e.players[X], e.players[Y]
	p.rare.p, p.rare.action = p.f(p.u[0])
	q.rare.p, q.rare.action = q.f(q.u[0])
}

// observe ends a round that has been played.
func (e *scalarEngine[T]) observe() {
	p, q := e.players[X], e.players[Y]
	p.observe(&q.rare)
	q.observe(&p.rare)
}
