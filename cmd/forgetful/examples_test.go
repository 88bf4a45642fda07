package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Every example in the manual is covered, by its kind:
//
//	console  is replayed as a transcript
//	go       is run from another module, in proofs_test
//	sh       has its forgetful commands run, cutShort if they are searches. The others take too long, and are checked
//	text     is an excerpt of a file that tests read
//
// A command within a line of text is checked, and not run.

var (
	fencedBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	otherBlock    = regexp.MustCompile("(?m)```|~~~|<pre|^(    |\t)\\s*(\\$|forgetful|go) ")
	inlineCommand = regexp.MustCompile("`((?:\\w+=\\S+ )*(?:go|forgetful) [^`]*[-/][^`]*)`") // with a flag or a path
	shellComment  = regexp.MustCompile(`\s+#.*`)
	shellJoint    = regexp.MustCompile(` (&&|\\?\|) `)
	parallelLine  = regexp.MustCompile(`^parallel '(.*)' :::.* (\S+)$`)
)

// commandsIn cuts shell text into commands. Of those that parallel runs, it gives the last.
func commandsIn(text string) (commands [][]string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(shellComment.ReplaceAllString(line, ""))
		if match := parallelLine.FindStringSubmatch(line); match != nil {
			line = strings.ReplaceAll(match[1], "{}", match[2])
		}
		for _, command := range shellJoint.Split(strings.Replace(line, "go run ./cmd/forgetful", "forgetful", 1), -1) {
			if command != "" {
				commands = append(commands, words(command))
			}
		}
	}
	return commands
}

func helpExamples(t *testing.T) (commands [][]string) {
	for _, name := range []string{"verify", "prove", "bound", "constants", "stages", "run", "refute", "check", "fuzz", "replay", "report"} {
		help, _, code := forgetful(t, "", name, "--help")
		require.Zero(t, code)
		example := regexp.MustCompile(`Example:\s+(forgetful .*)`).FindStringSubmatch(help)
		require.NotNil(t, example, name)
		commands = append(commands, words(example[1]))
	}
	return commands
}

// cutShort cuts a long search down to a few cases.
func cutShort(args []string) []string {
	if i := slices.Index(args, "--checks"); i >= 0 {
		args[i+1] = "8" // one for each shard
	}
	if i := slices.Index(args, "--for"); i >= 0 { // on a busy machine a short time may see no case at all
		args[i], args[i+1] = "--checks", "1"
	}
	return args
}

func runExamples(t *testing.T) {
	commands := helpExamples(t)
	for _, text := range manual(t) {
		for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
			if block[1] != "sh" {
				continue
			}
			for _, args := range commandsIn(block[2]) {
				if !slices.ContainsFunc(commands, func(listed []string) bool { return slices.Equal(listed, args) }) {
					commands = append(commands, cutShort(args))
				}
			}
		}
	}
	require.Contains(t, commands, []string{"forgetful", "verify"}, "the README's first command")
	for _, args := range commands {
		switch args[0] {
		case "forgetful":
			_, stderr, code := shown(t, args[1:]...)
			assert.Zero(t, code, "%v: %s", args, stderr)
		case "coqc": // .ci/run runs it
			assert.FileExists(t, args[1])
		}
	}
}

func TestEveryExampleIsCovered(t *testing.T) {
	t.Parallel()
	for name, text := range manual(t) {
		assert.NoError(t, checkExamples(t, text), name)
	}
}

func TestAnExampleThatNothingCoversFails(t *testing.T) {
	t.Parallel()
	sh := func(line string) string { return "```sh\n" + line + "\n```\n" }
	for text, want := range map[string]string{
		"```python\nprint(1)\n```\n":              "no test covers a block of python",
		"```\nforgetful verify\n```\n":            "no test covers a block of",
		"- A list\n  ```sh\n  ls\n  ```\n":        "no test covers the block at",
		"Type\n\n    forgetful verify\n":          "no test covers the block at",
		"```text\ncovered  x^7\n```\n":            "no excerpt",
		"Try `forgetful verify --short`":          "unknown flag",
		sh("make test"):                           "no test covers this program",
		sh("go test ./nowhere/..."):               "no Go files",
		sh("go test ./theory -fuzz FuzzClaims"):   "no Fuzz function",
		sh("go test ./assumptions -bench Nought"): "no Benchmark function",
		sh("go test -quick ./..."):                "has no flag -quick",
		sh("RAPID_CASES=5 go test ./..."):         "nothing reads RAPID_CASES",
		sh("go run ./bench -quick"):               "has no flag -quick",
		sh("go mod neaten"):                       "unknown help topic",
		sh("go run ./audit/arb | python no.py"):   "no.py",
	} {
		assert.ErrorContains(t, checkExamples(t, text), want, text)
	}
}

