package matrixfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// game reads every cell that is left.
func (t *table) game() (*theory.Game, error) {
	if len(t.rows) == 0 || len(t.rows[0].cells) == 0 {
		return nil, errors.New("there are no numbers in it")
	}
	if err := t.checkShape(); err != nil {
		return nil, err
	}
	if err := t.checkPairs(); err != nil {
		return nil, err
	}
	entries := make([]interval.Number, 0, len(t.rows)*len(t.rows[0].cells))
	marks := t.decimalMarks()
	for i, r := range t.rows {
		for j, cell := range r.cells {
			entry, err := marks.read(cell)
			if err != nil {
				return nil, t.errorAt(r, j, "%w%s", err, t.advice(i, j))
			}
			entries = append(entries, entry)
		}
	}
	return theory.GameOf(len(t.rows), entries)
}

func (t *table) checkShape() error {
	first := t.rows[0]
	for _, r := range t.rows {
		if len(r.cells) != len(first.cells) {
			return t.errorAt(r, min(len(r.cells), len(first.cells)), "this row has %d entries, but row %d has %d",
				len(r.cells), first.number, len(first.cells))
		}
	}
	if len(t.rows)*len(first.cells) > theory.MaxEntries {
		return errTooLarge
	}
	return nil
}

// advice follows the error for a cell that may not have been meant as one entry.
func (t *table) advice(i, j int) string {
	switch cell := t.rows[i].cells[j]; {
	case hasOpenQuote(cell):
		return "; its quote is not closed"
	case t.delimiter == ';' && strings.HasSuffix(strings.TrimSpace(t.rows[0].text), ";") && len(t.rows[0].cells) == 1:
		return "; if the semicolons end rows, put the whole in [ ]"
	case t.delimiter != 0 && j == 0 && t.offset == 0 && !missing(cell) && notNumeric(cell):
		return "; if the first row or column holds labels, give --header yes or --index yes"
	}
	return ""
}

// pair matches two whole numbers with a comma between them.
var pair = pattern(`^[-−]?\d+,[-−]?(0|[1-9]\d*)$`)

// checkPairs refuses a table whose every comma may part two numbers, and not be a decimal mark.
func (t *table) checkPairs() error {
	first := t.rows[0]
	switch {
	case !t.all(0, 0, pair().MatchString):
		return nil
	case t.delimiter != ';':
		return t.errorAt(first, 0, "%.40q may be a decimal or both players' payoffs; write decimals with a point, and give only x's losses", first.cells[0])
	case len(t.rows) == 1 || len(first.cells) == 1:
		return t.errorAt(first, 0, "%.40q may be a decimal or a row that a semicolon ends; write decimals with a point, or put the rows in [ ]", first.cells[0])
	}
	return nil
}

// all reports whether every cell from that row and column on passes the test.
func (t *table) all(fromRow, fromColumn int, test func(string) bool) bool {
	return !slices.ContainsFunc(t.rows[fromRow:], func(r row) bool { return !every(r.cells[min(fromColumn, len(r.cells)):], test) })
}

func every(cells []string, test func(string) bool) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !test(cell) })
}

// parse also takes the decimal comma, the typographic minus, and Julia's way to write a fraction.
func parse(cell string) (interval.Number, error) {
	for i := range len(cell) { // most cells need none of it, and this loop is quicker than three searches
		if c := cell[i]; c == ',' || c == '/' || c >= utf8.RuneSelf {
			if strings.Trim(cell, ",") == cell { // a comma at either end is a delimiter
				cell = strings.Replace(cell, ",", ".", 1)
			}
			cell = strings.Replace(cell, "//", "/", 1)
			cell = strings.ReplaceAll(cell, "−", "-")
			break
		}
	}
	return interval.ParseNumber(cell)
}

func notNumeric(cell string) bool {
	_, err := parse(cell)
	return errors.Is(err, interval.ErrSyntax)
}

// missing reports whether a cell is one of the ways to write "no value". Such a cell is never a label or a comment.
func missing(cell string) bool {
	cell = strings.ToLower(strings.TrimLeft(cell, "+-−"))
	return slices.Contains([]string{"nan", "inf", "infinity", "na", "n/a", "<na>", "null", "none", "missing", "#n/a", "#name?"}, cell) ||
		strings.HasPrefix(cell, "#") && strings.HasSuffix(cell, "!")
}

// marks records which decimal marks a table certainly uses.
type marks struct{ point, comma bool }

// grouped matches a number whose mark could also separate thousands.
var grouped = pattern(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)

func (t *table) decimalMarks() (m marks) {
	for _, r := range t.rows {
		for _, cell := range r.cells {
			point, comma := !m.point && strings.Contains(cell, "."), !m.comma && strings.Contains(cell, ",")
			if (point || comma) && !grouped().MatchString(cell) {
				m.point, m.comma = m.point || point, m.comma || comma
			}
		}
	}
	// Semicolons are what spreadsheets write where the comma is the decimal mark.
	m.comma = m.comma || t.delimiter == ';' && !m.point
	return m
}

// mayGroup reports whether the table leaves it open that a cell's mark separates thousands.
func (m marks) mayGroup(cell string) bool {
	mark := len(cell) - len(",000")
	doubtful := mark > 0 && (cell[mark] == ',' && (m.point || !m.comma) || cell[mark] == '.' && m.comma)
	return doubtful && grouped().MatchString(cell)
}

func (m marks) read(cell string) (interval.Number, error) {
	switch {
	case cell == "":
		return interval.Number{}, errors.New("the cell is empty")
	case m.mayGroup(cell):
		return interval.Number{}, fmt.Errorf("%q may be a decimal or a number of thousands; write it with no grouping, or add a trailing 0 to the decimals", cell)
	}
	n, err := parse(cell)
	if errors.Is(err, interval.ErrSyntax) {
		err = fmt.Errorf("%.40q is not a number", cell)
	}
	return n, err
}
