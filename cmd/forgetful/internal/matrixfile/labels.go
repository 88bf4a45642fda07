package matrixfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// counts reports whether the cells are start, start + 1, …, as pandas and R label rows and columns.
func counts(cells []string, start int) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(start+i) {
			return false
		}
	}
	return len(cells) > 0
}

func (t *table) firstColumn() (cells []string) {
	for _, r := range t.rows {
		cells = append(cells, r.cells[0])
	}
	return cells
}

func allLabels(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !isLabel(cell) })
}

// isTitle reports whether a leading row is words, and not a row of the table with a mistake in it.
func isTitle(cells []string, width int) bool {
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	numbers := len(slices.DeleteFunc(slices.Clone(filled), notNumeric))
	return isLabel(filled[0]) && (numbers == 0 && !slices.ContainsFunc(filled, missing) || len(filled) != width && 2*numbers <= len(filled))
}

// indexNames are what the column of row labels is commonly called.
var indexNames = []string{"", "index", "id", "row", "action", "strategy", "name", "unnamed: 0"}

// dropLabels removes titles, the header row and the index column.
func (t *table) dropLabels(header Header) error {
	if len(t.rows) == 0 {
		return nil
	}
	width := len(t.rows[len(t.rows)-1].cells)
	var labels []string // the last row of words
	for len(t.rows) > 1 && isTitle(t.rows[0].cells, width) {
		labels, t.rows = t.rows[0].cells, t.rows[1:]
	}
	if header == No {
		labels = nil
	} else if len(labels) < width-1 || len(labels) > 1 && labels[len(labels)-1] == "" || len(labels) == 1 {
		numbered, err := t.hasNumberedHeader(header)
		if err != nil {
			return err
		}
		if labels = nil; numbered {
			labels, t.rows = t.rows[0].cells, t.rows[1:]
		}
	}
	index := t.firstColumn()
	corner := len(labels) == width && (slices.Contains(indexNames, strings.ToLower(labels[0])) || isLabel(labels[0]) && counts(labels[1:], 0))
	if width > 1 && (corner || allLabels(index) && (len(index) > 1 || labels != nil)) {
		for i := range t.rows {
			t.rows[i].cells = t.rows[i].cells[1:]
		}
		t.offset++
	} else if len(labels) == width-1 && len(labels) > 1 && counts(index, 1) {
		return fmt.Errorf("row %d, column %d: the header is one label short, so this may be a column of row numbers; remove it or label it \"index\"",
			t.rows[0].number, t.offset+1)
	}
	return nil
}

// hasNumberedHeader decides about a first row that has numbers in it.
func (t *table) hasNumberedHeader(header Header) (bool, error) {
	if len(t.rows) < 2 {
		return false, nil
	}
	first, index := t.rows[0].cells, t.firstColumn()[1:]
	if header == Yes {
		return true, nil
	}
	if len(first) != len(t.rows[1].cells) {
		return false, nil
	}
	if first[0] == "" && len(first) > 2 && counts(first[1:], 0) { // as pandas writes it, whatever the index
		return true, nil
	}
	for start := range 2 {
		labelled := counts(index, start) || allLabels(index) && (first[0] == "" || start == 0 && len(first) > 2)
		if (first[0] == "" || isLabel(first[0])) && counts(first[1:], start) && labelled {
			if first[0] != "" && allLabels(index) && !t.allHavePoints(1) {
				break // a labelled row of small integers
			}
			return true, nil
		}
	}
	// Without its index, pandas writes a header that looks like data. But 0, 1 is a common row in games too.
	if t.delimiter != ' ' && counts(first, 0) && (len(first) > 2 || t.allHavePoints(0)) {
		return false, fmt.Errorf("row %d, column %d: 0, 1, … may be column labels or a row of the game; say which with --header yes or --header no",
			t.rows[0].number, t.offset+1)
	}
	return false, nil
}

// allHavePoints reports whether every cell below the first row, from that column on, is written as a float.
func (t *table) allHavePoints(from int) bool {
	for _, r := range t.rows[1:] {
		if slices.ContainsFunc(r.cells[min(from, len(r.cells)):], func(cell string) bool { return !strings.ContainsAny(cell, ".,eE") }) {
			return false
		}
	}
	return true
}
