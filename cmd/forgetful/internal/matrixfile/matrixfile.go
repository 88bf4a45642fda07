// Package matrixfile reads a game as numpy, pandas, a spreadsheet or a person saves it. Entries are read exactly.
// Where a file could be read in two ways, it says so and does not guess.
package matrixfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Header says whether the first row of the table holds column labels.
type Header string

// Auto decides from the file.
const (
	Auto Header = "auto"
	Yes  Header = "yes"
	No   Header = "no"
)

// maxBytes leaves over 40 bytes for each entry of the largest game.
const maxBytes = 1 << 30

var errTooLarge = fmt.Errorf("a game is limited to %d entries", theory.MaxEntries)

// Read reads delimited text, or a JSON array of rows, in UTF-8 or, with a byte-order mark, UTF-16.
func Read(r io.Reader, header Header) (*theory.Game, error) {
	var all strings.Builder
	if _, err := io.Copy(&all, io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1)); err != nil {
		return nil, err
	}
	text := all.String()
	switch start := strings.TrimSpace(text); {
	case len(text) > maxBytes:
		return nil, errors.New("a game file is limited to 1 GiB")
	case strings.Contains(text, "\x00"):
		return nil, errors.New("this is not a text file; save it as CSV")
	case strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{"):
		return readJSON([]byte(text))
	}
	t, err := split(text)
	if err != nil {
		return nil, err
	}
	if err := t.dropLabels(header); err != nil {
		return nil, err
	}
	return t.game()
}

func readJSON(text []byte) (*theory.Game, error) {
	if bytes.Count(text, []byte(",")) >= theory.MaxEntries {
		return nil, errTooLarge
	}
	var rows [][]json.RawMessage
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(text, &rows); {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("%s: invalid JSON: %w", locate(text[:syntax.Offset]), err)
	case err != nil:
		return nil, errors.New("a JSON game must be an array of rows, such as [[0.51, 0.5], [0, 1]]")
	}
	t := table{delimiter: ','}
	for i, cells := range rows {
		r := row{number: i + 1}
		for _, cell := range cells {
			r.cells = append(r.cells, strings.Trim(string(cell), `"`))
		}
		t.rows = append(t.rows, r)
	}
	return t.game()
}

// locate names the row and column of the matrix at which a JSON text breaks off, as for a bare NaN.
func locate(before []byte) string {
	row := before[bytes.LastIndexByte(before, '[')+1:]
	return fmt.Sprintf("row %d, column %d", max(bytes.Count(before, []byte("["))-1, 1), 1+bytes.Count(row, []byte(",")))
}

// game reads every cell that is left.
func (t *table) game() (*theory.Game, error) {
	if len(t.rows) == 0 || len(t.rows[0].cells) == 0 {
		return nil, errors.New("there are no numbers in it")
	}
	first := t.rows[0]
	if len(t.rows)*len(first.cells) > theory.MaxEntries {
		return nil, errTooLarge
	}
	entries := make([]interval.Number, 0, len(t.rows)*len(first.cells))
	marks := t.decimalMarks()
	for _, r := range t.rows {
		if len(r.cells) != len(first.cells) {
			return nil, fmt.Errorf("row %d, column %d: this row has %d entries, but row %d has %d",
				r.number, t.offset+min(len(r.cells), len(first.cells))+1, len(r.cells), first.number, len(first.cells))
		}
		for j, cell := range r.cells {
			entry, err := marks.read(cell)
			if err != nil {
				return nil, fmt.Errorf("row %d, column %d: %w", r.number, t.offset+j+1, err)
			}
			entries = append(entries, entry)
		}
	}
	return theory.GameOf(len(t.rows), entries)
}
