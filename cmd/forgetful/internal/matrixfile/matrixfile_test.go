package matrixfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/forgetful/interval"
)

func read(text string, header Header) (string, error) {
	game, err := Read(strings.NewReader(text), header)
	if err != nil {
		return "", err
	}
	var rows []string
	m, n := game.Size()
	for i := range m {
		var cells []string
		for j := range n {
			cells = append(cells, interval.Text(game.Entry(i, j)))
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, "; "), nil
}

func TestOneGameInManyForms(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("0.51\t0.5\r\n0\t-1\r\n")
	require.NoError(t, err)
	for name, text := range map[string]string{
		"numpy":             "# my game\n5.100000000000000000e-01 5.000000000000000000e-01\n0.000000000000000000e+00 -1.000000000000000000e+00\n",
		"aligned":           "  0.51   0.5\n     0    -1",
		"commas":            "0.51, 0.5\n0, -1\n",
		"pandas":            ",0,1\n0,0.51,0.5\n1,0.0,-1.0\n",
		"pandas, labelled":  ",left,right\nup,0.51,0.5\ndown,0,-1\n",
		"pandas, no index":  "left,right\n0.51,0.5\n0,-1\n",
		"pandas, named":     "move,0,1\n0,0.51,0.5\n1,0.0,-1.0\n",
		"pandas, filtered":  ",0,1\n3,0.51,0.5\n7,0.0,-1.0\n",
		"pandas, tabs":      "\t0\t1\n0\t0.51\t0.5\n1\t0.0\t-1.0\n",
		"pandas, row names": ",0,1\nup,0.51,0.5\ndown,0.0,-1.0\n",
		"pandas, columns":   ",a,b\n0,0.51,0.5\n1,0.0,-1.0\n",
		"R":                 "\"\",\"V1\",\"V2\"\n\"1\",0.51,0.5\n\"2\",0,-1\n",
		"spreadsheet":       "\ufeffLosses, 2027;;\r\n;;\r\n0,51;0,5;\r\n\r\n0;−1;\r\n;;\r\n",
		"title and pandas":  "My game,,\n,0,1\n0,0.51,0.5\n1,0.0,-1.0\n",
		"title, two words":  "Hard game\n0.51 0.5\n0 -1\n",
		"title, one cell":   "Hard game\n0.51,0.5\n0,-1\n",
		"margin":            ",,,\n,0.51,0.5,\n,0,-1,\n",
		"sep line":          "sep=;\n0.51;0.5\n0;-1\n",
		"quoted commas":     "\"0,51\",\"0,5\"\n0,-1\n",
		"tabs and commas":   "0,51\t0,5\n0\t-1\n",
		"old Mac":           "0.51,0.5\r0,-1\r",
		"Latin-1 title":     "Jeu \xe9tudi\xe9\n0.51;0.5\n0;-1\n",
		"fractions":         "51/100 1/2\n0 -3/3\n",
		"UTF-16":            utf16,
		"JSON":              "\ufeff[[0.51, \"1/2\"],\n [0, -1e0]]",
	} {
		got, err := read(text, Auto)
		if assert.NoError(t, err, name) {
			assert.Equal(t, "0.51 0.5; 0 -1", got, name)
		}
	}
}

func TestShapes(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7", "1,2,3": "1 2 3", "1\n2\n": "1; 2", "0,1\n1,0\n": "0 1; 1 0", "0 1 2\n3 4 5": "0 1 2; 3 4 5",
		",0\n0,0.5\n": "0.5", "a,0,1\nb,1,0\n": "0 1; 1 0", "1,234;2\n": "1.234 2", "0,5 0,25\n1,5 2\n": "0.5 0.25; 1.5 2",
		"0.12345678901234567890123 1e-400": "0.12345678901234567890123 1e-400",
	} {
		got, err := read(text, Auto)
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, got, text)
		}
	}
	for header, want := range map[Header]string{Yes: "0.5 0.25", No: "0 1; 0.5 0.25"} {
		got, err := read("0,1\n0.5,0.25\n", header)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "no numbers",
		"[]":                     "no numbers",
		"1,2,3\n4,5\n":           "row 2, column 3: this row has 2 entries",
		"1 2\n3 4 5\n":           "row 2, column 3",
		"1,2\n3,\n":              "row 2, column 2: the cell is empty",
		",0.5\n0,1\n":            "row 1, column 1: the cell is empty",
		"1,,3\n4,5,6\n":          "row 1, column 2: the cell is empty",
		"1\t\t3\n4\t5\t6\n":      "row 1, column 2: the cell is empty",
		"nan nan\n1 2\n":         "row 1, column 1",
		"#N/A,2\n1,2\n":          "row 1, column 1",
		"1,2\nNaN,4\n":           "row 2, column 1",
		"a 1 2 3\n1 2 3 4 5 6 7": "row 1, column 1",
		"abc,2\n3,4\n":           "row 1, column 1",
		"abc,2,3\n3,4,5\n":       "row 1, column 1",
		"50%,25%\n1,2\n":         "row 1, column 1",
		",0,1\n0,1,\n1,2,3\n":    "row 2, column 3",
		"0,1\n0.5,0.25\n":        "--header",
		"1,234\t2\n3\t4\n":       "thousands",
		"1.234;0,5\n":            "thousands",
		"1 1e99999\n":            "limited",
		"[[1, 2], [3, NaN]]":     "row 2, column 2",
		"[[1, 2], [3, null]]":    "row 2, column 2",
		"[[1, 2], [3]]":          "row 2, column 2",
		"[1, 2]":                 "array of rows",
		"PK\x03\x04\x00\x00":     "not a text file",
	} {
		_, err := read(text, Auto)
		assert.ErrorContains(t, err, want, "%q", text)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{",0,1\n0,0.5,1\n1,2,3\n", "Title;;\n0,5;\"1\";\n", "[[1,\"1/2\"]]", "# c\n1 2\n", ";\"\f\" ", "a\t1\nb\t2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := read(text, Auto); err == nil && len(got) < 5000 {
			again, err := read(strings.ReplaceAll(got, "; ", "\n"), No)
			require.NoError(t, err)
			require.Equal(t, got, again)
		}
	})
}
