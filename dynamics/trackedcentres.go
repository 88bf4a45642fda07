package dynamics

import (
	"slices"

	"example.com/forgetful/theory"
)

// centreRun is the half of a [trackedEngine] that plays from the centres. It puts on its tape all that the slopes of a
// round depend on.
type centreRun[T ball[T]] struct {
	engine  halves[T]
	players [2]centrePlayer[T]
	state   []*T // the coordinates
	tape    tape[T]
}

// halves is an engine whose rounds can be taken in two steps. The first puts down each player's argument and strategy.
type halves[T any] interface {
	playOn(t *tape[T])
	observe()
}

func (e *simplexEngine[T]) playOn(t *tape[T]) {
	_, _, _ = e.play() // a rule never fails
	for i, u := range e.arguments() {
		t.put(u...)
		t.put(e.strategies[i]...)
	}
}

// playOn gives each strategy as a [mix].
func (e *scalarEngine[T]) playOn(t *tape[T]) {
	e.choose()
	for _, p := range e.players {
		t.values = append(t.values, p.u[0], p.rare.p)
		t.actions.values = append(t.actions.values, p.rare.action)
	}
}

type centrePlayer[T ball[T]] struct {
	*recursion[T]
	// Where the engine leaves what the recursion was given, for its update and for an adaptive step.
	loss, each []T
}

func newCentreRun[T ball[T]](m Match, matrix theory.Matrix[T], like T) *centreRun[T] {
	c := new(centreRun[T])
	if m.scalar() {
		rules, _ := m.Rules()
		engine := newScalarEngine(foldedSeats(m.Game, rules), like)
		for i, p := range engine.players {
			c.players[i] = centrePlayer[T]{&p.recursion, p.e[:], p.each[:]}
		}
		c.engine = engine
	} else {
		engine := newSimplexEngine(m, matrix, like, ownLearners[T]{})
		for i, p := range engine.players {
			c.players[i] = centrePlayer[T]{&p.(*simplexPlayer[T]).recursion, engine.losses[i], engine.losses[i]}
		}
		c.engine = engine
	}
	for _, p := range c.players {
		if forget := p.forget; forget != nil {
			p.forget = func(sum []T) {
				c.tape.put(sum...)
				forget(sum)
			}
		}
	}
	c.state = slices.Concat(c.players[X].state(), c.players[Y].state())
	return c
}

// step puts down each player's argument and strategy, then each sum that is about to be forgotten, and then the losses
// of each adaptive step.
func (c *centreRun[T]) step() {
	c.engine.playOn(&c.tape)
	c.engine.observe()
	for i := range c.players {
		if p := &c.players[i]; p.adaptive {
			c.tape.put(p.each...)
			c.tape.put(p.loss...)
		}
	}
}

// split puts down each coordinate, and makes it a point again.
func (c *centreRun[T]) split() {
	for _, v := range c.state {
		c.tape.put(*v)
		*v, _ = (*v).Split(0)
	}
}
