//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/proofs/result"
)

const commandLineVariable = "FORGETFUL_TEST_COMMAND"

// interruptedProcess runs a command in a copy of the test binary, in an empty folder, and presses Ctrl-C.
// Its standard input stays open and silent.
func interruptedProcess(t *testing.T, line string) (stdout string, code int, left []os.DirEntry) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second) // far past the grace, so that a busy machine passes
	defer cancel()
	self, err := os.Executable()
	require.NoError(t, err)
	var out strings.Builder
	process := exec.CommandContext(ctx, self, "-test.run=^TestCtrlC$")
	process.Env = append(os.Environ(), commandLineVariable+"="+line)
	process.Dir, process.Stdout = t.TempDir(), &out
	_, err = process.StdinPipe()
	require.NoError(t, err)
	ready, err := process.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	_, err = ready.Read(make([]byte, 1))
	require.NoError(t, err)
	time.Sleep(200 * time.Millisecond)
	require.NoError(t, process.Process.Signal(os.Interrupt))
	_ = process.Wait() // the exit code says the same
	left, err = os.ReadDir(process.Dir)
	require.NoError(t, err)
	return out.String(), process.ProcessState.ExitCode(), left
}

func TestCtrlC(t *testing.T) {
	if line := os.Getenv(commandLineVariable); line != "" {
		s := &session{in: os.Stdin, out: os.Stdout, err: os.Stderr}
		s.watchForInterrupt()
		fmt.Fprintln(os.Stderr, "ready")
		os.Exit(execute(s, words(line)))
	}
	t.Parallel()
	for _, line := range []string{
		"run --algo omwu --game - --eta 0.1 --rounds 1 --plot p.svg",
		"run --algo omwu --delta 0.01 --eta 0.1 --rounds 1e12 --plot p.svg",
		"verify --baseline /dev/stdin --out results.json",
		"report --out report",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			stdout, code, left := interruptedProcess(t, line)
			assert.Equal(t, interrupted, code)
			assert.Empty(t, left)
			assert.True(t, stdout == "" || strings.HasSuffix(stdout, "\n"), "the last row is whole")
		})
	}
	t.Run("fuzz", func(t *testing.T) {
		t.Parallel()
		stdout, _, left := interruptedProcess(t, "fuzz --claim talk.y-falls --for 1h --out found.json")
		assert.Contains(t, stdout, "talk.y-falls")
		assert.Len(t, left, 1)
	})
	t.Run("fuzz, in a case that never ends", func(t *testing.T) {
		t.Parallel()
		_, code, _ := interruptedProcess(t, "fuzz --reg (1+x)^1000000 --for 1h")
		assert.Contains(t, []int{int(result.Inconclusive), interrupted}, code)
	})
}

func TestPlotAfterAClosedPipe(t *testing.T) {
	for rounds, drawn := range map[string]bool{"10": true, "1e12": false} {
		path := filepath.Join(t.TempDir(), "p.svg")
		var stderr strings.Builder
		s := &session{ctx: t.Context(), out: failingWriter{syscall.EPIPE}, err: &stderr}
		assert.Zero(t, execute(s, append(words("run --algo omwu --delta 0.01 --eta 0.1 --rounds "+rounds), "--plot", path)))
		_, err := os.Stat(path)
		assert.Equal(t, drawn, err == nil)
		assert.Equal(t, !drawn, strings.Contains(stderr.String(), "p.svg is not drawn"))
	}
}
