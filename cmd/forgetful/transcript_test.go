package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A transcript is a ```console block. "$ cat FILE" makes the file from the lines below it, and "$ sed 's|A|B|' FILE > COPY"
// edits a file of the checkout. Any other command is run, and must print those lines, where "…" stands for any text. A last line "exit N" gives an exit code other than 0.

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	shellWord    = regexp.MustCompile(`'([^']*)'|(\S+)`)
	gameNote     = regexp.MustCompile(`^forgetful: .*: read a \d+×\d+ game.*\n`)
)

var checkout, _ = filepath.Abs("../..") // before a test leaves this folder

// forgetful runs the command in this process.
func forgetful(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	var out, err strings.Builder
	code = execute(&session{ctx: t.Context(), in: strings.NewReader(stdin), out: &out, err: &err}, args)
	return out.String(), err.String(), code
}

func words(line string) (args []string) {
	for _, match := range shellWord.FindAllStringSubmatch(line, -1) {
		args = append(args, match[1]+match[2])
	}
	return args
}

func TestTranscripts(t *testing.T) {
	var files []string
	for _, pattern := range []string{"testdata/*.md", "../../README.md", "../../docs/*.md"} {
		matches, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, matches, pattern)
		files = append(files, matches...)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Chdir(t.TempDir())
			for _, block := range consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1) {
				for _, entry := range strings.Split("\n"+strings.TrimSuffix(block[1], "\n"), "\n$ ")[1:] {
					command, want, _ := strings.Cut(entry, "\n")
					replay(t, command, want)
				}
			}
		})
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
	stdout, stderr, code := forgetful(t, "", args[1:]...)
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

func TestExamplesInTheHelp(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"verify", "prove", "bound", "constants", "stages", "run", "refute", "check", "fuzz", "replay", "report"} {
		help, _, code := forgetful(t, "", name, "--help")
		require.Zero(t, code)
		example := regexp.MustCompile(`Example:\s+forgetful (.*)`).FindStringSubmatch(help)
		require.NotNil(t, example, name)
		_, stderr, code := forgetful(t, "", words(example[1])...)
		assert.Zero(t, code, "%s: %s", example[1], stderr)
	}
}
