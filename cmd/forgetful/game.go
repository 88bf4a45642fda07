package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/matrixfile"
	"example.com/forgetful/theory"
)

// gameFlags give a game other than A_δ. A command that embeds them puts its --delta in the same xor group.
type gameFlags struct {
	Game string `required:"" xor:"game" placeholder:"FILE" help:"Play this matrix of the x-player's losses: a literal such as '[[1/2, 0], [0, 1]]' or '[1/2 0; 0 1]'; a file that holds one, a table such as CSV, a .npy array or a constant-sum Gambit .nfg; or - for standard input."`
	tableFlags
}

// tableFlags settle how a table is read.
type tableFlags struct {
	Header matrixfile.Choice `enum:"auto,yes,no" default:"auto" placeholder:"auto" help:"Whether a table's first row of numbers holds column labels: auto, yes or no."`
	Index  matrixfile.Choice `enum:"auto,yes,no" default:"auto" placeholder:"auto" help:"Whether a table's first column holds row labels: auto, yes or no."`
}

// isInline reports whether --game is itself a literal. A file of that name comes first.
func (f gameFlags) isInline() bool {
	_, err := os.Stat(f.Game)
	return err != nil && matrixfile.IsLiteral(f.Game)
}

func (f gameFlags) readGame(s *session) (game *theory.Game, err error) {
	err = f.open(s, func(name string, in io.Reader) (err error) {
		game, err = f.readFrom(s, name, in)
		return err
	})
	return game, err
}

// open calls read with the text of the game, and a name for where that is.
func (f gameFlags) open(s *session, read func(name string, in io.Reader) error) error {
	switch {
	case f.Game == "":
		return errors.New("--game needs a file or a literal")
	case f.Game == "-":
		return read("standard input", s.in)
	case f.isInline():
		return read("--game", strings.NewReader(f.Game))
	}
	file, err := os.Open(f.Game)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > matrixfile.MaxBytes {
		return fmt.Errorf("%s: %w", f.Game, matrixfile.ErrTooLong)
	}
	return read(f.Game, file)
}

// readFrom says what it read, because a plain grid of numbers can hide labels.
func (f gameFlags) readFrom(s *session, name string, in io.Reader) (*theory.Game, error) {
	reading, err := matrixfile.Read(in, matrixfile.Labels{Header: f.Header, Index: f.Index})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	rows, cols := reading.Game.Size()
	size := fmt.Sprintf("read a %d×%d game", rows, cols)
	s.note("%s: %s", name, strings.Join(append([]string{size}, reading.Notes...), "; "))
	return reading.Game, nil
}
