// Package matrixfile reads a game as numpy, pandas, R, MATLAB, Julia, Gambit, a spreadsheet or a person saves it.
// Entries are read exactly. Where a file could be read in two ways, it says so and does not guess.
package matrixfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/forgetful/theory"
)

// Choice settles a question that a table may leave open.
type Choice string

// Auto decides from the file, or fails.
const (
	Auto Choice = "auto"
	Yes  Choice = "yes"
	No   Choice = "no"
)

// Labels says whether a table's first row, and its first column, hold labels. Other forms have none.
type Labels struct{ Header, Index Choice }

// Reading is a game, with notes on how it was got from its file, such as what was skipped.
type Reading struct {
	Game  *theory.Game
	Notes []string
}

// MaxBytes limits a file. It leaves over 40 bytes for each entry of the largest game.
const MaxBytes = 1 << 30

// ErrTooLong is the error for a file of more than [MaxBytes].
var ErrTooLong = errors.New("a game file is limited to 1 GiB")

var errTooLarge = fmt.Errorf("a game is limited to %d entries", theory.MaxEntries)

// headBytes is how much of a file is looked at to tell its form.
const headBytes = 1 << 16

// Read reads a .npy array, or a table, a literal or an .nfg game in UTF-8 or, with a byte-order mark, UTF-16.
func Read(r io.Reader, labels Labels) (Reading, error) {
	in := bufio.NewReaderSize(r, headBytes)
	if magic, _ := in.Peek(len(npy.Magic)); bytes.Equal(magic, npy.Magic[:]) { // a failure comes again with the next read
		return readNPY(in)
	}
	text, err := readText(in, sizeOf(r))
	if err != nil {
		return Reading{}, err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "NFG ") {
		return readNFG(text)
	}
	reading, err := readMatrix(text, labels)
	if err != nil && elision().MatchString(text[:min(len(text), headBytes)]) {
		err = errElided
	}
	return reading, err
}

// elision matches the dots that stand for the middle of a large matrix in print.
var elision = pattern(`[\s,](\.\.\.?|[…⋮⋯⋱])[\s,]`)

var errElided = errors.New("this print leaves out some rows or columns; save the whole matrix, as with numpy.save or as CSV")

// sizeOf is the size of a file, and 0 for any other reader.
func sizeOf(r io.Reader) int {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return int(min(info.Size(), MaxBytes))
		}
	}
	return 0
}

// readText stops at the first NUL, so that an endless or huge binary file is refused at once. It also stops once there
// are more commas than any game has cells.
func readText(r io.Reader, size int) (string, error) {
	var text textOnly
	text.all.Grow(size)
	_, err := io.Copy(&text, transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	return text.all.String(), err
}

type textOnly struct {
	all    strings.Builder
	commas int
}

func (t *textOnly) Write(p []byte) (int, error) {
	t.commas += bytes.Count(p, []byte{','})
	switch {
	case bytes.IndexByte(p, 0) >= 0:
		return 0, errors.New("this is not a text file or a .npy array; save it as CSV")
	case t.commas > maxCells:
		return 0, errTooLarge
	case t.all.Len()+len(p) > MaxBytes:
		return 0, ErrTooLong
	}
	t.all.Grow(len(p)) // it doubles, where Write alone would copy a large input many times
	return t.all.Write(p)
}

func readMatrix(text string, labels Labels) (Reading, error) {
	t, err := linesOf(text)
	if err != nil {
		return Reading{}, err
	}
	if len(t.rows) > 0 && IsLiteral(t.rows[0].text) {
		err = t.splitLiteral()
	} else if err = t.splitLines(labels); err == nil {
		err = t.dropLabels(labels)
	}
	if err != nil {
		return Reading{}, err
	}
	game, err := t.game()
	if len(t.skipped) == 0 {
		return Reading{Game: game}, err
	}
	return Reading{game, []string{"skipped " + strings.Join(t.skipped, ", ")}}, err
}