func checkExamples(t *testing.T, text string) error {
	var failures []error
	var commands [][]string
	for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
		switch kind, code := block[1], block[2]; kind {
		case "console", "go":
		case "sh":
			commands = append(commands, commandsIn(code)...)
		case "text":
			failures = append(failures, checkExcerpt(t, code))
		default:
			failures = append(failures, fmt.Errorf("no test covers a block of %s", kind))
		}
	}
	prose := fencedBlock.ReplaceAllString(text, "")
	if at := otherBlock.FindStringIndex(prose); at != nil {
		failures = append(failures, fmt.Errorf("no test covers the block at %.40q", prose[at[0]:]))
	}
	for _, match := range inlineCommand.FindAllStringSubmatch(prose, -1) {
		commands = append(commands, commandsIn(strings.Replace(match[1], "COMMAND", "verify", 1))...)
	}
	for _, args := range commands {
		if err := checkCommand(t, args); err != nil {
			failures = append(failures, fmt.Errorf("%v: %w", args, err))
		}
	}
	return errors.Join(failures...)
}

func checkExcerpt(t *testing.T, excerpt string) error {
	flat := func(text string) string { return strings.Join(strings.Fields(text), " ") + " " }
	for _, text := range documents(t, "proofs/*/*.proof", "proofs_test/testdata/*.txt") {
		if strings.Contains(flat(text), flat(excerpt)) {
			return nil
		}
	}
	return fmt.Errorf("%q is no excerpt of a proof or of test data", excerpt)
}

// checkCommand checks that what a command names exists.
func checkCommand(t *testing.T, args []string) error {
	if variable, _, isSetting := strings.Cut(args[0], "="); isSetting {
		if !strings.HasPrefix(variable, "GO") && !strings.Contains(source(t, "./internal/seeded"), `"`+variable+`"`) {
			return fmt.Errorf("nothing reads %s", variable)
		}
		return checkCommand(t, args[1:])
	}
	switch program := strings.Join(args[:min(2, len(args))], " "); {
	case args[0] == "forgetful":
		helped := false
		if _, err := newParser(&session{out: io.Discard, err: io.Discard}, args[1], func() { helped = true }).Parse(args[1:]); !helped {
			return err
		}
		return nil
	case args[0] == "coqc":
		return nil
	case args[0] == "python":
		_, err := fs.Stat(os.DirFS(checkout), args[1])
		return err
	case program == "go mod":
		help := exec.CommandContext(t.Context(), "go", "help", "mod", args[2])
		help.Dir = checkout
		if out, err := help.CombinedOutput(); err != nil {
			return errors.New(string(out))
		}
		return nil
	case program == "go test" || program == "go run" || program == "go install":
		return checkGo(t, args[1], args[2:])
	}
	return errors.New("no test covers this program")
}

// checkGo checks the packages, the flags and the names of tests.
func checkGo(t *testing.T, verb string, args []string) error {
	var code string
	for _, arg := range args {
		if strings.HasPrefix(arg, "./") {
			if source(t, arg) == "" {
				return fmt.Errorf("there are no Go files in %s", arg)
			}
			code += source(t, arg)
		}
	}
	functions := map[string]string{"run": "Test", "fuzz": "Fuzz", "bench": "Benchmark"}
	for i, arg := range args {
		name, isFlag := strings.CutPrefix(arg, "-")
		name, _, _ = strings.Cut(name, "=")
		switch {
		case !isFlag:
		case verb == "run" && regexp.MustCompile(`flag\.\w+\((&\S+ )?"`+name+`"`).MatchString(code):
		case verb != "test" || flag.Lookup("test."+name) == nil && name != "exec":
			return fmt.Errorf("it has no flag -%s", name)
		case functions[name] != "" && args[i+1] != "^$":
			declared := regexp.MustCompile(`\nfunc (`+functions[name]+`\w+)`).FindAllStringSubmatch(code, -1)
			wanted, _, _ := strings.Cut(args[i+1], "/")
			if !slices.ContainsFunc(declared, func(match []string) bool { return regexp.MustCompile(wanted).MatchString(match[1]) }) {
				return fmt.Errorf("no %s function matches %s", functions[name], wanted)
			}
		}
	}
	return nil
}

// source is the text of the Go files in ./folder, or in ./folder/... and below.
func source(t *testing.T, packages string) string {
	folder, below := strings.CutSuffix(packages, "/...")
	var text strings.Builder
	for depth := 0; depth == 0 || below && depth < 4; depth++ {
		paths, err := fs.Glob(os.DirFS(checkout), path.Join(folder, strings.Repeat("*/", depth), "*.go"))
		require.NoError(t, err)
		for _, file := range paths {
			text.WriteString(reportRead(t, checkout, file))
		}
	}
	return text.String()
}
