package matrixfile

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSplitLiteralKeepsFormulasWhole(t *testing.T) {
	want := [][]string{{"a", "pow(b, 2)"}, {"0", "(1 - b)/2"}}
	for _, text := range []string{"[[a, pow(b, 2)], [0, (1 - b)/2]]", "[a pow(b, 2); 0 (1 - b)/2]", `[["a", "pow(b, 2)"], [0, "(1 - b)/2"]]`} {
		got, err := SplitLiteral(text)
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "a", "[]", "[[]]", "[[a, b], [c]]"} {
		_, err := SplitLiteral(text)
		assert.Error(t, err, text)
	}
}
