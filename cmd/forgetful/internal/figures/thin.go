package figures

import (
	"cmp"
	"math"
	"slices"

	"example.com/forgetful/interval"
)

// sample is one round: each player's probability of its first action, and the duality gap.
type sample struct {
	t         int64
	x, y, gap interval.Float
}

func inOrder(samples []sample) []sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.t, b.t) })
	return slices.CompactFunc(samples, func(a, b sample) bool { return a.t == b.t })
}

// trace is what is kept of a run. Its size has a bound that does not depend on the number of rounds.
type trace struct {
	gaps  extremes
	orbit orbit
}

func newTrace(rounds int64, logTime bool) *trace {
	return &trace{gaps: extremes{rounds: rounds, logTime: logTime}}
}

func (t *trace) add(s sample) {
	t.gaps.add(s)
	t.orbit.add(s)
}

// samples lists every round that either panel draws.
func (t *trace) samples() []sample {
	return inOrder(append(slices.Concat(t.orbit.strokes()...), t.gaps.samples()...))
}

// buckets is about the width of a panel in pixels.
const buckets = 400

// extremes splits the time axis evenly, and keeps the least and the greatest gap of each bucket, so no spike is lost.
type extremes struct {
	rounds  int64
	logTime bool

	bucket int
	kept   []sample // the first round, then the least and the greatest of each bucket
	last   sample
}

func (e *extremes) add(s sample) {
	position := float64(s.t) / float64(e.rounds)
	if e.logTime {
		position = math.Log(float64(s.t)) / math.Log1p(float64(e.rounds))
	}
	switch bucket, n := int(position*buckets), len(e.kept); {
	case n == 0:
		e.bucket, e.kept = bucket, []sample{s, s, s}
	case bucket != e.bucket:
		e.bucket, e.kept = bucket, append(e.kept, s, s)
	case s.gap.Hi < e.kept[n-2].gap.Hi:
		e.kept[n-2] = s
	case s.gap.Hi > e.kept[n-1].gap.Hi:
		e.kept[n-1] = s
	}
	e.last = s
}

func (e *extremes) samples() []sample { return inOrder(append(slices.Clone(e.kept), e.last)) }

const (
	grid      = 256  // cells along a side of the unit square, each about a pixel
	freeSteps = 4000 // steps that an orbit keeps before it begins to drop those that add no ink
)

// orbit thins by distance. Thinning by time would cut the corners, which a run turns in a few rounds.
type orbit struct {
	kept  [][]sample
	steps int
	inked [grid + 1][grid + 1]int // the steps kept that end in each cell
	// pen is the end of the latest step, and down says whether that step was kept.
	pen, last sample
	down      bool
}

func (o *orbit) add(s sample) {
	o.last = s
	if o.kept == nil {
		o.kept, o.pen, o.down = [][]sample{{s}}, s, true
	}
	if max(math.Abs(s.x.Lo-o.pen.x.Lo), math.Abs(s.y.Lo-o.pen.y.Lo)) < 1.0/grid {
		return
	}
	cell := func(p interval.Float) int { return max(0, min(int(p.Lo*grid), grid)) }
	inked := &o.inked[cell(s.x)][cell(s.y)]
	keep := o.steps < freeSteps || *inked < 2 // a single stroke leaves part of a cell blank
	if keep {
		if !o.down {
			o.kept = append(o.kept, []sample{o.pen})
		}
		stroke := &o.kept[len(o.kept)-1]
		*stroke, *inked = append(*stroke, s), *inked+1
		o.steps++
	}
	o.pen, o.down = s, keep
}

// strokes are the unbroken pieces of the orbit. The final one ends at the last round.
func (o *orbit) strokes() [][]sample {
	strokes := slices.Clone(o.kept)
	if n := len(strokes) - 1; o.down && o.last.t > o.pen.t {
		strokes[n] = append(slices.Clip(strokes[n]), o.last)
	} else if !o.down {
		strokes = append(strokes, []sample{o.pen, o.last})
	}
	return strokes
}
