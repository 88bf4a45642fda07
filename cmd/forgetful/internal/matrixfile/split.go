package matrixfile

import (
	"encoding/csv"
	"slices"
	"strings"

	"example.com/forgetful/theory"
)

// maxCells bounds the work on a text. Labels can at most double the cells of a game, and titles add a few.
const maxCells = 2*theory.MaxEntries + 100

// splitLines cuts each line into cells, and drops rows of blank cells, and blank columns at either side.
func (t *table) splitLines(labels Labels) error {
	lines := len(t.rows)
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return strings.Trim(r.text, ",;\t \"") == "" })
	if slices.ContainsFunc(t.rows, func(r row) bool { return overfull(r.text) }) {
		return errTooLarge
	}
	t.delimiter = delimiterOf(t.rows)
	if t.sizeByHead(labels) > theory.MaxEntries {
		return errTooLarge
	}
	if err := t.cutRows(); err != nil {
		return err
	}
	t.skip(lines-len(t.rows), "empty row")
	t.dropBlankColumns()
	return nil
}

// cutRows drops those whose cells are all blank.
func (t *table) cutRows() error {
	total := 0
	for i, r := range t.rows {
		t.rows[i].cells = cut(r.text, t.delimiter)
		if total += len(t.rows[i].cells); total > maxCells {
			return errTooLarge
		}
	}
	t.rows = slices.DeleteFunc(t.rows, func(r row) bool { return len(filled(r.cells)) == 0 })
	return nil
}

// sizeByHead is the number of entries of a long table, if it goes on as it starts, and 0 if its start leaves that open.
// So a game over the limit is refused before all its rows are cut.
func (t *table) sizeByHead(labels Labels) int {
	const headRows, longTable = 20, 200
	if len(t.rows) < longTable {
		return 0
	}
	head := &table{rows: slices.Clone(t.rows[:headRows]), delimiter: t.delimiter}
	if head.cutRows() != nil {
		return 0
	}
	head.dropBlankColumns()
	if head.dropLabels(labels) != nil || len(head.rows) < headRows/2 { // the titles may go on
		return 0
	}
	return (len(head.rows) + len(t.rows) - headRows) * head.width()
}

// overfull reports whether one line has too many cells to be worth cutting, whatever its delimiter.
func overfull(line string) bool {
	if len(line) <= 2*maxCells {
		return false
	}
	cells := 0
	for range strings.FieldsFuncSeq(line, isDelimiter) {
		if cells++; cells > maxCells {
			return true
		}
	}
	return false
}

// filled leaves out the blank cells.
func filled(cells []string) []string {
	if !slices.Contains(cells, "") {
		return cells
	}
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

// delimiterOf looks at the last line that has any, since titles come first. A comma may be a decimal mark, so it is tried last.
func delimiterOf(rows []row) rune {
	for _, r := range slices.Backward(rows) {
		line := strings.TrimSpace(r.text)
		if !strings.ContainsFunc(line, isDelimiter) {
			continue
		}
		for _, delimiter := range ";\t ," {
			cells := cut(line, delimiter)
			if len(cells) > 1 && !strings.HasSuffix(cells[0], ",") && !slices.ContainsFunc(filled(cells[1:]), notNumeric) {
				return delimiter
			}
		}
		for _, delimiter := range ";\t, " { // the line has a mistake, which is best shown with its likeliest delimiter
			if strings.ContainsRune(line, delimiter) {
				return delimiter
			}
		}
	}
	return ' '
}

// cut leaves a quote that is never closed in its cell, which is then not a number.
func cut(line string, delimiter rune) []string {
	var cells []string
	switch {
	case strings.Contains(line, `"`) && !hasOpenQuote(line):
		reader := csv.NewReader(strings.NewReader(strings.TrimRight(line, " ")))
		reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = delimiter, delimiter != '\t', true
		cells, _ = reader.Read() // with lazy quotes, every line is a record
	case delimiter == ' ':
		return strings.Fields(line)
	default:
		cells = strings.Split(line, string(delimiter))
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// dropBlankColumns removes a spreadsheet's margins. A blank cell in a column that is in use stays, as an error.
func (t *table) dropBlankColumns() {
	from, to, width := maxCells, 0, 0
	for _, r := range t.rows {
		width = max(width, len(r.cells))
		for j, cell := range r.cells {
			if cell != "" {
				from, to = min(from, j), max(to, j+1)
			}
		}
	}
	t.offset = min(from, to)
	for i, r := range t.rows {
		t.rows[i].cells = r.cells[t.offset:min(to, len(r.cells))]
	}
	t.skip(width-to+t.offset, "empty column")
}
