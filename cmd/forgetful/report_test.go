package main

import (
	"bytes"
	"context"
	"html"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	drawing "example.com/forgetful/cmd/forgetful/internal/figures"
)

func reportExecute(ctx context.Context, stdin string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = execute(&session{ctx: ctx, in: strings.NewReader(stdin), out: &out, err: &errs}, args)
	return code, out.String(), errs.String()
}

func reportRead(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

// reportWords splits a command line as a shell would, for words that hold no quote.
func reportWords(line string) (words []string) {
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		words = append(words, strings.Trim(word, "'"))
	}
	return words
}

func TestReportPage(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "new", "folder")
	code, _, stderr := reportExecute(t.Context(), "", "report", "--reg", "-x + x^2", "--out", dir)
	require.Equal(t, 0, code, stderr)
	for _, name := range reportFiles() {
		assert.NotEmpty(t, reportRead(t, dir, name))
	}
	_, err := readResults(filepath.Join(dir, resultsFile))
	require.NoError(t, err)

	page := reportRead(t, dir, pageFile)
	assert.Contains(t, html.UnescapeString(page), "Proved for -x + x^2: at every δ ≤ 0.01")
	assert.NotRegexp(t, `<script|<link|@import|url\(|https?:|ZgotmplZ`, page)
	for _, reference := range regexp.MustCompile(`(?:src|srcset|href)="(.{0,30})`).FindAllStringSubmatch(page, -1) {
		assert.Regexp(t, `^(#|data:image/svg)`, reference[1])
	}

	shown := regexp.MustCompile(`(?s)<figure id="([^"]*)">.*?<img .*?<figcaption>(.*?)</figcaption>`).FindAllStringSubmatch(page, -1)
	require.Len(t, shown, len(drawing.Names()))
	for i, name := range drawing.Names() {
		assert.Equal(t, name, shown[i][1])
		assert.Contains(t, shown[i][2], "regime")
		commands := regexp.MustCompile(`<code>forgetful (.*?)</code>`).FindAllStringSubmatch(html.UnescapeString(shown[i][2]), -1)
		require.Greater(t, len(commands), 1, name)
		assert.Contains(t, commands[0][1], "report --reg '-x + x^2' --out")
		for _, command := range commands[1:] {
			args := reportWords(command[1])
			if args[0] == "run" && args[1] != "--leap" {
				args = append(args, "--last", "--float")
			}
			code, _, stderr := reportExecute(t.Context(), "", args...)
			assert.Equal(t, 0, code, "%s: %s", command[1], stderr)
		}
	}
}

func TestReportOnRegularizerThatCannotPlay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	stale := filepath.Join(dir, "oftrl-variants.svg")
	require.NoError(t, os.WriteFile(stale, []byte("earlier"), 0o666))
	code, _, stderr := reportExecute(t.Context(), "", "report", "--reg", "-x^2", "--out", dir)
	require.Equal(t, 1, code, stderr)
	page := reportRead(t, dir, pageFile)
	assert.Contains(t, page, "-x^2 fails an assumption")
	assert.Contains(t, page, "-x^2 is left out: not convex")
	assert.NotContains(t, page, "Proved for")
	assert.Equal(t, "earlier", reportRead(t, stale))
	assert.Contains(t, stderr, "no part of this report: oftrl-variants.svg\n")
}

func reportAndPlotRejectBadInput(t *testing.T) {
	require.NoError(t, os.WriteFile("file", nil, 0o666))
	require.NoError(t, os.MkdirAll(filepath.Join("taken", pageFile), 0o777))
	const run = "run --algo omwu --delta 0.01 --eta 0.1 --rounds 10 "
	for line, want := range map[string]string{
		"report":                     "--out",
		"report --out ''":            "--out",
		"report --out file":          "cannot write",
		"report --out file/below":    "cannot write",
		"report --out taken":         "not a regular file",
		"report --out new --reg x^^": "--reg",
		run + "--plot a.pdf":         ".svg or .png",
		run + "--plot ''":            ".svg or .png",
		run + "--plot missing/a.svg": "cannot write",
	} {
		code, stdout, stderr := reportExecute(t.Context(), "", reportWords(line)...)
		assert.Equal(t, badInput, code, line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, want, line)
		assert.Equal(t, 1, strings.Count(stderr, "\n"), line)
	}

	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	code, _, _ := reportExecute(stopped, "", "report", "--reg", "euclidean", "--out", "new")
	assert.Equal(t, interrupted, code)

	left, err := filepath.Glob("*")
	require.NoError(t, err)
	assert.Equal(t, []string{"file", "taken"}, left)
}

func TestReportPlotOfAnyRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, c := range []struct {
		game, flags string
		orbit       bool
	}{
		{"0.51,0.5\n0,1", "--rounds 1", true},
		{"0.51,0.5\n0,1", "--rounds 300 --last --float", true},
		{"0.51,0.5\n0,1", "--rounds 20 --every 7 --exact", true},
		{"1,0\n0,1", "--rounds 20", true}, // it starts at the equilibrium
		{"3", "--rounds 5", false},
		{"0,1,0.5\n2,0,1.5", "--rounds 50", false},
	} {
		for _, file := range []string{"a.svg", "a.PNG"} {
			args := append(reportWords("run --algo ogda --eta 0.1 --game - "+c.flags), "--plot", filepath.Join(dir, file))
			code, _, stderr := reportExecute(t.Context(), c.game, args...)
			require.Equal(t, 0, code, "%v: %s", c, stderr)
		}
		svg := reportRead(t, dir, "a.svg")
		assert.Contains(t, svg, "duality gap")
		assert.Equal(t, c.orbit, strings.Contains(svg, "Orbit"), c)
		assert.Equal(t, strings.Contains(c.flags, "--float"), strings.Contains(svg, "uncertified"), c)
		_, err := png.Decode(bytes.NewBufferString(reportRead(t, dir, "a.PNG")))
		assert.NoError(t, err)
	}
}
