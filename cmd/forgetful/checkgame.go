package main

import (
	"bufio"
	"fmt"
	"io"
	"math/big"
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/matrixfile"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Limits on a game that is kept as text.
const (
	maxWitnessEntries = 1_000_000 // so that a results file stays within its own limit
	maxLiteralBytes   = 1 << 20   // of a literal with formulas
)

// readGame keeps a literal with formulas as it is, and writes out any other game. If the results are to be kept,
// the witness must be able to hold it.
func (l *checkLine) readGame(s *session, flags gameFlags, kept bool) error {
	if !flags.isInline() && flags.Game != "-" {
		l.file = flags.Game
	}
	err := flags.open(s, func(name string, in io.Reader) (err error) {
		buffered := bufio.NewReaderSize(in, maxLiteralBytes)
		head, end := buffered.Peek(maxLiteralBytes)
		if text := string(head); end == io.EOF && hasFormulas(text) { //nolint:errorlint // Peek returns it bare
			l.literal = strings.TrimSpace(text)
			return nil
		}
		l.game, err = flags.readFrom(s, name, buffered)
		return err
	})
	if err != nil || l.game == nil {
		return err
	}
	if rows, cols := l.game.Size(); rows*cols <= maxWitnessEntries {
		l.literal = literalOf(l.game)
	} else if kept {
		return fmt.Errorf("a witness holds a game of up to %d entries; for this one, leave out --out and --json", maxWitnessEntries)
	}
	return nil
}

// hasFormulas reports whether the text is a literal that is not all numbers.
func hasFormulas(text string) bool {
	if _, err := matrixfile.SplitLiteral(text); err != nil || !matrixfile.IsLiteral(text) {
		return false
	}
	_, err := readLiteral(text)
	return err != nil
}

func readLiteral(text string) (*theory.Game, error) {
	reading, err := matrixfile.Read(strings.NewReader(text), matrixfile.Labels{Header: matrixfile.Auto, Index: matrixfile.Auto})
	return reading.Game, err
}

// gameOf gives the game for each value of the parameters.
func (l checkLine) gameOf() (func(parameters) (*theory.Game, error), error) {
	game := l.game
	if game == nil {
		game, _ = readLiteral(l.literal) // nil if it has formulas
	}
	if game != nil {
		return func(parameters) (*theory.Game, error) { return game, nil }, nil
	}
	cells, err := matrixfile.SplitLiteral(l.literal)
	return func(known parameters) (*theory.Game, error) {
		rows := make([][]*big.Rat, len(cells))
		for i, row := range cells {
			for j, cell := range row {
				entry, err := exactValue(cell, known)
				if err != nil {
					return nil, fmt.Errorf("--game: row %d, entry %d: %w", i+1, j+1, err)
				}
				rows[i] = append(rows[i], entry)
			}
		}
		return theory.NewGame(rows)
	}, err
}

// literalOf writes a game exactly.
func literalOf(game *theory.Game) string {
	height, width := game.Size()
	rows := make([]string, height)
	for i := range rows {
		entries := make([]string, width)
		for j := range entries {
			entries[j] = interval.Text(game.Entry(i, j))
		}
		rows[i] = "[" + strings.Join(entries, ", ") + "]"
	}
	return "[" + strings.Join(rows, ", ") + "]"
}
