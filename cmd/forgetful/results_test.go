package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// saved writes a file in a folder of its own, and gives its path.
func saved(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func stored(t *testing.T, text string) string { return saved(t, "results.json", text) }

// edit replaces the first match, which must exist.
func edit(t *testing.T, text, pattern, replacement string) string {
	at := regexp.MustCompile(pattern).FindStringSubmatchIndex(text)
	require.NotNil(t, at, pattern)
	return text[:at[2]] + replacement + text[at[3]:]
}

func TestEditedWitnessesFailReplay(t *testing.T) {
	t.Parallel()
	for claim, edits := range map[string][][2]string{
		"talk.memory":        {{`"delta": "(.*)"`, "0.3"}, {`"eta": "(.*)"`, "1.7901"}, {`"regularizer": "(.*)"`, "euclidean"}, {`"t": (\{[^}]*\})`, `{"lo": "17", "hi": "17"}`}},
		"talk.x-rises":       {{`"delta": "(.*)"`, "0.123"}},
		"talk.y-step":        {{`"eta": "(.*)"`, "2"}},
		"talk.informal1":     {{`"E": "(.*)"`, "0"}},
		"talk.informal2":     {{`"delta": "(.*)"`, "0.1"}},
		"preprint.euclidean": {{`"delta": "(.*)"`, "1e-9"}, {`"delta": "(.*)"`, "0.1"}},
	} {
		original, _, code := forgetful(t, "", "verify", "--json", "--claim", claim)
		require.Zero(t, code)
		_, _, code = forgetful(t, "", "replay", stored(t, original))
		require.Zero(t, code, claim)
		for _, change := range edits {
			out, _, code := forgetful(t, "", "replay", stored(t, edit(t, original, change[0], change[1])))
			assert.Equal(t, 1, code, "%s with %v", claim, change)
			assert.Contains(t, out, claim)
		}
	}
}

// A stored file must not be able to make the program refute the theorem.
func TestForgedWitnessesAreNotRefutations(t *testing.T) {
	t.Parallel()
	for claim, witness := range map[string]string{
		"theorem.main":                 `"regularizer": "entropy", "delta": "1e-6", "eta": "0.1", "c2": "0.4", "c3": "0.5", "delta_max": "1e-6"`,
		"stage2.length":                `"regularizer": "entropy", "delta": "1e-6", "eta": "0.1", "L": "1e-9"`,
		"stage1.descent":               `"regularizer": "entropy", "delta": "0.5", "eta": "100"`,
		"assumption1.rational":         `"regularizer": "entropy", "x": "0", "eta": "1", "shift": "1"`,
		"assumption1.lipschitz":        `"regularizer": "x^3/(1-1/(1+x/100))", "x": "0"`,
		"assumption2.item1":            `"regularizer": "logbarrier", "delta": "0.5"`,
		"response.monotone":            `"regularizer": "entropy", "L": "1e-3", "eta": "1", "E": "0", "shift": "0.1"`,
		"rate.ergodic-omwu":            `"regularizer": "entropy", "eta": "50", "game": [["1", "0"], ["0", "0.3"]], "rounds": 99`,
		"equiv.omd-ftrl":               `"regularizer": "euclidean", "eta": "1", "game": [["0.75", "0.5"], ["0", "1"]], "rounds": 99`,
		"equiv.closed-form":            `"regularizer": "x1^2+x2^2", "eta": "1", "game": [["0.75", "0.5"], ["0", "1"]], "rounds": 9`,
		"preprint.tsallis":             `"regularizer": "tsallis:0.` + strings.Repeat("3", 400) + `", "delta": "0.4"`,
		"rate.ergodic-ogda":            `"regularizer": "entropy", "eta": "0.1", "game": [], "rounds": 3`,
		"talk.x-keeps-rising.repaired": `"regularizer": "x1^2+x2^2-3*x1", "delta": "0.1", "eta": "0.5"`,
		"talk.memory.repaired":         `"regularizer": "entropy", "delta": "0.1", "eta": "0.001"`,
		"game.bad-region":              `"delta": "0.1", "x": "0.5", "y": "0.9"`,
	} {
		path := stored(t, `{"version": 1, "results": [{"claim": "`+claim+`", "verdict": "refuted", "witness": {`+witness+`}}]}`)
		out, _, code := forgetful(t, "", "replay", "--json", path)
		assert.NotZero(t, code, claim)
		assert.NotContains(t, out, `"verdict": "refuted"`, claim)
	}
	out, _, code := forgetful(t, "", "replay", "--json", stored(t, `{"version": 1, "results": [{"claim": "assumption1.lipschitz",
		"regularizer": "entropy", "verdict": "refuted", "witness": {"regularizer": "-x^2", "x": "0.5"}}]}`))
	assert.Equal(t, 1, code)
	assert.NotContains(t, out, `"regularizer": "entropy"`)
	assert.Contains(t, out, "not about entropy")
}

func TestReplayNamesTheFirstBadResult(t *testing.T) {
	t.Parallel()
	const plain, bad = `{"claim": "a", "verdict": "proved"}`, `{"claim": "nonesuch", "verdict": "refuted", "witness": {}}`
	path := stored(t, `{"version": 1, "results": [`+strings.Join([]string{plain, plain, bad, bad, bad}, ",")+`]}`)
	_, stderr, code := forgetful(t, "", "replay", path)
	assert.Equal(t, badInput, code)
	assert.Contains(t, stderr, `results.json: result 3: unknown claim "nonesuch"`)
}

func TestWorsenedResultsFailTheBaseline(t *testing.T) {
	t.Parallel()
	args := []string{"verify", "--reg", "entropy", "--claim", "response.optimal,assumption,rate.best-iterate,stage1.warmup"}
	original, _, _ := forgetful(t, "", append(args, "--json")...)
	figure := func(name, value string) string {
		return edit(t, original, `"name": "`+name+`",\s*"value": (\{[^}]*\})`, `{"lo": "`+value+`", "hi": "`+value+`"}`)
	}
	for want, baseline := range map[string]string{
		"response.optimal for entropy: was proved, and is now tested": edit(t, original, `"verdict": "(tested)"`, "proved"),
		"was refuted, and is now proved":                              edit(t, original, `"verdict": "(proved)"`, "refuted"),
		"stage9.gone for entropy is missing":                          edit(t, original, `"claim": "(stage1.warmup)"`, "stage9.gone"),
		"assumption2.item2 for entropy: c2 was 0.001":                 figure("c2", "0.001"),
		"assumption1.lipschitz for entropy: L was 0.2":                figure("L", "0.2"),
		"rate.best-iterate: δ = 0.01 was 0.05":                        figure("δ = 0.01", "0.05"),
	} {
		path := stored(t, baseline)
		_, stderr, code := forgetful(t, "", append(args, "--baseline", path, "--out", path)...)
		assert.Equal(t, 1, code)
		assert.Contains(t, stderr, want)
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, baseline, string(kept))
	}
	for _, baseline := range []string{
		original, "\ufeff" + strings.ReplaceAll(original, "\n", "\r\n"),
		edit(t, original, `"verdict": "(proved)"`, "tested"), figure("c2", "1e-9"), figure("L", "3"),
	} {
		_, stderr, code := forgetful(t, "", append(args, "--baseline", stored(t, baseline))...)
		assert.Zero(t, code, stderr)
	}
}

