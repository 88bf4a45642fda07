package dynamics

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
)

func TestMain(m *testing.M) { seeded.Main(m, 40) }

var number = interval.MustParse

func load[T any](t *testing.T, name string) (rows []T) {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &rows))
	require.NotEmpty(t, rows)
	return rows
}

var typed = map[string]string{"entropy": "x*log(x)", "euclidean": "x^2/2", "logbarrier": "-log(x)", "tsallis:1/2": "-2*sqrt(x)"}
