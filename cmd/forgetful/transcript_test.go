package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A transcript is a ```console block. "$ cat FILE" makes the file from the lines below it, and "$ sed 's|A|B|' FILE > COPY"
// edits a file of the checkout. Any other command is run, and must print those lines, where "…" stands for any text. A last line "exit N" gives an exit code other than 0.

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	shellWord    = regexp.MustCompile(`'([^']*)'|(\S+)`)
	writesFiles  = regexp.MustCompile(`(?m)^\$ (cat|sed|.* --(out|coq|plot))\b`)
	usesFiles    = regexp.MustCompile(`^(prove|replay)|--(out|plot|baseline|game)`)
	gameNote     = regexp.MustCompile(`^forgetful: .*: read a \d+×\d+ game.*\n`)
)

var checkout, _ = filepath.Abs("../..") // before a test leaves this folder

// forgetful runs the command in this process.
func forgetful(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	var out, err strings.Builder
	code = execute(&session{ctx: t.Context(), in: strings.NewReader(stdin), out: &out, err: &err}, args)
	return out.String(), err.String(), code
}

// outputs holds a func() printed for each command line that has been run and uses no file.
var outputs sync.Map

type printed struct {
	stdout, stderr string
	code           int
}

// shown runs a command that a document shows. If it uses no file, it is run once however many show it.
func shown(t *testing.T, args ...string) (stdout, stderr string, code int) {
	line := strings.Join(args, "\x00")
	if usesFiles.MatchString(line) {
		return forgetful(t, "", args...)
	}
	run, _ := outputs.LoadOrStore(line, sync.OnceValue(func() (p printed) {
		p.stdout, p.stderr, p.code = forgetful(t, "", args...)
		return p
	}))
	p := run.(func() printed)()
	return p.stdout, p.stderr, p.code
}

func words(line string) (args []string) {
	for _, match := range shellWord.FindAllStringSubmatch(line, -1) {
		args = append(args, match[1]+match[2])
	}
	return args
}

// manual is the text of each of the project's documents, by its path.
func manual(t *testing.T) map[string]string { return documents(t, "*.md", "docs/*.md") }

func documents(t *testing.T, patterns ...string) map[string]string {
	texts := map[string]string{}
	for _, pattern := range patterns {
		paths, err := fs.Glob(os.DirFS(checkout), pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths, pattern)
		for _, path := range paths {
			texts[path] = strings.ReplaceAll(reportRead(t, checkout, path), "\r", "")
		}
	}
	return texts
}

// transcripts is the console blocks of each file that has any, joined. It has those that write files, or the others.
func transcripts(t *testing.T, writing bool) map[string]string {
	texts := documents(t, "cmd/forgetful/testdata/*.md")
	maps.Copy(texts, manual(t))
	for path, text := range texts {
		texts[path] = ""
		for _, block := range consoleBlock.FindAllStringSubmatch(text, -1) {
			texts[path] += block[1]
		}
	}
	maps.DeleteFunc(texts, func(_, text string) bool { return text == "" || writesFiles.MatchString(text) != writing })
	return texts
}

// The process has one working folder, so the tests that write to it take turns here. All others run beside them.
func TestInTheWorkingFolder(t *testing.T) {
	t.Parallel()
	inFolder := func(name string, test func(*testing.T)) {
		t.Run(name, func(t *testing.T) {
			require.NoError(t, os.Chdir(t.TempDir()))
			defer func() { require.NoError(t, os.Chdir(checkout)) }()
			test(t)
		})
	}
	for path, text := range transcripts(t, true) {
		inFolder(filepath.Base(path), func(t *testing.T) { replayTranscript(t, text) })
	}
	inFolder("the examples in the help and in sh blocks", runExamples)
	inFolder("report and plot reject bad input", reportAndPlotRejectBadInput)
}

func TestTranscripts(t *testing.T) {
	t.Parallel()
	for path, text := range transcripts(t, false) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			replayTranscript(t, text)
		})
	}
}

func replayTranscript(t *testing.T, text string) {
	entries := strings.Split("\n"+strings.TrimSuffix(text, "\n"), "\n$ ")
	require.Empty(t, entries[0], "a transcript starts with a command")
	for _, entry := range entries[1:] {
		command, want, _ := strings.Cut(entry, "\n")
		replay(t, command, want)
	}
}

func replay(t *testing.T, command, want string) {
	args := words(strings.Replace(command, "go run ./cmd/forgetful", "forgetful", 1))
	if args[0] == "cat" {
		require.NoError(t, os.WriteFile(args[1], []byte(want+"\n"), 0o600))
		return
	}
	if args[0] == "sed" {
		edit := strings.Split(args[1], "|")
		text, err := os.ReadFile(filepath.Join(checkout, args[2]))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(args[4], []byte(strings.ReplaceAll(string(text), edit[1], edit[2])), 0o600))
		return
	}
	require.Equal(t, "forgetful", args[0])
	stdout, stderr, code := shown(t, args[1:]...)
	if code == badInput {
		assert.Empty(t, stdout, command)
		assert.Equal(t, 1, strings.Count(gameNote.ReplaceAllString(stderr, ""), "\n"), command)
	}
	got := stderr + stdout
	if code != 0 {
		got += fmt.Sprint("exit ", code)
	}
	assert.Equal(t, code != 0, regexp.MustCompile(`exit \d+$`).MatchString(want), "the exit code of %s", command)
	pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "\n?$"
	assert.True(t, regexp.MustCompile(pattern).MatchString(got), "$ %s\n%s\nshould be\n%s", command, got, want)
}
