package leap

import (
	"math"
	"slices"
)

// This file chooses when to split cells for a turn, and when to join them. Soundness needs only that the
// two parts from halve cover the cell.

// planStep plans one round for each cell. It halves those that are too long for F to be nearly linear on them.
func (w *walk) planStep() {
	const farOver, wideSpread = 8, 0.25
	w.latest = 1
	blind := false
	for k := 0; k < len(w.cells); {
		c, mv := &w.cells[k], &w.moves[k]
		w.work++
		w.step(mv, c)
		tolerance := w.stepTolerance(mv, c)
		excess := w.excess(mv, c, tolerance)
		if excess > 1 && len(w.cells) < w.mostCells && !w.exact && !w.single && w.halve(k, tolerance) {
			continue
		}
		spread := max(width(mv.survey[0].reply.X), width(mv.survey[1].reply.X))
		blind = blind || excess > farOver && len(w.cells) >= w.mostCells || !(spread < wideSpread)
		k++
	}
	if blind {
		w.stuck += maxStuck / maxBlind
	}
	for i := range w.drift {
		w.drift[i] = w.moves[0].survey[i].kick.Center()
	}
}

// stepTolerance is looser than a leap's, since halving a cell doubles the cost of a whole turn. Over the few hundred
// rounds of a turn, it lets the steps add a part of the thickness that the cell already has.
//
// A kink is looser still. It lasts one round, and where a cell meets it matters more than any such error.
func (w *walk) stepTolerance(mv *move, c *cell) float64 {
	const looser, finest, roundsToDouble = 8, 0x1p-40, 640
	const atKink, kinksToDouble = 0x1p-17, 16
	if w.kinked(mv, c) {
		return max(looser*w.allowed, atKink) + w.thickness(c)/kinksToDouble
	}
	return max(looser*w.allowed, finest) + w.thickness(c)/roundsToDouble
}

// kinked reports whether a move may meet a point at which F stops at 0 or 1.
func (m *model) kinked(mv *move, c *cell) bool {
	meets := func(i int) bool { return mv.survey[i].slope.Lo < 0 && !m.frame(c, i).inside(mv.survey[i].u) }
	return meets(0) || meets(1)
}

// thickness is how far a cell reaches across the flow, for its scale.
func (w *walk) thickness(c *cell) float64 {
	return max(ratio(math.Abs(c.sum[0].across), w.scales[0]), ratio(math.Abs(c.sum[1].across), w.scales[1]))
}

// halve splits a cell, unless that cannot help.
//
// A turn shears a cell, and so makes it several times longer than it is thick. Only what is longer than that can be
// cured by a cut across its length.
func (w *walk) halve(k int, tolerance float64) bool {
	const shear = 8
	linear := func(own *course) bool { return width(own.slope) <= 0x1p-40*own.slope.Mag() }
	if s := &w.moves[k].survey; linear(&s[0]) && linear(&s[1]) {
		return false
	}
	c, p := w.cells[k], w.pivot()
	c.tidy(p, w.flow, w.drift)
	length, thickness := ratio(math.Abs(c.sum[p].along), w.scales[p]), ratio(math.Abs(c.sum[1-p].across), w.scales[1-p])
	if max(length, thickness) < tolerance {
		return false
	}
	lengthwise := length < shear*thickness && !w.kinked(&w.moves[k], &w.cells[k]) || length < thickness/shear
	if lengthwise {
		c.transpose()
	}
	halves := [2]cell{c.part(unit.Neg()), c.part(unit)}
	if lengthwise {
		halves[0].transpose()
		halves[1].transpose()
	}
	w.cells, w.moves = slices.Replace(w.cells, k, k+1, halves[:]...), slices.Insert(w.moves, k+1, move{})
	for _, half := range []int{k, k + 1} {
		w.moves[half].outlook = w.look(&w.cells[half], noFence)
	}
	return true
}

// joined is one cell that holds them all.
func (w *walk) joined() cell {
	if len(w.cells) == 1 {
		return w.cells[0]
	}
	return w.join(slices.Clone(w.cells), w.pivot(), w.flow, w.drift)
}

// needlesslySplit reports whether one cell would do nearly as well as all of them: the path hardly bends over their
// length, and F is nearly linear on them. It looks only now and then while moves are short.
func (w *walk) needlesslySplit() bool {
	const period, longLeap, thinBend = 8, 16, 32
	if w.count%period != period-1 && w.latest < longLeap {
		return false
	}
	joined, p, q := w.joined(), w.pivot(), 1-w.pivot()
	rounds := max(ratio(2*math.Abs(joined.sum[p].along), math.Abs(w.flow[p])), 1)
	bend := (math.Abs(w.drift[q]) + math.Abs(w.drift[p]*ratio(w.flow[q], w.flow[p]))) * rounds * rounds
	if bend > w.allowed*w.scales[q]+math.Abs(joined.sum[q].across)/thinBend {
		return false
	}
	mv := move{outlook: w.look(&joined, noFence)}
	w.step(&mv, &joined)
	return w.excess(&mv, &joined, w.stepTolerance(&mv, &joined)) < 1
}
