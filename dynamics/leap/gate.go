package leap

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// Gate is a condition on one player's probability of its first action, which ends a [Leg].
type Gate struct {
	// Player is [dynamics.X] or [dynamics.Y].
	Player int
	// Level is strictly between 0 and 1.
	Level *big.Rat
	// Below makes the condition "below Level". Otherwise it is "at least Level".
	Below bool
	// Final says that only the leg's peak is wanted. The walk then takes less care while the gap is far below that, so
	// the leg's end is placed loosely.
	Final bool
	// SketchFrom, unless it is 0, makes the leg a sketch, in which the gaps are undefined. It is a probability on the way
	// to Level. From there the walk crosses to the gate in one move if it can, which may place its end only to a factor of 2.
	SketchFrom float64
}

// gate is a level for one player's u to pass.
type gate struct {
	player int
	level  [2]interval.Float // in each frame
	rising bool              // it is passed when u > level; otherwise when u ≤ level
}

// passed is for u in a frame.
func (g *gate) passed(frame uint8, u interval.Float) interval.Truth {
	if g.rising {
		return g.level[frame].Less(u)
	}
	return u.LessEq(g.level[frame])
}

// side holds every u that has passed the gate, or every u that has not.
func (g *gate) side(frame uint8, passed bool) interval.Float {
	if passed == g.rising {
		return interval.Float{Lo: g.level[frame].Lo, Hi: math.Inf(1)}
	}
	return interval.Float{Lo: math.Inf(-1), Hi: g.level[frame].Hi}
}

// slide takes each trajectory to its own first round past a gate, and reports whether that is at most n rounds on.
// None may have passed the gate yet. However long the cell was, it is then one round long, and the uncertainty has gone
// into the clock. That is how a cell enters a turn of a hundred rounds after a stage of 1e100.
//
// Until it passes, a trajectory is behind the gate's fence, so what lies beyond the gate has no part in the survey.
// Let it pass after k rounds. Then u has moved by k·m̄, and ends at level + φ·m, where m is its last move, m̄ its mean
// move, and 0 ≤ φ ≤ 1. So k = (level − u)/m̄ + φ·m/m̄. The first term cancels the old ξ, and φ = (1 + ξ)/2 is the new one.
func (m *model) slide(mv *move, c *cell, g *gate, n float64, trend [2]float64) bool {
	s, p, q := &mv.survey, g.player, 1-g.player
	level, behind := g.level[c.frame[p]], noFence
	behind[p] = g.side(c.frame[p], false)
	mv.outlook = m.look(c, behind)
	if !m.survey(s, c, &mv.outlook, n, trend, behind) {
		return false
	}
	move := s[p].move
	if toward := g.rising && move.Lo > 0 || !g.rising && move.Hi < 0; !toward {
		return false
	}
	toLevel := mv.outlook[p].u.plus(level.Neg()).times(move.Inv().Neg())
	// After k − 1 rounds it had not passed, so k ≤ (level − u)/m̄ + 1 for the mean of those moves.
	k := toLevel.hull().Add(unit)
	if !(k.Hi <= n) {
		return false
	}
	mv.rounds = interval.Float{Lo: math.Ceil(k.Lo), Hi: math.Floor(k.Hi)}.Max(one)

	phased := func(base, perPhi interval.Float) form {
		return form{base: half, along: 0.5}.times(perPhi).plus(base)
	}
	other, increment := &m.players[q], s[q].increment
	carried := phased(c.sum[q].add(toLevel.times(increment)).hull(), increment.Mul(move.Div(move)))
	reached := other.reach(m.frame(c, q), c.sum[q].hull(), s.losses(q), other.weights(interval.Point(n)))
	mv.sum[q] = tighter(carried, constant(reached))

	// In the last round, each u was one move short of where it ends.
	lossFrom := func(i int, end interval.Float) interval.Float {
		return m.players[i].over(m.frame(c, i), end.Sub(s[i].move).Clamp(s[i].u)).loss
	}
	lastQ := lossFrom(p, level.Add(move.Hull(zero)))
	lastP := lossFrom(q, mv.sum[q].hull().Add(other.optimism(lastQ)))
	mv.last[p], mv.last[q] = constant(lastP), constant(lastQ)
	mv.sum[p] = phased(level.Sub(m.players[p].optimism(lastP)), move)
	return mv.bounded()
}
