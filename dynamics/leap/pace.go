package leap

import (
	"math"
	"slices"

	"example.com/forgetful/interval"
)

// This file chooses the moves. Soundness rests on three parts of it: the check that no leap passes the gate; front, which
// gives a slide its premise that no trajectory has passed yet; and the lookAhead after a slide that fails.

// pace is what a walk remembers in order to choose.
type pace struct {
	mayLeap bool
	single  bool       // only one round is wanted, so it takes no leap, and nothing is gained by halving a cell
	allowed float64    // the relative error that a move may add, which is usually the run's tolerance
	stride  float64    // how many rounds the next leap should try
	growth  float64    // the most by which the stride may grow at once
	latest  float64    // the rounds in the last move
	flow    [2]float64 // the change in each S in this round
	drift   [2]float64 // the change in each e per round, in the last move
	scales  [2]float64 // against which an error in each S counts
	stuck   int
	nextTry int // the count of moves at which to look for a trap again
}

const (
	shortestLeap = 3   // a leap costs about as much as three steps
	longCell     = 4   // a cell this many rounds long is worth a slide
	maxCells     = 128 // that splitting may make
	slowGrowth   = 4
)

func newPace(tolerance float64) pace {
	return pace{allowed: tolerance, stride: shortestLeap, growth: slowGrowth, latest: 1, scales: [2]float64{1, 1}}
}

// relax allows more error, or the usual again.
func (w *walk) relax(relaxed bool) {
	const looser = 64
	w.allowed = w.tolerance
	if relaxed {
		w.allowed *= looser
	}
}

// outcome is where the planned moves end.
type outcome bool

const beforeGate, throughGate outcome = false, true

// plan fills in a move for each cell. It may first join or split cells.
func (w *walk) plan() outcome {
	w.lookAhead()
	if !w.mayLeap {
		w.planStep()
		return beforeGate
	}
	room := math.Inf(1)
	if w.gate != nil {
		distance, length := w.approach(w.gate)
		near := length > longCell && distance <= max(length, w.resolution*w.clock.Lo)
		if near || w.hasty() && distance <= maxRound {
			if w.planSlide(w.gate, distance+length) {
				return throughGate
			}
			w.lookAhead()
			if distance <= length && w.planSlide(w.front(w.gate.player), length) {
				return beforeGate
			}
			w.lookAhead()
		}
		room = 0.9 * distance
	}
	if !w.planLeap(room) {
		w.stride = min(1.2*w.stride, maxRound)
		w.planStep()
	}
	return beforeGate
}

// hasty reports whether a sketch is as far as it has to take care.
func (w *walk) hasty() bool {
	if !w.sketch {
		return false
	}
	o := &w.moves[0].outlook[w.goal.Player]
	x := o.reply.X.Add(within(o.slope.Mag() * width(o.bound))) // over all of the cell, with some to spare
	if w.goal.Below {
		return x.Hi < w.goal.SketchFrom
	}
	return x.Lo >= w.goal.SketchFrom
}

func (w *walk) lookAhead() {
	if len(w.cells) > 1 && w.needlesslySplit() || len(w.cells) > 2*maxCells {
		w.cells = []cell{w.joined()}
	}
	w.moves = slices.Grow(w.moves[:0], len(w.cells))[:len(w.cells)]
	for k := range w.cells {
		w.moves[k].outlook = w.look(&w.cells[k], noFence)
	}
	w.updateFlow(&w.cells[0].sum, func(i int) interval.Float { return w.moves[0].outlook[1-i].reply.loss })
}

// learn takes the flow and the scales from the move that the first cell is about to make.
func (w *walk) learn() {
	c, mv := &w.cells[0], &w.moves[0]
	w.updateFlow(&mv.sum, func(i int) interval.Float { return mv.last[i].base })
	w.scales = [2]float64{w.scale(mv, c, 0), w.scale(mv, c, 1)}
	// A cell that is far thicker than the tolerance explains will not get through the next turn.
	const tooThick, perResolution = 1.0 / 32, 32
	if w.thickness(c) > max(tooThick, perResolution*w.resolution) || w.stalled(c) {
		w.stuck++
	}
}

// stalled reports whether the last move was as nothing beside both the clock and the cell's own length.
func (w *walk) stalled(c *cell) bool {
	const nothing = 0x1p-40
	p := w.pivot()
	return w.latest < nothing*w.clock.Lo && w.latest*math.Abs(w.flow[p]) < nothing*width(c.sum[p].hull())
}

// updateFlow takes the sums and the losses of the first cell.
func (w *walk) updateFlow(sum *[2]form, loss func(player int) interval.Float) {
	for i := range w.flow {
		p, frame, s := &w.players[i], w.frame(&w.cells[0], i), sum[i].base.Center()
		w.flow[i] = loss(i).Center() - p.forgetting.Center()*(frame.origin.Center()+s)
		rounding := 0x1p-40 * math.Abs(s)
		if p.mirror && (w.flow[i] < 0 && s-rounding <= frame.lo.Hi || w.flow[i] > 0 && s+rounding >= frame.hi.Lo) {
			w.flow[i] = 0
		}
	}
}

// pivot is the player whose S moves the faster for its scale.
func (w *walk) pivot() int {
	if math.Abs(w.flow[1])*w.scales[0] > math.Abs(w.flow[0])*w.scales[1] || w.flow[0] == 0 {
		return 1
	}
	return 0
}

