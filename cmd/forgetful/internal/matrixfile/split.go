package matrixfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/forgetful/theory"
)

type table struct {
	rows      []row
	delimiter rune // ' ' stands for any run of white space
	offset    int  // columns dropped on the left, so that errors count as the file does
}

type row struct {
	number int // the line of the file
	cells  []string
}

// split cuts the text into cells, and drops comments, blank rows, and blank columns at either side.
func split(text string) (*table, error) {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	var lines []row
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimSpace(line)
		comment := strings.HasPrefix(content, "#") && !missing(strings.FieldsFunc(content, isDelimiter)[0])
		if !comment && strings.TrimFunc(content, isPadding) != "" && !strings.HasPrefix(content, "sep=") {
			lines = append(lines, row{i + 1, []string{line}})
		}
	}
	t := &table{delimiter: delimiterOf(lines)}
	total := 0
	for _, line := range lines {
		cells, err := t.cut(line.cells[0])
		if err != nil {
			return nil, fmt.Errorf("row %d, %w", line.number, err)
		}
		// Labels can at most double the cells of a game.
		if total += len(cells); total > 2*theory.MaxEntries+100 {
			return nil, errTooLarge
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			t.rows = append(t.rows, row{line.number, cells})
		}
	}
	t.dropBlankColumns()
	return t, nil
}

func isDelimiter(r rune) bool { return r == ',' || r == ';' || r == '\t' || r == ' ' }
func isPadding(r rune) bool   { return isDelimiter(r) || r == '"' }

// delimiterOf looks at the last rows, which hold data and no title. A comma may be a decimal mark, so it comes last.
func delimiterOf(lines []row) rune {
	var last []string
	for _, line := range lines[max(len(lines)-2, len(lines)/2):] {
		last = append(last, line.cells[0])
	}
	sample := strings.Join(last, " ")
	words := strings.Fields(sample)
	switch {
	case strings.Contains(sample, ";"):
		return ';'
	case len(words) > len(last) && !strings.Contains(sample, "\t") && !slices.ContainsFunc(words, notNumeric):
		return ' '
	case strings.Contains(sample, "\t") && !strings.Contains(sample, ",\t") && !strings.HasSuffix(sample, "\t") ||
		strings.Contains(sample, "\t") && !strings.Contains(sample, ","):
		return '\t'
	case strings.Contains(sample, ","):
		return ','
	}
	return ' '
}

func (t *table) cut(line string) ([]string, error) {
	if t.delimiter == ' ' && !strings.Contains(line, `"`) {
		return strings.Fields(line), nil
	}
	cells := strings.Split(line, string(t.delimiter))
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(strings.TrimRight(line, " ")))
		reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = t.delimiter, t.delimiter != '\t', true
		var err error
		if cells, err = reader.Read(); err != nil {
			return nil, errors.New("column 1: the quotes do not match")
		}
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells, nil
}

// dropBlankColumns removes a spreadsheet's margins. A blank cell in a column that is in use stays, as an error.
func (t *table) dropBlankColumns() {
	from, to := theory.MaxEntries, 0
	for _, r := range t.rows {
		for j, cell := range r.cells {
			if cell != "" {
				from, to = min(from, j), max(to, j+1)
			}
		}
	}
	t.offset = min(from, to)
	for i, r := range t.rows {
		t.rows[i].cells = r.cells[min(t.offset, len(r.cells)):min(to, len(r.cells))]
	}
}
