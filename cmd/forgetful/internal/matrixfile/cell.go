package matrixfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/forgetful/interval"
)

func plain(cell string) string {
	return strings.Replace(strings.ReplaceAll(cell, "−", "-"), ",", ".", 1)
}

func notNumeric(cell string) bool {
	_, err := interval.ParseNumber(plain(cell))
	return errors.Is(err, interval.ErrSyntax) || strings.HasSuffix(cell, ",") || strings.HasPrefix(cell, ",")
}

// missing reports whether a cell is one of the ways to write "no value". Such a cell is never a label or a comment.
func missing(cell string) bool {
	cell = strings.ToLower(strings.TrimLeft(cell, "+-−"))
	return slices.Contains([]string{"nan", "inf", "infinity", "na", "n/a", "<na>", "null", "none", "#n/a", "#name?"}, cell) ||
		strings.HasPrefix(cell, "#") && strings.HasSuffix(cell, "!")
}

// isLabel reports whether a cell is words. A damaged number, such as 0.5x or 50%, is not.
func isLabel(cell string) bool {
	letters, digits := 0, 0
	for _, r := range cell {
		if unicode.IsLetter(r) {
			letters++
		} else if letters == 0 && unicode.IsDigit(r) {
			digits++
		}
	}
	return letters > 0 && (digits == 0 || letters > 3) && !missing(cell)
}

// marks records which decimal marks a table certainly uses.
type marks struct{ point, comma bool }

// grouped matches a number whose mark could also separate thousands.
var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)

func (t *table) decimalMarks() (m marks) {
	for _, r := range t.rows {
		for _, cell := range r.cells {
			point, comma := !m.point && strings.Contains(cell, "."), !m.comma && strings.Contains(cell, ",")
			if (point || comma) && !grouped.MatchString(cell) {
				m.point, m.comma = m.point || point, m.comma || comma
			}
		}
	}
	// Semicolons are what spreadsheets write where the comma is the decimal mark.
	m.comma = m.comma || t.delimiter == ';' && !m.point
	return m
}

func (m marks) read(cell string) (interval.Number, error) {
	switch comma := strings.Contains(cell, ","); {
	case cell == "":
		return interval.Number{}, errors.New("the cell is empty")
	case (comma && (m.point || !m.comma) || !comma && m.comma) && grouped.MatchString(cell):
		return interval.Number{}, fmt.Errorf("%q may be a decimal or a number of thousands; write it with no grouping, or add a trailing 0 to the decimals", cell)
	}
	n, err := interval.ParseNumber(plain(cell))
	if errors.Is(err, interval.ErrSyntax) {
		err = fmt.Errorf("%.40q is not a number", cell)
	}
	return n, err
}
