package leap

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// section is where a leg starts. The state there is known tightly even when the round is not, so each leg counts its
// own rounds from 0.
type section struct {
	cells   []cell // the true trajectory is in one of them
	history history
	round   interval.Float
	exact   bool // the round is known, and the opening has it
	work    int  // the moves tried by all cells, with a share of those in earlier legs
}

// walk takes the trajectories of a section forward, until each has passed a gate or for ever. Its cells hold those
// that have not passed yet, and all of them make each move together.
type walk struct {
	*Run
	section // as it is now, but for the round, which is the leg's first
	pace

	goal   *Gate // or nil
	gate   *gate
	strict bool // the first round is not tested
	sketch bool // the gaps are not wanted

	clock interval.Float // the current round, from 0
	moves []move         // one for each cell
	count int            // of moves made
	trap  *trap          // once it is set, the cells are no longer used

	latestPassage *passage

	ended  section        // holds each trajectory that has passed, in the round in which it did
	length interval.Float // and the clock in that round
}

func (r *Run) newWalk(from section, goal *Gate, strict bool) *walk {
	w := &walk{Run: r, section: from, pace: newPace(r.tolerance), goal: goal, strict: strict}
	w.cells = slices.Clone(from.cells)
	for i := range w.cells {
		w.cells[i].peak = zero
	}
	if goal != nil {
		w.gate = &gate{goal.Player, r.precise[goal.Player].place(goal.Level), goal.Below}
		w.sketch = goal.SketchFrom != 0
	}
	if w.sketch {
		w.history = noHistory()
	}
	return w
}

// now encloses the number of the current round.
func (w *walk) now() interval.Float { return w.round.Add(w.clock) }

// next makes one move. It returns nil once every trajectory has passed the gate, or the rest never will.
func (w *walk) next(ctx context.Context) (*passage, error) {
	if w.trap != nil {
		if w.now().Lo > maxRound { // the clock would stop at the largest float
			return nil, w.outOfRange()
		}
		ramps, rounds := w.trap.next(w.model)
		p := w.begin(rounds)
		p.ramps = *ramps
		w.record(p)
		return p, nil
	}
	tested := w.gate != nil && (w.count > 0 || !w.strict)
	if tested {
		w.sift()
	}
	if len(w.cells) == 0 {
		return nil, nil
	}
	if err := w.hopeless(ctx); err != nil {
		return nil, err
	}
	w.mayLeap = !w.exact && !w.single && (tested || w.gate == nil)
	if w.mayLeap && w.settles() {
		if w.gate != nil {
			return nil, nil
		}
		return w.next(ctx)
	}
	if w.plan() == throughGate {
		p := w.commit(!w.sketch) // a sketch can end so wide that new coordinates would round its nearer end away
		w.end(w.cells[0])
		w.cells = nil
		return p, nil
	}
	return w.commit(!w.single), nil
}

// sift sets aside the trajectories that pass the gate in this round.
func (w *walk) sift() {
	p, waiting := w.gate.player, w.cells[:0]
	for _, c := range w.cells {
		passed := w.gate.passed(c.frame[p], w.argument(&c, p).hull())
		if passed == interval.Unknown && w.exact { // the round is known
			passed = w.opening.meets(int(w.now().Lo), *w.goal)
			w.exact = passed != interval.Unknown
		}
		switch passed {
		case interval.Yes:
			w.end(c)
		case interval.No:
			waiting = append(waiting, c)
		case interval.Unknown:
			c.tidy(p, w.flow, w.drift)
			u := w.argument(&c, p)
			w.end(c.where(u, w.gate.side(c.frame[p], true)))
			waiting = append(waiting, c.where(u, w.gate.side(c.frame[p], false)))
			w.stuck++
		}
	}
	w.cells = waiting
}

// end records that the trajectories of a cell may end the leg in this round.
func (w *walk) end(c cell) {
	if len(w.ended.cells) == 0 {
		w.length, w.ended.history = w.clock, w.history
	}
	w.length = w.length.Hull(w.clock)
	w.ended = section{cells: append(w.ended.cells, c), history: w.ended.history.hull(&w.history), round: w.round.Add(w.length), exact: w.exact}
}

