package matrixfile

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"example.com/forgetful/theory"
)

var (
	// opening matches up to a literal's first bracket: perhaps A =, and then numpy's array( or a type of Julia's.
	opening = pattern(`^\s*(\w+\s*=\s*)?([\w.]*(?:array|[mM]atrix|tensor)\(\s*|(?:Float|Int|Rational)[\w{}]*)?[\[{]`)
	// closing matches what may follow its last bracket. A transpose or a factor may not.
	closing = pattern(`^((,\s*dtype=[\w.]+)?\s*\))?\s*;?$`)
	// rLabel matches the start of a matrix as R prints it.
	rLabel = pattern(`^\s*\[(\d+,|,\d+)\]\s`)
)

// IsLiteral reports whether a text starts as a matrix in brackets does.
func IsLiteral(text string) bool { return opening().MatchString(text) && !rLabel().MatchString(text) }

// SplitLiteral cuts [[a, b], [c, d]], [a b; c d] or numpy's print into rows of equally many cells, and does not read them.
// A row with commas is cut at those, so its cells may be formulas with spaces. Nothing is cut inside parentheses or quotes.
func SplitLiteral(text string) ([][]string, error) {
	t := table{rows: []row{{text: text}}}
	if err := t.splitLiteral(); err != nil {
		return nil, err
	}
	var cells [][]string
	for _, r := range t.rows {
		cells = append(cells, r.cells)
	}
	return cells, t.checkShape()
}

// splitLiteral replaces the lines by the rows of the literal that they spell.
func (t *table) splitLiteral() error {
	var lines []string
	for _, r := range t.rows {
		lines = append(lines, r.text)
	}
	text := strings.Join(lines, "\n")
	rows, err := literalRows(text)
	if err != nil {
		return err
	}
	t.rows = nil
	total := 0
	for i, text := range rows {
		if overfull(text) {
			return errTooLarge
		}
		cells := literalCells(text)
		if total += len(cells); total > theory.MaxEntries || i == 0 && total*len(rows) > theory.MaxEntries {
			return errTooLarge
		}
		t.rows = append(t.rows, row{number: i + 1, cells: cells})
	}
	if total == 0 {
		return errors.New("there are no numbers in it")
	}
	return nil
}

var errNotRows = errors.New("a game in brackets must be one array of rows, such as [[0.51, 0.5], [0, 1]] or [0.51 0.5; 0 1]")

func literalRows(text string) ([]string, error) {
	start := len(opening().FindString(text))
	end := strings.LastIndexAny(text, "]}")
	if start == 0 || end < start {
		return nil, errNotRows
	}
	if after := strings.TrimSpace(text[end+1:]); !closing().MatchString(after) {
		return nil, fmt.Errorf("%.40q follows the last bracket; write out the matrix itself", after)
	}
	body := strings.TrimSpace(text[start:end])
	if hasAny(body, "[]{}") {
		return nestedRows(body)
	}
	if text[end] == '}' {
		return nil, errNotRows
	}
	rows := fields(body, func(r rune) bool { return r == ';' || r == '\n' })
	if !strings.Contains(body, ";") && (len(rows) == 1 || strings.Contains(body, ",\n")) {
		return nil, errors.New("a flat list may be a row or a column; write an array of rows, such as [[1, 2]] or [[1], [2]]")
	}
	return rows, nil
}

// nestedRows reads what is between the outer brackets of [[…], […]].
func nestedRows(body string) (rows []string, err error) {
	for body != "" {
		end := strings.IndexAny(body[1:], "[]{}") + 1
		if brackets := body[:1] + body[end:end+1]; brackets != "[]" && brackets != "{}" {
			return nil, fmt.Errorf("row %d: %w", len(rows)+1, errNotRows)
		}
		inside, rest := body[1:end], body[end+1:]
		rows = append(rows, inside)
		body = strings.TrimLeft(rest, ",; \t\r\n")
		between := rest[:len(rest)-len(body)]
		if strings.HasPrefix(body, "[") && strings.Contains(inside, ",") && !strings.ContainsAny(between, ",;\n") {
			return nil, errors.New("lists side by side may be rows or, as in Julia, columns; put a comma between rows")
		}
	}
	return rows, nil
}

func literalCells(text string) []string {
	var cells []string
	if hasAny(text, `()"`) {
		cells = splitOutside(text, func(r rune) bool { return r == ',' })
	} else {
		cells = cut(text, ',') // the same, and much quicker
	}
	switch last := len(cells) - 1; {
	case last == 0 && hasAny(text, `()"`):
		cells = fields(text, unicode.IsSpace)
	case last == 0:
		cells = strings.Fields(text)
	case cells[last] == "":
		cells = cells[:last] // a trailing comma
	}
	for i, cell := range cells {
		if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cells[i] = cell[1 : len(cell)-1]
		}
	}
	return cells
}

// hasAny is strings.ContainsAny, which on a long text is slower than a search for each mark.
func hasAny(text, marks string) bool {
	return strings.ContainsFunc(marks, func(mark rune) bool { return strings.ContainsRune(text, mark) })
}

func fields(text string, separates func(rune) bool) []string {
	return filled(splitOutside(text, separates))
}

// splitOutside cuts at each separator that is outside parentheses and quotes, and trims the parts.
func splitOutside(text string, separates func(rune) bool) (parts []string) {
	start, depth, quoted := 0, 0, false
	for i, r := range text {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0 && separates(r):
			parts = append(parts, strings.TrimSpace(text[start:i]))
			start = i + len(string(r))
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}
