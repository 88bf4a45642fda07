package prover

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func awkward(t *testing.T) string {
	checked, err := Load(t.Context(), "awkward.proof", os.DirFS("testdata"))
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, WriteCoq(&text, checked, checked))
	return text.String()
}

func TestTheExportAssumesNothing(t *testing.T) {
	text := awkward(t)
	assert.NotRegexp(t, `\b(Admitted|admit|Axiom|Parameter|Conjecture)\b`, text)
	_, statements, _ := strings.Cut(text, "The theorems ==")
	assert.Contains(t, statements, "Module awkward_2.")
	assert.Contains(t, statements, `forall u : R, exists t : R, integer t /\ 1 <= t /\ (0 <= I_ t /\ (u < 7 -> u < t)).`)
	assert.NotContains(t, statements, "forall unused ", "a theorem has only the hypotheses that it rests on")
}

func TestTheExportStatesWhatProveShows(t *testing.T) {
	// Written out, a40 has 2⁴⁰ terms.
	checked := check(t, chain("integer a0", "define a%[2]d = a%[1]d + a%[1]d")+"lemma whole: a40 > 0 implies a40 >= 1\nphase bare from 1")
	var text strings.Builder
	require.NoError(t, WriteCoq(&text, checked))
	assert.Contains(t, text.String(), "Definition everything := (conj mine.whole mine.bare).")
}

// TestCoq is opt-in, since it needs coqc.
func TestCoq(t *testing.T) {
	if os.Getenv("FORGETFUL_COQ") == "" {
		t.Skip("set FORGETFUL_COQ=1 to run coqc")
	}
	compiles := func(text string) ([]byte, error) {
		path := filepath.Join(t.TempDir(), "export.v")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		return exec.CommandContext(t.Context(), "coqc", path).CombinedOutput()
	}
	text := awkward(t)
	out, err := compiles(text)
	require.NoError(t, err, "%s", out)

	// Coq checks the final statement, and does not take the exporter's word for it.
	proofs, statements, _ := strings.Cut(text, "The theorems ==")
	_, err = compiles(proofs + "The theorems ==" + regexp.MustCompile(`u < 7`).ReplaceAllString(statements, "u < 8"))
	assert.Error(t, err)
}
