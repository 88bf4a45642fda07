package matrixfile

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const outcomeForm = `NFG 1 R "a \"title\" { with braces" { "A" "B" }

{ { "up" "down" }
{ "1" "2" "3" }
}
"two
lines"

{
{ "win" 1/2, -1/2 }
{ "" -3, 3 }
{ "never played" 1, 1 }
}
1 2 0 1 2 2
`

func TestGambitGames(t *testing.T) {
	const head = `NFG 1 D "" { "A" "B" } `
	for text, want := range map[string]string{
		outcomeForm: "-0.5 0 3; 3 -0.5 3",
		head + "{ 2 3 } 1 9 2 8 3 7 4 6 5.5 4.5 6 4":      "-1 -3 -5.5; -2 -4 -6",
		head + `{{"a"} {"b" "c"}} "comment" 1 -1 2e1 -20`: "-1 -20",
		head + `{ 1 2 } { { "" 1 0 } } 1 1`:               "-1 -1",
	} {
		got, err := read(text, auto)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range map[string]string{
		head + "{ 2 1 } 1 -1 2 -1.999999999999999999999":  "general-sum",
		head + `{ 1 2 } { { "" 1 0 } } 1 0`:               "general-sum",
		strings.Replace(outcomeForm, "1 2 0", "1 2 3", 1): "but to 2 in row 1, column 2",
		strings.Replace(outcomeForm, "1 2 0", "1 2 4", 1): `line 14: found "4"`,
		head + "{ 1 1 } 1 -1 2 -2":                        "the end of this 1×1 game",
		head + "{ 0 1 }":                                  "no strategy",
		head + "{ 100000 100000 }":                        "limited",
		`NFG 1 R "" { "A" "B" "C" } { 1 1 1 } 0 0 0`:      "3 players",
		`NFG 1 R "open`:                                   "the end of the file",
	} {
		_, err := read(text, auto)
		assert.ErrorContains(t, err, want, text)
	}
}
