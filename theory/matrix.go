package theory

import (
	"math"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// Matrix is a game in one kind of number.
type Matrix[T interval.Arithmetic[T]] struct {
	rowCount, colCount int
	zero               T
	entries            []T
	// Big numbers in all but small games are kept as the rows of A and those of −Aᵀ instead.
	rows, cols []*interval.Vector
	magnitude  float64 // of those
}

// smallGame is the number of entries up to which plain sums are quicker than vectors.
const smallGame = 16

// In a game of more than largeGame entries, exact fractions would be most of the work. So double words are centred
// after rounding, unless that cancels an entry to below leastKept times the offset.
const largeGame, leastKept = 10_000, 0x1p-16

// BindGame converts the entries to the kind and precision of like. If centred is set, it first subtracts A₁₁ from
// each. That changes neither the gap nor any constant-step iterate, and keeps a large offset from costing digits.
func BindGame[T interval.Arithmetic[T]](g *Game, like T, centred bool) Matrix[T] {
	if rows, _ := g.Size(); rows == 0 {
		return Matrix[T]{}
	}
	var origin interval.Number
	if centred {
		origin = g.entries[0]
	}
	m := Matrix[T]{rowCount: g.rows, colCount: g.cols, zero: like.FromFloat(0)}
	minusOrigin, offset := origin.Neg(), origin.Double()
	tightest := func(entry interval.Number) T {
		return like.FromRat(entry.Add(minusOrigin).Rat())
	}
	if _, isBig := any(like).(interval.Big); isBig && len(g.entries) > smallGame {
		m.setVectors(func(i, j int) interval.Big { return any(tightest(g.entries[i*g.cols+j])).(interval.Big) })
		return m
	}
	m.entries = make([]T, len(g.entries))
	plain, isPlain := any(m.entries).([]num.Plain)
	doubles, isDouble := any(m.entries).([]interval.Double)
	for i, entry := range g.entries {
		switch {
		case isPlain:
			plain[i] = num.Plain(entry.Double().Sub(offset).Nearest())
		case entry == origin:
			m.entries[i] = m.zero
		case isDouble && len(doubles) > largeGame:
			doubles[i] = entry.Double().Sub(offset)
			if kept := math.Abs(doubles[i].Nearest()) >= leastKept*math.Abs(offset.Nearest()); !kept {
				m.entries[i] = tightest(entry)
			}
		default:
			m.entries[i] = tightest(entry)
		}
	}
	return m
}

// setVectors converts each entry twice, which in a large game is better than keeping them all.
func (m *Matrix[T]) setVectors(entry func(i, j int) interval.Big) {
	row, column := make([]interval.Big, m.colCount), make([]interval.Big, m.rowCount)
	for i := range column {
		for j := range row {
			row[j] = entry(i, j)
			m.magnitude = max(m.magnitude, row[j].Float().Mag())
		}
		m.rows = append(m.rows, interval.VectorOf(row))
	}
	for j := range row {
		for i := range column {
			column[i] = entry(i, j).Neg()
		}
		m.cols = append(m.cols, interval.VectorOf(column))
	}
}

// Magnitude is at or above every |Aᵢⱼ|.
func (m Matrix[T]) Magnitude() float64 {
	bound := m.magnitude
	for _, a := range m.entries {
		bound = max(bound, a.Float().Mag())
	}
	return bound
}

// Losses sets lx = Ay and ly = −Aᵀx. They are undefined if the strategies do not fit the game.
func (m Matrix[T]) Losses(x, y, lx, ly []T) {
	if len(x) == 0 || len(x) != m.rowCount || len(y) != m.colCount || len(lx) != len(x) || len(ly) != len(y) {
		setUndefined(lx)
		setUndefined(ly)
		return
	}
	if a, ok := any(m.entries).([]num.Plain); ok {
		num.Losses(a, any(x).([]num.Plain), any(y).([]num.Plain), any(lx).([]num.Plain), any(ly).([]num.Plain))
		return
	}
	if m.rows != nil {
		products := func(rows []*interval.Vector, strategy, loss []T) {
			v := interval.VectorOf(any(strategy).([]interval.Big))
			for i, row := range rows {
				any(loss).([]interval.Big)[i] = row.Dot(v)
			}
		}
		products(m.rows, y, lx)
		products(m.cols, x, ly)
		return
	}
	for j := range ly {
		ly[j] = m.zero
	}
	for i := range x {
		lx[i] = m.zero
		for j, a := range m.entries[i*len(y) : (i+1)*len(y)] {
			lx[i], ly[j] = lx[i].Add(a.Mul(y[j])), ly[j].Sub(a.Mul(x[i]))
		}
	}
}

// Gap is the duality gap, maxⱼ (Aᵀx)ⱼ − minᵢ (Ay)ᵢ.
func (m Matrix[T]) Gap(x, y []T) T {
	lx, ly := make([]T, len(x)), make([]T, len(y))
	m.Losses(x, y, lx, ly)
	return GapOfLosses(lx, ly)
}

// GapOfLosses is the duality gap of the strategies that gave lx = Ay and ly = −Aᵀx.
func GapOfLosses[T interval.Arithmetic[T]](lx, ly []T) T {
	if len(lx) == 0 || len(ly) == 0 {
		return undefined[T]()
	}
	minimum := func(values []T) T {
		least := values[0]
		for _, v := range values[1:] {
			least = least.Min(v)
		}
		return least
	}
	return minimum(lx).Add(minimum(ly)).Neg().Max(lx[0].FromFloat(0))
}

func undefined[T interval.Arithmetic[T]]() T {
	var like T
	return like.FromFloat(math.NaN())
}

func setUndefined[T interval.Arithmetic[T]](values []T) {
	for i := range values {
		values[i] = undefined[T]()
	}
}