// commit makes the moves that were planned, and tidies the cells for the next if it is told to.
func (w *walk) commit(tidy bool) *passage {
	w.learn()
	p := w.begin(w.moves[0].rounds)
	for k := range w.cells {
		c, mv := &w.cells[k], &w.moves[k]
		gap := flat(interval.Undefined())
		if !w.sketch {
			gap = w.gap(mv)
		}
		c.peak = c.peak.Max(gap.greatest(mv.rounds))
		if k == 0 && w.goal != nil && w.goal.Final {
			w.relax(gap.all.Hi < c.peak.Lo/2)
		}
		switch {
		case w.outline:
		case k == 0:
			w.ramps(&p.ramps, mv, c, &gap)
		default:
			var more ramps
			w.ramps(&more, mv, c, &gap)
			p.include(&more)
		}
		c.sum, c.last = mv.sum, mv.last
		w.chooseFrames(c)
		if tidy && c.hasSlack() {
			c.tidy(w.pivotFor(c), w.flow, w.drift)
		}
	}
	w.record(p)
	if w.keepsHistory() {
		w.recall()
	}
	w.exact = w.exact && w.now().Hi <= float64(w.opening.length)
	if w.exact && w.outdone(&w.cells[0]) {
		peak := w.cells[0].peak
		w.cells[0] = w.opening.cell(int(w.now().Lo))
		w.cells[0].peak = peak
	}
	return p
}

// begin makes the passage of the next rounds, without its ramps. An outline has no use for one, so it has one for all.
func (w *walk) begin(rounds interval.Float) *passage {
	if !w.outline || w.latestPassage == nil {
		w.latestPassage = &passage{before: w.history, clock: w.clock, sure: len(w.ended.cells) == 0}
	}
	w.latestPassage.rounds = rounds
	return w.latestPassage
}

func (w *walk) keepsHistory() bool { return !w.outline && !w.sketch }

// record passes the rounds of a passage.
func (w *walk) record(p *passage) {
	if w.keepsHistory() {
		w.history.add(&p.ramps, p.rounds)
	}
	w.clock = w.clock.Add(p.rounds)
	w.count++
}

// recall tightens the sum of a player's losses, which cancel. If it forgets nothing, that sum is S less its start.
func (w *walk) recall() {
	for i := range w.players {
		if p := &w.players[i]; p.remembers {
			sum := w.extent(func(c *cell) interval.Float { return c.sum[i].hull().Add(w.frame(c, i).origin) })
			total := &w.history.sums[LossX+Quantity(i)]
			*total = total.Clamp(sum.Sub(p.start))
		}
	}
}

// extent encloses a number over all the cells.
func (w *walk) extent(of func(*cell) interval.Float) interval.Float {
	all := of(&w.cells[0])
	for k := 1; k < len(w.cells); k++ {
		all = all.Hull(of(&w.cells[k]))
	}
	return all
}

// The limits of a walk.
const (
	maxRound = 1e300
	maxStuck = 8 * maxCells // how often a cell may straddle the gate, stall, or be too thick
	maxBlind = 128          // in how many rounds a cell may be far too wide
)

// hopeless says why there is no point in going on, if there is none.
func (w *walk) hopeless(ctx context.Context) error {
	now, c := w.now(), &w.cells[0]
	switch {
	case w.stuck > maxStuck || width(now) > now.Lo+64 || !c.sum[0].hull().Add(c.sum[1].hull()).Bounded():
		return fmt.Errorf("%w: %w after round %s", theory.ErrUndecided, dynamics.ErrTooWide, shortRound(now.Lo))
	case now.Lo > maxRound:
		return w.outOfRange()
	case w.work > w.budget:
		return fmt.Errorf("%w: leaps reached only round %s, as %s", theory.ErrUndecided, shortRound(now.Lo), w.whySpent())
	case w.count%16 == 0:
		return ctx.Err()
	}
	return nil
}

func (w *walk) outOfRange() error {
	return fmt.Errorf("%w: float64 cannot follow the iterates past round %s", theory.ErrUndecided, shortRound(w.now().Lo))
}

// whySpent blames a formula that leaves less than a tenth of the usual budget.
func (w *walk) whySpent() string {
	const dear = 120
	if max(w.players[0].regularizer.Cost(), w.players[1].regularizer.Cost()) > dear {
		return "each move is dear with so long a formula"
	}
	return "the iterates keep turning"
}

// shortRound rounds down to at most seven digits.
func shortRound(t float64) string {
	return interval.Point(math.Min(t, math.MaxFloat64)).Enclosure(7).Lo
}
