package matrixfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var (
	// words has a letter before any digit, or four letters, so a damaged number such as 0.5x is not words. R's [1,] is.
	words = pattern(`^\PN*\pL|(\pL.*){4}|^\[(\d+,|,\d+)\]$`)
	// entry matches words that are likelier meant as a number: O.5, pi, -a, sqrt(2), 1/2+delta or a/2.
	entry = pattern(`^[Ool][.,]\d+$|^(pi|π)$|^[-−]\pL|^(sqrt|log|ln|exp)\(|^[\d./]+ ?[-+*/^] ?\pL\S*$|^\pL+[+*/^][\d.]+$`)
	// indexName matches what the column of row labels is commonly called.
	indexName = pattern(`(?i)^(|index|id|row|action|strategy|name|unnamed: 0)$`)
	// summary matches the label of a last row or column that is computed from the others.
	summary = pattern(`(?i)^((grand|row|col|column)[ _]?)?(totals?|sums?|summe|gesamt|all|mean|average)\b:?$|^(row|col|column)[ _]?(min|max)`)
	// listedValue matches the last label of a table with a row for each entry.
	listedValue = pattern(`(?i)^(value|payoff|loss|freq)$`)
	// quotedNumber matches a line in which only a leading whole number is quoted, as R writes a row's name.
	quotedNumber = pattern(`^"\d+"[^"]+$`)
)

// listColumns is the width of a list of entries: perhaps a line number, and then the row, the column and the value.
const listColumns = 4

func isLabel(cell string) bool {
	return words().MatchString(cell) && !entry().MatchString(cell) && !missing(cell)
}

func hasPoint(cell string) bool { return strings.ContainsAny(cell, ".,eE") }

// countsFrom reports whether the cells are start, start + 1, …, as pandas and R label rows and columns.
func countsFrom(start int, cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(start+i) {
			return false
		}
	}
	return len(cells) > 0
}

func counts(cells []string) bool { return countsFrom(0, cells) || countsFrom(1, cells) }

func firstColumn(rows []row) []string {
	cells := make([]string, len(rows))
	for i, r := range rows {
		cells[i] = r.cells[0]
	}
	return cells
}

func (t *table) width() int { return len(t.rows[len(t.rows)-1].cells) }

// leavesCorner reports whether a line starts further in than the last, as a printed header does above row labels.
func (t *table) leavesCorner(r row) bool {
	indent := func(r row) int { return len(r.text) - len(strings.TrimLeft(r.text, " ")) }
	return t.delimiter == ' ' && indent(r) > indent(t.rows[len(t.rows)-1])
}

// isHeader reports whether a row has a label for each column, with or without one for the row labels.
func (t *table) isHeader(r row) bool {
	n := len(r.cells)
	return n > 1 && r.cells[n-1] != "" && (n == t.width() || n == t.width()-1 && every(r.cells, notNumeric))
}

// dropLabels removes titles, the header row and the column of row labels.
func (t *table) dropLabels(labels Labels) error {
	if len(t.rows) == 0 {
		return nil
	}
	above := t.dropTitles()
	var header row
	for _, r := range above {
		if t.isHeader(r) && labels.Header != No {
			header = r
		}
	}
	if labels.Header != No && len(t.rows) > 1 && (header.cells == nil || t.rows[0].cells[0] == "") {
		if labels.Header == Yes || t.startsWithNumberedHeader() {
			header, above, t.rows = t.rows[0], append(above, t.rows[0]), t.rows[1:]
		} else if t.mayStartWithHeader() {
			return t.errorAt(t.rows[0], 0, "this row may be a header or a row of the game; say which with --header yes or --header no")
		}
	}
	if header.cells != nil {
		t.skip(len(above)-1, "title")
		t.skipped = append(t.skipped, fmt.Sprintf("the header in line %d", header.number))
	} else {
		t.skip(len(above), "title")
	}

	switch {
	case labels.Index == No || t.width() == 1:
	case labels.Index == Yes || t.hasIndex(header):
		if last := t.rows[len(t.rows)-1]; summary().MatchString(last.cells[0]) || last.cells[0] == "" && t.rows[0].cells[0] != "" {
			return t.errorAt(last, 0, "a last row labelled %.40q may sum up the others or be an action; remove it, or rename it", last.cells[0])
		}
		for i := range t.rows {
			t.rows[i].cells = t.rows[i].cells[1:]
		}
		t.offset++
		t.skipped = append(t.skipped, fmt.Sprintf("the row labels in column %d", t.offset))
	case t.mayHaveIndex(header, above):
		return t.errorAt(t.rows[0], 0, "this column may be row labels or a column of the game; say which with --index yes or --index no")
	}
	return t.checkHeader(header)
}

