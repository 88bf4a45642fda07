package theory

import (
	"errors"
	"fmt"
	"math/big"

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
	// A search asks in every case, so this keeps to lowest terms without big.Rat's gcd.
	x = new(big.Rat).Set(delta)
	x.Num().Add(x.Num(), x.Denom())
	x.Inv(x)
	y = new(big.Rat).Set(x)
	if y.Num().Bit(0) == 0 {
		y.Num().Rsh(y.Num(), 1)
	} else {
		y.Denom().Lsh(y.Denom(), 1)
	}
	return x, y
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
