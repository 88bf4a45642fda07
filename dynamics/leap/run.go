package leap

import (
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// DefaultTolerance encloses the iterates of the first lap of A_δ to about 1e-4.
const DefaultTolerance = 1e-6

// Run is a match, leaped at one effort. Its enclosures are sound at any effort. It is not safe for concurrent use.
type Run struct {
	*model
	effort
	match   dynamics.Match
	opening *opening
	first   section // of round 1
	finer   *Run
}

// effort sets how tight the enclosures are.
type effort struct {
	tolerance  float64 // the relative error that one block may add
	resolution float64 // the relative error to expect after many
	blurring   float64 // how loosely a block may place the strategies in its rounds
	outline    bool    // only the lengths and the peaks of legs are wanted
	patience   int     // how many moves to make before looking for a trap
	budget     int     // how many moves a walk may try
	mostCells  int     // no cell is split beyond this many
	level      int     // how many times it has been refined
}

// New prepares a run, or says why the match cannot be leaped. The tolerance is the relative error that one leap may
// add, and 0 means [DefaultTolerance].
func New(match dynamics.Match, tolerance float64) (*Run, error) {
	if err := Check(match); err != nil {
		return nil, err
	}
	if !(tolerance > 0) {
		tolerance = DefaultTolerance
	}
	return newRun(match, tolerance, 0), nil
}

// Outline is [New] for a caller that needs only the lengths and the peaks of legs, which it finds sooner. It has no
// blocks, so a question about a round is an error.
func Outline(match dynamics.Match, tolerance float64) (*Run, error) {
	r, err := New(match, tolerance)
	if err != nil {
		return nil, err
	}
	r.blurring, r.outline = outlineBlur*r.blurring, true
	return r, nil
}

// outlineBlur is how much more loosely an outline places the strategies within a block. No later round depends on that.
const outlineBlur = 16

// openings are the rounds taken at high precision, by the level of refinement.
var openings = [...]int{1, 32, 192, 1152, 6912}

// budgetFor is the number of moves that take a few seconds. A move costs about as much as four operations of a
// regularizer's formula, and then those that the formula has. A built-in one has eight, and gets a million moves.
func budgetFor(m *model) int {
	const operations, perMove = 12_000_000, 4
	x, y := m.players[0].regularizer, m.players[1].regularizer
	cost := x.Cost()
	if y != x {
		cost = (cost + y.Cost()) / 2
	}
	return operations / (perMove + cost)
}

func newRun(match dynamics.Match, tolerance float64, level int) *Run {
	// Where leaps are only of second order, the error over many blocks is about the ⅔ power of that over one.
	root := math.Cbrt(tolerance)
	m := newModel(match, openings[level]-1)
	r := &Run{model: m, match: match, opening: newOpening(m, openings[level])}
	r.effort = effort{tolerance: tolerance, resolution: root * root / 4, budget: budgetFor(m), level: level}
	r.patience = 64 + int(min(2/root, float64(r.budget/16)))
	r.blurring = 4 * r.resolution
	r.mostCells = min(maxCells/2<<level, maxCells)
	noGap := interval.Float{Lo: math.MaxFloat64, Hi: math.Inf(1)}
	r.first = section{cells: []cell{r.opening.cell(1)}, history: history{best: noGap}, round: one, exact: true}
	return r
}

// Finer returns the same match at more effort, or nil after four refinements.
func (r *Run) Finer() *Run {
	const gain = 32 // which narrows enclosures about tenfold
	if r.finer == nil && r.level+1 < len(openings) {
		r.finer = newRun(r.match, r.tolerance/gain, r.level+1)
		r.finer.blurring, r.finer.outline = r.blurring*r.finer.resolution/r.resolution, r.outline
	}
	return r.finer
}

// Refine calls try with this run and then with finer ones, for as long as its error wraps [dynamics.ErrTooWide], and
// returns the last error.
func (r *Run) Refine(try func(*Run) error) error {
	for {
		err := try(r)
		if !errors.Is(err, dynamics.ErrTooWide) || r.Finer() == nil {
			return err
		}
		r = r.Finer()
	}
}

// Leg is the rounds from one event until the next.
type Leg struct {
	run      *Run
	previous *Leg
	gate     Gate
	start    interval.Float
	length   interval.Float // undefined if it does not end
	peak     interval.Float
	end      section
	passages []*passage // nil if there were too many to keep
}

// maxKept is how many passages a leg keeps, which is some 3 MB. A longer leg is walked again when it is asked for.
const maxKept = 4096

// Leg walks to the first round that meets the gate's condition: from round 1 on if previous is nil, and otherwise
// strictly after the end of previous. Where it cannot, its error wraps [theory.ErrUndecided].
//
// The leg does not end if it is shown that no round meets the condition, up to the horizon, which may be infinite.
func (r *Run) Leg(ctx context.Context, previous *Leg, gate Gate, horizon float64) (*Leg, error) {
	switch {
	case gate.Player != dynamics.X && gate.Player != dynamics.Y || gate.Level == nil || gate.Level.Sign() <= 0 || gate.Level.Num().Cmp(gate.Level.Denom()) >= 0:
		return nil, errors.New("a gate needs a player, and a level strictly between 0 and 1")
	case previous != nil && (previous.run != r || !previous.Ends()):
		return nil, errors.New("a leg can follow only one of the same run that ends")
	}
	w := r.walkAfter(previous, &gate)
	leg := &Leg{run: r, previous: previous, gate: gate, start: w.round, length: interval.Undefined()}
	for !(w.now().Lo > horizon && len(w.ended.cells) == 0) {
		p, err := w.next(ctx)
		if err != nil {
			return nil, err
		}
		if p == nil {
			break
		}
		if w.count > maxKept || r.outline {
			leg.passages = nil
			continue
		}
		leg.passages = append(leg.passages, p)
	}
	switch {
	case len(w.cells) == 0:
		w.cells, leg.end, leg.length = w.ended.cells, w.ended, w.length
		leg.end.work = w.work - w.work/4 // so the budget is for a few legs in a row, and does not limit their number
	case len(w.ended.cells) > 0:
		return nil, fmt.Errorf("%w: %w to tell whether the iterates pass a level after round %s", theory.ErrUndecided, dynamics.ErrTooWide, shortRound(w.ended.round.Lo))
	}
	leg.peak = w.extent(func(c *cell) interval.Float { return c.peak })
	if !leg.Ends() && w.now().Lo > horizon && leg.peak.Defined() { // the horizon stopped the walk, and the leg goes on
		leg.peak.Hi = math.Inf(1)
	}
	return leg, nil
}

// walkAfter starts at the end of a leg, or at round 1.
func (r *Run) walkAfter(previous *Leg, gate *Gate) *walk {
	if previous == nil {
		return r.newWalk(r.first, gate, false)
	}
	return r.newWalk(previous.end, gate, true)
}

// Ends reports whether some round meets the leg's condition.
func (l *Leg) Ends() bool { return l.Length().Defined() }

// Length is End − Start. It is undefined if the leg does not end.
func (l *Leg) Length() interval.Float {
	if l == nil || l.run == nil {
		return interval.Undefined()
	}
	return l.length
}

// Peak encloses the largest gap from Start to the round before End, or 0 if there is no such round. If the leg never
// ends, it is the supremum over all later rounds. If it was followed only to a horizon, it is unbounded above.
func (l *Leg) Peak() interval.Float {
	if l == nil || l.run == nil {
		return interval.Undefined()
	}
	return l.peak
}