// dropTitles removes the leading rows of words, and returns them. A row of the game with a mistake in it stays.
func (t *table) dropTitles() (above []row) {
	for len(t.rows) > 1 {
		r, next := t.rows[0], t.rows[1]
		cells := filled(r.cells)
		if !isLabel(cells[0]) {
			break
		}
		numbers := len(slices.DeleteFunc(slices.Clone(cells), notNumeric))
		allWords := numbers == 0 && !slices.ContainsFunc(cells, missing)
		mostlyWords := len(cells) != t.width() && 2*numbers <= len(cells)
		// Above a labelled row of the game, a label with too few numbers is one more such row.
		nextIsLabelled := len(next.cells) == t.width() && isLabel(next.cells[0]) && !notNumeric(next.cells[t.width()-1])
		blankRow := len(cells) == 1 && len(r.cells) == t.width() && slices.ContainsFunc(above, t.isHeader)
		if !allWords && !mostlyWords || nextIsLabelled && (numbers > 0 || blankRow) {
			break
		}
		above, t.rows = append(above, r), t.rows[1:]
	}
	return above
}

// startsWithNumberedHeader reports whether a first row with numbers in it can only be a header.
func (t *table) startsWithNumberedHeader() bool {
	first, index := t.rows[0], firstColumn(t.rows[1:])
	corner, rest := first.cells[0], first.cells[1:]
	switch {
	case len(first.cells) == t.width()-1:
		return counts(first.cells) && t.leavesCorner(first) && (counts(index) || every(index, isLabel))
	case len(first.cells) != t.width():
		return false
	case corner == "" && (every(index, isLabel) || len(rest) > 1 && countsFrom(0, rest)):
		return true
	}
	return counts(rest) && (indexName().MatchString(corner) && every(index, isLabel) || (corner == "" || isLabel(corner)) && counts(index))
}

// mayStartWithHeader reports whether the first row looks like column numbers, or gives the size of the rest.
// Since 0, 1 and 1, 2 are common rows in games too, they count only with some further sign.
func (t *table) mayStartWithHeader() bool {
	first, labelColumns := t.rows[0].cells, 0
	if isLabel(first[0]) {
		first, labelColumns = first[1:], 1
	}
	aboveFloats := func() bool { return t.all(1, labelColumns, hasPoint) }
	aboveGame := len(t.rows) > 2 && len(first) > 1
	switch {
	case countsFrom(0, first):
		return aboveFloats() || aboveGame || len(first) > 2 && t.delimiter != ' '
	case countsFrom(1, first):
		return aboveGame && (aboveFloats() || labelColumns > 0)
	}
	return aboveGame && slices.Equal(first, []string{strconv.Itoa(len(t.rows) - 1), strconv.Itoa(t.width())})
}

// hasIndex reports whether the first column can only be row labels.
func (t *table) hasIndex(header row) bool {
	index := firstColumn(t.rows)
	switch {
	case every(index, isLabel):
		return header.cells != nil || len(index) > 1 && t.width() > 2
	case t.quotesOnlyFirstColumn() && countsFrom(1, index):
		return true
	case len(header.cells) == t.width():
		return indexName().MatchString(header.cells[0]) || isLabel(header.cells[0]) && counts(header.cells[1:]) && counts(index)
	}
	return header.cells != nil && t.leavesCorner(header) && counts(index)
}

func (t *table) quotesOnlyFirstColumn() bool {
	return !slices.ContainsFunc(t.rows, func(r row) bool { return !quotedNumber().MatchString(r.text) })
}

// mayHaveIndex reports whether the first column looks like row numbers, or stands outside the header.
func (t *table) mayHaveIndex(header row, above []row) bool {
	index := firstColumn(t.rows)
	numbered := len(index) > 1 && counts(index)
	printedHeader := func(r row) bool { // its labels may hold spaces, but it ends where the rows do
		return t.leavesCorner(r) && len(r.cells) != t.width() && (numbered || len(r.text) == len(t.rows[0].text))
	}
	switch {
	case slices.ContainsFunc(above, printedHeader) || t.quotesOnlyFirstColumn():
		return true
	case len(header.cells) == t.width()-1: // with spaces, it may as well be a title of that many words
		return numbered || t.delimiter != ' ' || t.leavesCorner(header)
	}
	return numbered && t.width() > 2 && (header.cells != nil || t.all(0, 1, hasPoint) || len(index) > 2 && index[0] == "0")
}

// checkHeader refuses a column whose label says that it is no action.
func (t *table) checkHeader(header row) error {
	if len(header.cells) < t.width() || t.width() < 2 {
		return nil
	}
	names := header.cells[len(header.cells)-t.width():]
	last := len(names) - 1
	switch {
	case summary().MatchString(names[last]):
		return t.errorAt(header, last, "a last column labelled %.40q may sum up the others or be an action; remove it, or rename it", names[last])
	case listedValue().MatchString(names[last]) && len(header.cells) <= min(listColumns, len(t.rows)):
		return t.errorAt(header, last, "with a column labelled %.40q, this may be a list of entries or a matrix; pivot it, or rename the column", names[last])
	case len(header.cells) > t.width() && indexName().MatchString(names[0]):
		return t.errorAt(header, 0, "a column labelled %.40q may be more row labels or an action; remove it, or rename it", names[0])
	}
	return nil
}
