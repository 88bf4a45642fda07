package main

import (
	"errors"
	"fmt"
	"os"

	"example.com/forgetful/cmd/forgetful/internal/matrixfile"
	"example.com/forgetful/theory"
)

// gameFlags give a game other than A_δ. A command that embeds them puts its --delta in the same xor group.
type gameFlags struct {
	Game   string            `required:"" xor:"game" placeholder:"FILE" help:"Play this matrix of the x-player's losses: CSV or other delimited text, a JSON array of rows, or - for standard input."`
	Header matrixfile.Header `enum:"auto,yes,no" default:"auto" placeholder:"auto" help:"Whether a first row of numbers holds column labels: auto, yes or no."`
}

// readGame says what it read, because a plain grid of numbers can hide labels.
func (f gameFlags) readGame(s *session) (*theory.Game, error) {
	name, in := "standard input", s.in
	if f.Game == "" {
		return nil, errors.New("--game needs a file")
	}
	if f.Game != "-" {
		file, err := os.Open(f.Game)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name, in = f.Game, file
	}
	game, err := matrixfile.Read(in, f.Header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	rows, cols := game.Size()
	s.note("%s: read a %d×%d game", name, rows, cols)
	return game, nil
}
