package matrixfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/forgetful/interval"
)

var auto = Labels{Auto, Auto}

func read(text string, labels Labels) (string, error) {
	reading, err := Read(strings.NewReader(text), labels)
	if err != nil {
		return "", err
	}
	game := reading.Game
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

func TestTheSizeOfALongTableIsToldFromItsHead(t *testing.T) {
	lines := func(format string) (text string) {
		for i := range 300 {
			text += fmt.Sprintf(format, i)
		}
		return text
	}
	for text, want := range map[string]int{
		lines("0.5,%d,7\n"):                          900,
		"A title\n,a,b\n" + lines("r%d,0.5,7\n"):     600,
		",0,1\n" + lines("%d,0.5,7\n"):               600,
		lines(",0.5,%d,,\n"):                         600,
		lines("Note number%d\n") + lines("0.5,%d\n"): 0,
	} {
		table, err := linesOf(text)
		require.NoError(t, err)
		table.delimiter = delimiterOf(table.rows)
		assert.Equal(t, want, table.sizeByHead(Labels{}), "%.40q", text)
		reading, err := Read(strings.NewReader(text), Labels{})
		require.NoError(t, err)
		rows, cols := reading.Game.Size()
		assert.LessOrEqual(t, want, rows*cols)
	}
}

func TestAGameOverTheLimitIsRefusedFromItsFirstRows(t *testing.T) {
	wide := strings.Repeat("7,", 5000) + "7"
	for _, text := range []string{strings.Repeat(wide+"\n", 20) + strings.Repeat("7,7\n", 4980), "[[" + wide + strings.Repeat("],[7", 4999) + "]]"} {
		_, err := Read(strings.NewReader(text), Labels{})
		assert.ErrorIs(t, err, errTooLarge)
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestEndlessCellsAreRefusedBeforeTheLimitOnBytes(t *testing.T) {
	_, err := Read(endless(strings.Repeat(",", 1<<16)), Labels{})
	assert.ErrorIs(t, err, errTooLarge)
}

func TestOneGameInManyForms(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("0.51\t0.5\r\n0\t-1\r\n")
	require.NoError(t, err)
	for name, text := range map[string]string{
		"numpy":                     "# my game\n5.100000000000000000e-01 5.000000000000000000e-01\n0.000000000000000000e+00 -1.000000000000000000e+00\n",
		"aligned":                   "  0.51   0.5\n     0    -1",
		"commas":                    "0.51, 0.5\n0, -1\n",
		"pandas":                    ",0,1\n0,0.51,0.5\n1,0.0,-1.0\n",
		"pandas, labelled":          ",left,right\nup,0.51,0.5\ndown,0,-1\n",
		"pandas, no index":          "left,right\n0.51,0.5\n0,-1\n",
		"pandas, named":             "move,0,1\n0,0.51,0.5\n1,0.0,-1.0\n",
		"pandas, filtered":          ",0,1\n3,0.51,0.5\n7,0.0,-1.0\n",
		"pandas, tabs":              "\t0\t1\n0\t0.51\t0.5\n1\t0.0\t-1.0\n",
		"pandas, row names":         ",0,1\nup,0.51,0.5\ndown,0.0,-1.0\n",
		"pandas, columns":           ",a,b\n0,0.51,0.5\n1,0.0,-1.0\n",
		"R":                         "\"\",\"V1\",\"V2\"\n\"1\",0.51,0.5\n\"2\",0,-1\n",
		"spreadsheet":               "\ufeffLosses, 2027;;\r\n;;\r\n0,51;0,5;\r\n\r\n0;−1;\r\n;;\r\n",
		"title and pandas":          "My game,,\n,0,1\n0,0.51,0.5\n1,0.0,-1.0\n",
		"title, two words":          "Hard game\n0.51 0.5\n0 -1\n",
		"title, one cell":           "Hard game\n0.51,0.5\n0,-1\n",
		"margin":                    ",,,\n,0.51,0.5,\n,0,-1,\n",
		"sep line":                  "sep=;\n0.51;0.5\n0;-1\n",
		"quoted commas":             "\"0,51\",\"0,5\"\n0,-1\n",
		"tabs and commas":           "0,51\t0,5\n0\t-1\n",
		"old Mac":                   "0.51,0.5\r0,-1\r",
		"Latin-1 title":             "Jeu \xe9tudi\xe9\n0.51;0.5\n0;-1\n",
		"fractions":                 "51/100 1/2\n0 -3/3\n",
		"pandas, printed":           "      0    1\n0  0.51  0.5\n1  0.00 -1.0\n",
		"pandas, printed and named": "      L    R\ni           \n0  0.51  0.5\n1  0.00 -1.0\n",
		"pandas, two headers":       ",y,y\n,L,R\n0,0.51,0.5\n1,0.0,-1.0\n",
		"label on two lines":        "action,L,R\n\"go\nup\",0.51,0.5\ndown; fast,0,-1\n",
		"details above":             "Game 1\nRows,2\naction,L,R\nup,0.51,0.5\ndown,0,-1\n",
		"R, printed":                "     [,1] [,2]\n[1,] 0.51  0.5\n[2,] 0.00 -1.0\n",
		"Octave":                    "# Created by Octave\n# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n 0.51 0.5\n 0 -1\n\n\n",
		"MATLAB, shown":             "A =\n\n    0.5100    0.5000\n         0   -1.0000\n",
		"Julia, shown":              "2×2 Matrix{Rational{Int64}}:\n 51//100  1//2\n    0     -1\n",
		"code fence":                "```csv\n0.51,0.5\n0,-1\n```\n",
		"MATLAB literal":            "% losses\nA = [0.51, 0.5;\n     0, -1;];\n",
		"MATLAB, by lines":          "[0.51 0.5\r\n0 -1]",
		"Julia literal":             "Rational{Int64}[51//100 1//2; 0 -1]",
		"numpy literal":             "np.array([[ 0.51,  0.5 ],\n       [ 0.  , -1.  ],], dtype=float32)",
		"Mathematica":               "{{51/100, 1/2}, {0, -1}}",
		"JSON, indented":            "[\n [\n  0.51,\n  0.5\n ],\n [\n  0,\n  -1\n ]\n]\n",
		"UTF-16":                    utf16,
		"JSON":                      "\ufeff[[0.51, \"1/2\"],\n [0, -1e0]]",
	} {
		got, err := read(text, auto)
		if assert.NoError(t, err, name) {
			assert.Equal(t, "0.51 0.5; 0 -1", got, name)
		}
	}
}

func TestShapes(t *testing.T) {
	for text, want := range map[string]string{
		"delta,0.01\n3,0,1\n5,1,2": "3 0 1; 5 1 2", "2-player game\n3,0\n5,1": "3 0; 5 1", ",Win,Loss\nU,3,0\nD,5,1": "3 0; 5 1",
		"7": "7", "1,2,3": "1 2 3", "1\n2\n": "1; 2", "0,1\n1,0\n": "0 1; 1 0", "0 1 2\n3 4 5": "0 1 2; 3 4 5",
		",0\n0,0.5\n": "0.5", "a,0,1\nb,1,0\n": "0 1; 1 0", "1,234;2\n": "1.234 2", "0,5 0,25\n1,5 2\n": "0.5 0.25; 1.5 2",
		"0.12345678901234567890123 1e-400": "0.12345678901234567890123 1e-400",
	} {
		got, err := read(text, auto)
		if assert.NoError(t, err, text) {
			assert.Equal(t, want, got, text)
		}
	}
}

func TestFlagsSettleTwoReadings(t *testing.T) {
	for _, c := range []struct{ flag, text, yes, no string }{
		{"--header", "0,1\n0.5,0.25", "0.5 0.25", "0 1; 0.5 0.25"},
		{"--header", " 0  1\n 3 -1\n-2  4", "3 -1; -2 4", "0 1; 3 -1; -2 4"},
		{"--header", "1,2\n0.5,1.0\n0.0,1.5", "0.5 1; 0 1.5", "1 2; 0.5 1; 0 1.5"},
		{"--header", "move,1,2\nup,3,-1\ndown,-2,4", "3 -1; -2 4", "1 2; 3 -1; -2 4"},
		{"--header", "2 2\n3 -1\n-2 4", "3 -1; -2 4", "2 2; 3 -1; -2 4"},
		{"--index", "i,L,R\n0,3,-1\n1,-2,4", "3 -1; -2 4", "0 3 -1; 1 -2 4"},
		{"--index", "0,0.5,1.0\n1,0.0,1.5", "0.5 1; 0 1.5", "0 0.5 1; 1 0 1.5"},
		{"--index", "0,5,5\n1,6,6\n2,7,7", "5 5; 6 6; 7 7", "0 5 5; 1 6 6; 2 7 7"},
		{"--index", "V1 V2\n1 3 -1\n2 -2 4", "3 -1; -2 4", "1 3 -1; 2 -2 4"},
		{"--index", " L R\n3 3 -1\n7 -2 4", "3 -1; -2 4", "3 3 -1; 7 -2 4"},
		{"--index", "\"3\" 3 -1\n\"7\" -2 4", "3 -1; -2 4", "3 3 -1; 7 -2 4"},
		{"--index", "L,R\n3,3,-1\n7,-2,4", "3 -1; -2 4", "3 3 -1; 7 -2 4"},
		{"--index", "   go L  go R\n3     3    -1\n7    -2     4", "3 -1; -2 4", "3 3 -1; 7 -2 4"},
	} {
		_, err := read(c.text, auto)
		assert.ErrorContains(t, err, c.flag+" yes or "+c.flag+" no", c.text)
		for choice, want := range map[Choice]string{Yes: c.yes, No: c.no} {
			labels := map[string]Labels{"--header": {choice, Auto}, "--index": {Auto, choice}}[c.flag]
			got, err := read(c.text, labels)
			assert.NoError(t, err, c.text)
			assert.Equal(t, want, got, c.text)
		}
	}
}

// checkFiles takes, for each file, its game or else part of its error.
func checkFiles(t *testing.T, pattern string, games, failures map[string]string) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.Len(t, paths, len(games)+len(failures))
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		got, err := read(string(text), auto)
		if want, fails := failures[filepath.Base(path)]; fails {
			assert.ErrorContains(t, err, want, path)
		} else if assert.NoError(t, err, path) {
			assert.Equal(t, games[filepath.Base(path)], got, path)
		}
	}
}

func TestSavedFiles(t *testing.T) {
	const g = "0.51 0.5; 0 1"
	checkFiles(t, "testdata/*.*", map[string]string{
		"numpy-print.txt": g, "pandas-print.txt": g, "r-nocolnames.txt": g, "r-table.txt": g, "semicolon-in-label.csv": g,
		"payoff-list.nfg": "-3 1; 2 -4",
	}, map[string]string{
		"coordinate.mtx":         "Matrix Market",
		"matlab-rows.txt":        "put the rows in [ ]",
		"octave-diagonal.txt":    "diagonal matrix",
		"octave-two.txt":         "several variables",
		"open-quote.csv":         "quote is not closed",
		"pandas-int-noindex.csv": "--header yes",
		"pandas-named-index.csv": "--index yes",
		"pandas-to-string.txt":   "--header yes",
		"payoff-pairs.txt":       "both players' payoffs",
		"ragged.csv":             "row 2, column 2: this row has 1",
		"seven-payoffs.nfg":      "the end of the file in place of a payoff",
		"symbolic.csv":           `"sqrt(2)" is not a number`,
		"total-row.csv":          `"Total" may sum up`,
		"typo-above.csv":         "row 1 has 2",
	})
}

// zeros is an endless file.
type zeros struct{ served int }

func (z *zeros) Read(p []byte) (int, error) {
	clear(p)
	z.served += len(p)
	return len(p), nil
}

func TestBinaryIsRefusedAtOnce(t *testing.T) {
	var file zeros
	_, err := Read(&file, auto)
	assert.ErrorContains(t, err, "not a text file")
	assert.LessOrEqual(t, file.served, headBytes)
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "no numbers",
		"[]":                                "no numbers",
		"1,2,3\n4,5\n":                      "row 2, column 3: this row has 2 entries",
		"1 2\n3 4 5\n":                      "row 2, column 3",
		"1,2\n3,\n":                         "row 2, column 2: the cell is empty",
		",0.5\n0,1\n":                       "row 1, column 1: the cell is empty",
		"1,,3\n4,5,6\n":                     "row 1, column 2: the cell is empty",
		"1\t\t3\n4\t5\t6\n":                 "row 1, column 2: the cell is empty",
		"nan nan\n1 2\n":                    "row 1, column 1",
		"#N/A,2\n1,2\n":                     "row 1, column 1",
		"1,2\nNaN,4\n":                      "row 2, column 1",
		"a 1 2 3\n1 2 3 4 5 6 7":            "row 2, column 5",
		"abc,2\n3,4\n":                      "row 1, column 1",
		"abc,2,3\n3,4,5\n":                  "row 1, column 1",
		"50%,25%\n1,2\n":                    "row 1, column 1",
		",0,1\n0,1,\n1,2,3\n":               "row 2, column 3",
		"0,1\n0.5,0.25\n":                   "--header",
		"1,234\t2\n3\t4\n":                  "thousands",
		"1.234;0,5\n":                       "thousands",
		"1 1e99999\n":                       "limited",
		"[[1, 2], [3, NaN]]":                "row 2, column 2",
		"[[1, 2], [3, null]]":               "row 2, column 2",
		"[[1, 2], [3]]":                     "row 2, column 2",
		"[1 2\n3]":                          "row 2, column 2",
		"[[1,,2]]":                          "row 1, column 2: the cell is empty",
		"[1 - 2; 3 4 5]":                    "row 1, column 2",
		"[1 2; 3 4]'":                       "follows the last bracket",
		"[[1, 2], [3, 4]] / 2":              "follows the last bracket",
		"[[1, 2], [3, 4]":                   "row 2: a game in brackets",
		"[[[1, 2]], [[3, 4]]]":              "array of rows",
		"[[1, 2]]\n[[3, 4]]":                "array of rows",
		"[[1, 2] [3, 4]]":                   "columns",
		"[\n1,\n2\n]":                       "a row or a column",
		"{\"A\": [[1]]}":                    "array of rows",
		"[[1 2 ... 3]\n ...\n [4 5 ... 6]]": "leaves out",
		"     a   b\n0    1   2\n..  ..  ..\n99   3   4\n":                "leaves out",
		"90×90 Matrix{Int64}:\n 1  …  2\n ⋮  ⋱\n 3     4\n":               "leaves out",
		"      a     b\n1     5     6\n2     7     8\n# ℹ 90 more rows\n": "leaves out",
		"A =\n   1.0e+03 *\n   1.0 2.0\n   3.0 4.0\n":                     "row 2, column 2",
		"3 1;\n2 4;\n":                            "put the whole in [ ]",
		"3,1;2,4":                                 "put the rows in [ ]",
		"\"2,-2\",\"0,0\"\n\"0,0\",\"1,-1\"":      "both players' payoffs",
		"pi,sqrt(2)\n0,1\n":                       "row 1, column 1",
		"delta,0,1\n-delta,1,0\n":                 "row 1, column 1",
		"up,5\nmid,1,2\ndown,3,4\n":               "row 1 has 1",
		",L,R\nup,,\ndown,3,4\n":                  "row 2, column 2: the cell is empty",
		",L,R,Sum\nup,1,2,3\ndown,3,4,7\n":        "may sum up",
		",L,R\nup,1,2\ndown,3,4\n,4,6\n":          "may sum up",
		"i,j,value\n0,0,5\n0,1,6\n1,0,7\n1,1,8\n": "a list of entries",
		",,L,R\n0,0,5,6\n0,1,7,8\n":               "more row labels",
		"[1, 2]":                                  "array of rows",
		"PK\x03\x04\x00\x00":                      "not a text file",
	} {
		_, err := read(text, auto)
		assert.ErrorContains(t, err, want, "%q", text)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{",0,1\n0,0.5,1\n1,2,3\n", "Title;;\n0,5;\"1\";\n", "[[1,\"1/2\"]]", "# c\n1 2\n", ";\"\f\" ", "a\t1\nb\t2",
		"A = [1 2; 3 4];", "  a b\n0 1 2\n1 3 4", outcomeForm, npyOf("'<f2'", "(1, 1)", "ab")} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := read(text, auto); err == nil && len(got) < 5000 {
			again, err := read(strings.ReplaceAll(got, "; ", "\n"), Labels{No, No})
			require.NoError(t, err)
			require.Equal(t, got, again)
		}
	})
}