func TestDamagedFilesAreBadInput(t *testing.T) {
	t.Parallel()
	original, _, _ := forgetful(t, "", "verify", "--json", "--claim", "talk.informal1")
	for want, text := range map[string]string{
		"not a whole results file": original[:len(original)/2],
		"format version 2":         edit(t, original, `"version": (1)`, "2"),
		"no version":               "[]",
		"no list of results":       `{"version": 1}`,
		"unknown verdict":          edit(t, original, `"verdict": "(refuted)"`, "false"),
		"it needs a claim":         `{"version": 1, "results": [{"claim": "a", "verdict": null}]}`,
		"no version number":        `{"version": "1", "results": []}`,
		"has no list":              `{"version": 1, "results": {}}`,
		"format version 3":         `{"results": {}, "version": 3}`,
		"a claim and a verdict":    `{"version": 1, "results": [{}]}`,
		"limited to 0.5":           edit(t, original, `"delta": "(.*)"`, "7"),
	} {
		for _, args := range [][]string{{"replay"}, {"verify", "--baseline"}} {
			stdout, stderr, code := forgetful(t, "", append(args, stored(t, text))...)
			assert.Equal(t, badInput, code)
			assert.Empty(t, stdout)
			assert.Contains(t, stderr, want)
		}
	}
}
