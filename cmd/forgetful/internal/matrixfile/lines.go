package matrixfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// table is a text on its way to a game: first lines, then cells, then cells without their labels.
type table struct {
	rows      []row
	delimiter rune     // ' ' stands for any run of white space, and 0 for a literal
	offset    int      // columns dropped on the left, so that errors count as the file does
	skipped   []string // what was dropped, in words
}

type row struct {
	number int // the line of the file, or the row of a literal
	text   string
	cells  []string
}

func (t *table) skip(count int, what string) {
	if count > 1 {
		what += "s"
	}
	if count > 0 {
		t.skipped = append(t.skipped, fmt.Sprint(count, " ", what))
	}
}

// errorAt takes a column of what is left of the table, counted from 0.
func (t *table) errorAt(r row, column int, format string, args ...any) error {
	return fmt.Errorf("row %d, column %d: %w", r.number, t.offset+column+1, fmt.Errorf(format, args...))
}

// commentMarks include a code fence, and Excel's line that names the delimiter.
var commentMarks = []string{"#", "% ", "%%", "//", "```", "sep="}

// isComment also takes Julia's heading, such as 2×2 Matrix{Int64}:, for one.
func isComment(line string) bool {
	if slices.ContainsFunc(commentMarks, func(mark string) bool { return strings.HasPrefix(line, mark) }) {
		return !missing(strings.FieldsFunc(line, isDelimiter)[0])
	}
	return strings.HasSuffix(line, ":") && strings.Contains(line, "×")
}

// linesOf drops comments and blank rows.
func linesOf(text string) (*table, error) {
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	lines := strings.Count(text, "\n") + 1
	if lines > maxCells {
		return nil, errTooLarge
	}
	t := &table{rows: make([]row, 0, lines)}
	var comments []string
	number, blanks := 0, 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSuffix(line, "\n")
		content := strings.TrimSpace(line)
		switch last := len(t.rows) - 1; {
		case content == "":
			blanks++
		case isComment(content):
			comments = append(comments, content)
		case last >= 0 && hasOpenQuote(line) && content[0] != '"' && hasOpenQuote(t.rows[last].text):
			t.rows[last].text += " " + line // a label with a line break in it
		default:
			t.rows = append(t.rows, row{number: number, text: line})
		}
	}
	t.skip(len(comments), "comment")
	t.skip(blanks, "blank line")
	return t, checkComments(comments)
}

func isDelimiter(r rune) bool       { return r == ',' || r == ';' || r == '\t' || r == ' ' }
func hasOpenQuote(line string) bool { return strings.Count(line, `"`)%2 == 1 }

var (
	octaveType = pattern(`^# type: (.*(diagonal|sparse|permutation|complex|range|int\d+ matrix|cell|struct|string).*)`)
	tibbleRest = pattern(`^# .*\d more (row|variable)`)
)

// checkComments refuses the formats whose comments say that the numbers below are not simply the matrix.
func checkComments(comments []string) error {
	variables := 0
	for _, line := range comments {
		if strings.HasPrefix(line, "# name: ") {
			variables++
		}
		switch kind := octaveType().FindStringSubmatch(line); {
		case strings.HasPrefix(line, "%%MatrixMarket"):
			return errors.New("a Matrix Market file lists entries, not rows; save the full matrix as CSV")
		case kind != nil:
			return fmt.Errorf("an Octave %.40s is not saved row by row; use csvwrite on full(A)", kind[1])
		case variables > 1:
			return errors.New("this Octave file holds several variables; save the matrix of losses alone")
		case tibbleRest().MatchString(line):
			return errElided
		}
	}
	return nil
}
