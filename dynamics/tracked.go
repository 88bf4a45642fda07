package dynamics

import (
	"sync"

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
// The centres do not depend on their errors. So they run ahead and leave a tape, which the errors follow on another core.
type trackedEngine[T ball[T]] struct {
	centres *centreRun[T]
	errors  *errorRun[T]
	// Between splits the centres are enclosures, which carry their own rounding.
	unsplit, splitEvery int64
	batch               int64 // rounds to a tape
	spare               chan tape[T]

	// For reports.
	argmin             [2]theory.Argmin[T]
	argument, strategy [2][]T
}

const (
	// scalarSplits is the rounds between splits on a 2×2 game, where a split would be a tenth of a round. Enclosures
	// grow by a bit or two in that time. On a larger game they can lose several bits a round, so every round splits.
	scalarSplits = 4
	// batchCoordinates makes a tape last long enough to be worth waking a core for, and keeps it in the cache.
	batchCoordinates = 1024
	// tapes lets the centres run far enough ahead not to wait while that core wakes.
	tapes = 4
)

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
	centres := newCentreRun(m, matrix, like)
	e := &trackedEngine[T]{
		centres: centres, errors: newErrorRun(m, centres, like),
		splitEvery: 1, batch: int64(batchCoordinates / m.coordinates()), spare: make(chan tape[T], tapes),
	}
	for range tapes {
		e.spare <- tape[T]{}
	}
	if m.scalar() {
		e.splitEvery = scalarSplits
	}
	rules, _ := m.Rules()
	for i, actions := range m.sizes() {
		e.argmin[i] = theory.BindSimplex(rules[i].Regularizer, actions, like)
		e.argument[i], e.strategy[i] = zeros(actions, like), make([]T, actions)
	}
	return e
}

func (e *trackedEngine[T]) advance(rounds int64) {
	if rounds <= e.batch {
		e.follow(e.lead(rounds))
		return
	}
	written := make(chan tape[T], tapes)
	var following sync.WaitGroup
	following.Go(func() {
		for t := range written {
			e.follow(t)
		}
	})
	for ; rounds > 0; rounds -= e.batch {
		written <- e.lead(min(rounds, e.batch))
	}
	close(written)
	following.Wait()
}

// lead plays from the centres, and hands their tape over in the next spare one to come free. A copy in bulk is quicker than
// writing, a value at a time, to memory that the other core has cached.
func (e *trackedEngine[T]) lead(rounds int64) tape[T] {
	own := &e.centres.tape
	own.rewind(rounds, e.unsplit)
	e.unsplit = takeRounds(e.centres, rounds, e.unsplit, e.splitEvery)
	t := <-e.spare
	t.rewind(own.rounds, own.unsplit)
	t.put(own.values...)
	t.actions.put(own.actions.values...)
	return t
}

// follow takes the errors through the rounds of a tape.
func (e *trackedEngine[T]) follow(t tape[T]) {
	e.errors.tape = t
	takeRounds(e.errors, t.rounds, t.unsplit, e.splitEvery)
	e.spare <- t
}

// trackedRun is either of the two runs. Each call of the errors reads what the same call of the centres wrote.
type trackedRun interface {
	step()
	split()
}

// takeRounds starts that many rounds after a split, and returns how many it ends after one.
func takeRounds(run trackedRun, rounds, unsplit, splitEvery int64) int64 {
	for range rounds {
		run.step()
		if unsplit++; unsplit == splitEvery {
			run.split()
			unsplit = 0
		}
	}
	return unsplit
}

// queue is written in full, and then read in full.
type queue[T any] struct {
	values []T
	read   int
}

func (q *queue[T]) put(values ...T) { q.values = append(q.values, values...) }

func (q *queue[T]) take(n int) []T {
	q.read += n
	return q.values[q.read-n : q.read]
}

// emptied has the same room.
func (q *queue[T]) emptied() queue[T] { return queue[T]{values: q.values[:0]} }

// tape is what some rounds from the centres leave for the errors.
type tape[T any] struct {
	queue[T]
	actions         queue[int] // of each [mix]
	rounds, unsplit int64      // as for [takeRounds]
}

// rewind empties the tape for those rounds.
func (t *tape[T]) rewind(rounds, unsplit int64) {
	*t = tape[T]{t.emptied(), t.actions.emptied(), rounds, unsplit}
}

// arguments encloses the true ones.
func (e *trackedEngine[T]) arguments() [2][]T {
	for i, p := range e.centres.players {
		for k, centre := range p.u {
			e.argument[i][k] = centre.Widen(e.errors.players[i].u[k].bound(), e.errors.scale)
		}
	}
	return e.argument
}

func (e *trackedEngine[T]) play() (x, y []T, err error) {
	for i, u := range e.arguments() {
		e.argmin[i](u, e.strategy[i], false)
	}
	return e.strategy[X], e.strategy[Y], nil
}
