package figures

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"

	"example.com/forgetful/interval"
)

// Figure is a row of panels with one legend.
type Figure struct {
	Name     string // for files; it never holds a user's text
	Title    string
	Caption  string
	Notes    []string // what was left out, and why
	Commands []string // that compute its data again

	panels []panel
	legend []key
	table  [][]string // the header comes first
}

// Empty reports whether there was nothing to draw. The notes then say why.
func (f *Figure) Empty() bool { return len(f.panels) == 0 }

// CSV is the data that was drawn, with both ends of each enclosure.
func (f *Figure) CSV() []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(f.table) // a bytes.Buffer never fails
	return out.Bytes()
}

func (f *Figure) note(format string, args ...any) {
	f.Notes = append(f.Notes, fmt.Sprintf(format, args...))
}

// cells gives the two ends of each value, rounded outward, or two blanks for one that is undefined.
func cells(values ...interval.Float) (row []string) {
	for _, v := range values {
		var e interval.Enclosure
		if v.Defined() {
			e = v.Enclosure(10)
		}
		row = append(row, e.Lo, e.Hi)
	}
	return row
}

// oneLine is for formulas, which may hold line breaks.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