// pivotFor is the pivot, unless the cell is so thick that turning it along the flow would cost too much.
func (w *walk) pivotFor(c *cell) int {
	const costly, cheaper = 1.0 / 128, 8
	cost := func(p int) float64 {
		return math.Abs(w.flow[1-p]/w.flow[p]) * (math.Abs(c.sum[p].across) + c.sum[p].slack()) / w.scales[1-p]
	}
	p := w.pivot()
	if cost(p) > max(costly, cheaper*cost(1-p)) {
		return 1 - p
	}
	return p
}

// approach estimates the rounds until the first trajectory passes a gate, and the rounds from then until the last does.
func (w *walk) approach(g *gate) (distance, length float64) {
	p, speed := g.player, w.flow[g.player]
	ahead := w.extent(func(c *cell) interval.Float { return g.level[c.frame[p]].Sub(w.argument(c, p).hull()) })
	if !g.rising {
		ahead, speed = ahead.Neg(), -speed
	}
	if speed <= 0 {
		return math.Inf(1), 0
	}
	return max(ahead.Lo, 0) / speed, width(ahead) / speed
}

// planSlide joins the cells and slides them through a gate that all should pass in about that many rounds.
func (w *walk) planSlide(g *gate, rounds float64) bool {
	joined := w.joined()
	mv, n := &w.moves[0], math.Floor(1.5*rounds)+longCell
	w.work++
	if !w.slide(mv, &joined, g, n, w.trend(n)) || width(mv.survey[g.player].move) > least(mv.survey[g.player].move) {
		return false
	}
	// The opponent's S pays for the range of its increments, which is wide if F bends sharply just before the gate.
	q := 1 - g.player
	added := min(rounds*width(mv.survey[q].increment), width(mv.sum[q].hull()))
	costly := added > w.resolution*w.scales[q]/4+width(joined.sum[q].hull())/8
	if g == w.gate && costly && rounds > 8*longCell && !w.hasty() || g != w.gate && w.mayPass(mv, &joined) {
		return false
	}
	w.cells, w.nextTry = append(w.cells[:0], joined), max(w.nextTry, w.count+w.patience)
	return true
}

// mayPass reports whether a trajectory may pass the walk's gate within a move, or in the round after it.
func (w *walk) mayPass(mv *move, c *cell) bool {
	if w.gate == nil {
		return false
	}
	p := w.gate.player
	after := w.argument(&cell{sum: mv.sum, last: mv.last}, p).hull()
	return w.gate.passed(c.frame[p], mv.survey[p].u.Hull(after)) != interval.No
}

func (w *walk) trend(n float64) [2]float64 { return [2]float64{n * w.drift[0], n * w.drift[1]} }

// planLeap looks for the longest leap that keeps the error within tolerance. If the cell's own length is what keeps
// leaps short, it plans a slide to the cell's front.
func (w *walk) planLeap(room float64) bool {
	const limited, cellsPerLeap, maxGrowth = 0.3, 8, 1e12
	for {
		n := math.Floor(min(w.stride, room))
		if !(n >= shortestLeap) {
			return false
		}
		excess := w.tryLeap(n)
		if excess > limited && len(w.cells) == 1 && n >= cellsPerLeap*longCell/2 {
			front, long := w.front(w.pivot()), n/cellsPerLeap
			if w.pivotFor(&w.cells[0]) != w.pivot() { // a slide is as costly, so it waits until leaps get nowhere
				long = n * cellsPerLeap
			}
			if _, length := w.approach(front); length > max(longCell, long) {
				if w.planSlide(front, length) {
					return true
				}
				w.lookAhead()
				excess = w.tryLeap(n)
			}
		}
		// The error is of third order in n.
		factor := 0.85 / math.Cbrt(excess)
		if excess <= 1 {
			w.stride, w.latest = min(n*min(factor, w.growth), maxRound), n
			if factor < w.growth || n == math.Floor(room) {
				w.growth = math.Sqrt(slowGrowth)
			}
			w.growth = min(w.growth*w.growth, maxGrowth)
			for i := range w.drift {
				w.drift[i] = (w.moves[0].last[i].base.Center() - w.moves[0].survey[i].loss.base.Center()) / (n - 1)
			}
			return true
		}
		w.stride, w.growth = n*max(factor, 0.25), math.Sqrt(slowGrowth)
		if n > slowGrowth*w.latest { // the stride grew too fast
			w.stride = min(w.stride, math.Sqrt(n)*math.Sqrt(w.latest))
		}
	}
}

// tryLeap plans a leap for each cell, and returns the largest excess. That is infinite if a leap cannot be made.
func (w *walk) tryLeap(n float64) (excess float64) {
	for k := range w.cells {
		c, mv := &w.cells[k], &w.moves[k]
		w.work++
		ok := w.leap(mv, c, n, w.trend(n))
		if !ok || w.mayPass(mv, c) {
			return math.Inf(1)
		}
		if excess = max(excess, w.excess(mv, c, w.allowed), w.blur(mv, c)); !(excess <= 1) {
			break
		}
	}
	if math.IsNaN(excess) {
		return math.Inf(1)
	}
	return excess
}

// front is a gate just ahead of the cells, in one player's u.
func (w *walk) front(p int) *gate {
	c := w.joined()
	u, rising := w.argument(&c, p).hull(), w.flow[p] > 0
	level := interval.Point(u.Hi)
	if !rising {
		level = interval.Point(math.Nextafter(u.Lo, math.Inf(-1)))
	}
	g := &gate{player: p, rising: rising}
	for frame := range g.level {
		g.level[frame] = level.Add(w.frame(&c, p).origin.Sub(w.players[p].frames[frame].origin))
	}
	g.level[c.frame[p]] = level
	return g
}
