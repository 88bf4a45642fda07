package proofs

import (
	"errors"
	"fmt"
	"slices"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Matrix is the entries of a game, by rows.
type Matrix [][]Number

func (m Matrix) String() string { return fmt.Sprint([][]Number(m)) }

func (m Matrix) stored() Value { return m.clone() }

func (m Matrix) clone() Matrix {
	rows := make(Matrix, len(m))
	for i, row := range m {
		for _, entry := range row {
			rows[i] = append(rows[i], Number{clone(entry.Rat)})
		}
	}
	return rows
}

// Game is the game in which the x-player loses these entries.
func (m Matrix) Game() (*theory.Game, error) {
	var entries []interval.Number
	for _, row := range m {
		if len(row) != len(m[0]) || slices.Contains(row, Number{}) {
			return nil, errors.New("a game must be a rectangle of numbers")
		}
		for _, entry := range row {
			entries = append(entries, interval.NumberOf(entry.Rat))
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("a game needs an entry")
	}
	return theory.GameOf(len(m), entries)
}

// simpler lists matrices that differ in one entry.
func (m Matrix) simpler(entries Range) []Matrix {
	var options []Matrix
	for i, row := range m {
		for j, entry := range row {
			for _, n := range entries.simpler(entry) {
				option := slices.Clone(m)
				option[i] = slices.Clone(row)
				option[i][j] = n
				options = append(options, option)
			}
		}
	}
	return options
}
