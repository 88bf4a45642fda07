package dynamics

import (
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// engine is a match in progress, in one kind of number. The slices that it returns last until its next call.
type engine[T any] interface {
	advance(rounds int64)
	// play gives the strategies of the current round.
	play() (x, y []T)
	// arguments gives the vector u behind each strategy, or nil for a learner that is not a Rule.
	arguments() [2][]T
}

// simplexEngine plays any learners on any game.
type simplexEngine[T interval.Arithmetic[T]] struct {
	matrix  theory.Matrix[T]
	players [2]Player[T]
	x, y    []T // nil until played in this round
	lx, ly  []T
}

func newSimplexEngine[T interval.Arithmetic[T]](m Match, matrix theory.Matrix[T], like T) *simplexEngine[T] {
	sizes := m.sizes()
	e := &simplexEngine[T]{matrix: matrix, lx: make([]T, sizes[0]), ly: make([]T, sizes[1])}
	for i, learner := range m.learners() {
		if rule, ok := learner.(Rule); ok {
			e.players[i] = newSimplexPlayer(rule, sizes[i], like)
		} else { // other learners are only ever run with T = Real
			e.players[i] = any(learner.Start(sizes[i], any(like).(interval.Real))).(Player[T])
		}
	}
	return e
}

func (e *simplexEngine[T]) play() (x, y []T) {
	if e.x == nil {
		e.x, e.y = e.players[0].Play(), e.players[1].Play()
	}
	return e.x, e.y
}

func (e *simplexEngine[T]) advance(rounds int64) {
	for range rounds {
		x, y := e.play()
		if len(x) != len(e.lx) || len(y) != len(e.ly) {
			return // the run reports it
		}
		e.matrix.Losses(x, y, e.lx, e.ly)
		e.players[0].Observe(e.lx)
		e.players[1].Observe(e.ly)
		e.x = nil
	}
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
	players [2]*scalarPlayer[T]
	zero    T
}

func newScalarEngine[T interval.Arithmetic[T]](s [2]seat, like T) *scalarEngine[T] {
	return &scalarEngine[T]{[2]*scalarPlayer[T]{newScalarPlayer(s[X], like), newScalarPlayer(s[Y], like)}, like.FromFloat(0)}
}

// step plays one round, and returns its strategies.
func (e *scalarEngine[T]) step() (x, y theory.Strategy[T]) {
	p, q := e.players[0], e.players[1]
	x, y = p.f(p.u[0]), q.f(q.u[0])
	p.observe(y)
	q.observe(x)
	return x, y
}

func (e *scalarEngine[T]) advance(rounds int64) {
	for range rounds {
		e.step()
	}
}

func (e *scalarEngine[T]) arguments() [2][]T {
	return [2][]T{{e.players[0].u[0], e.zero}, {e.players[1].u[0], e.zero}}
}

func (e *scalarEngine[T]) play() (x, y []T) { return e.respond(e.players[0].u[0], e.players[1].u[0]) }

func (e *scalarEngine[T]) respond(ux, uy T) (x, y []T) {
	p, q := e.players[0].f(ux), e.players[1].f(uy)
	both := []T{p.X, p.Z, q.X, q.Z}
	return both[:2:2], both[2:]
}
