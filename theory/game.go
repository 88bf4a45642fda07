package theory

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// MaxEntries limits the size of a game.
const MaxEntries = 25_000_000

var errTooLarge = fmt.Errorf("a game is limited to %d entries", MaxEntries)

// Game is a zero-sum matrix game with exact entries. The x-player minimises xᵀAy. It is immutable.
// Nil and the zero value have no actions, and their gap is undefined.
type Game struct {
	rows, cols int
	entries    []interval.Number // row by row
}

// NewGame makes a game from the rows of A.
func NewGame(rows [][]*big.Rat) (*Game, error) {
	count := 0
	for _, row := range rows {
		count += len(row)
	}
	if count > MaxEntries {
		return nil, errTooLarge
	}
	entries := make([]interval.Number, 0, count)
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, fmt.Errorf("row %d has %d entries, and row 1 has %d", i+1, len(row), len(rows[0]))
		}
		for j, entry := range row {
			if entry == nil {
				return nil, fmt.Errorf("row %d has no value in column %d", i+1, j+1)
			}
			entries = append(entries, interval.NumberOf(entry))
		}
	}
	return GameOf(len(rows), entries)
}

// GameOf makes a game from its entries, row by row. It takes over the slice, which can be huge, so the
// caller must not change it afterwards.
func GameOf(rows int, entries []interval.Number) (*Game, error) {
	switch {
	case len(entries) == 0 || rows < 1:
		return nil, errors.New("a game needs at least one entry")
	case len(entries) > MaxEntries:
		return nil, errTooLarge
	case len(entries)%rows != 0:
		return nil, fmt.Errorf("%d entries do not fill %d rows", len(entries), rows)
	}
	return &Game{rows, len(entries) / rows, entries}, nil
}

// HardGame is A_δ = [[½ + δ, ½], [0, 1]]. For a nil δ it is the zero Game.
func HardGame(delta *big.Rat) *Game {
	if delta == nil {
		return &Game{}
	}
	return &Game{2, 2, []interval.Number{
		interval.NumberOf(new(big.Rat).Add(half, delta)), interval.NumberOf(half), {}, interval.NumberOf(one),
	}}
}

// Equilibrium is x* = 1/(1 + δ) and y* = 1/(2(1 + δ)), the only equilibrium of A_δ. Both are nil unless δ ≥ 0.
func Equilibrium(delta *big.Rat) (x, y *big.Rat) {
	if delta == nil || delta.Sign() < 0 {
		return nil, nil
	}
	x = new(big.Rat).Add(one, delta)
	x.Inv(x)
	return x, new(big.Rat).Mul(half, x)
}

// Size is the number of actions of each player.
func (g *Game) Size() (rows, cols int) {
	if g == nil {
		return 0, 0
	}
	return g.rows, g.cols
}

// Entry is Aᵢⱼ, counting from 0, or nil if there is none.
func (g *Game) Entry(i, j int) *big.Rat {
	if rows, cols := g.Size(); i < 0 || i >= rows || j < 0 || j >= cols {
		return nil
	}
	return g.entries[i*g.cols+j].Rat()
}

// Matrix is a game in one kind of number.
type Matrix[T interval.Arithmetic[T]] struct {
	entries  []T
	rowCount int
	zero     T
	// For big numbers in all but small games: the rows of A, and those of −Aᵀ.
	rows, cols []*interval.Vector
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
	m := Matrix[T]{entries: make([]T, len(g.entries)), rowCount: g.rows, zero: like.FromFloat(0)}
	exactOffset, offset := origin.Rat(), origin.Double()
	tightest := func(entry interval.Number) T {
		r := entry.Rat()
		return like.FromRat(r.Sub(r, exactOffset))
	}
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
	if entries, ok := any(m.entries).([]interval.Big); ok && len(entries) > smallGame {
		for row := range slices.Chunk(entries, g.cols) {
			m.rows = append(m.rows, interval.VectorOf(row))
		}
		column := make([]interval.Big, g.rows)
		for j := range g.cols {
			for i := range column {
				column[i] = entries[i*g.cols+j].Neg()
			}
			m.cols = append(m.cols, interval.VectorOf(column))
		}
	}
	return m
}

// Magnitude is at or above every |Aᵢⱼ|.
func (m Matrix[T]) Magnitude() float64 {
	var bound float64
	for _, a := range m.entries {
		bound = max(bound, a.Float().Mag())
	}
	return bound
}

// Losses sets lx = Ay and ly = −Aᵀx. They are undefined if the strategies do not fit the game.
func (m Matrix[T]) Losses(x, y, lx, ly []T) {
	if len(x) == 0 || len(x) != m.rowCount || len(x)*len(y) != len(m.entries) || len(lx) != len(x) || len(ly) != len(y) {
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
