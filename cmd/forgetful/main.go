// Command forgetful checks that optimistic FTRL can keep a constant duality gap for Ω(1/δ) rounds of a 2×2 game.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"reflect"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/alecthomas/kong"

	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

type commands struct {
	Verify    verifyCmd    `cmd:"" help:"Check the theorem and the talk's other claims."`
	Prove     proveCmd     `cmd:"" help:"Check proof files, the project's or your own, and write them for Coq."`
	Bound     boundCmd     `cmd:"" help:"Prove the largest gap that the sharper theorem gives for a regularizer."`
	Constants constantsCmd `cmd:"" help:"Derive and prove a regularizer's constants, or check given ones."`
	Stages    stagesCmd    `cmd:"" help:"Certify the stage times and peak gap of the first lap on A_δ."`
	Run       runCmd       `cmd:"" help:"Play two learners on a game, and stream the rounds as CSV."`
	Refute    refuteCmd    `cmd:"" help:"Find a game and a round at which the gap exceeds a proposed rate."`
	Check     checkCmd     `cmd:"" help:"Test a conjecture of your own, typed in one line."`
	Fuzz      fuzzCmd      `cmd:"" help:"Search at random for violations, and shrink them."`
	Replay    replayCmd    `cmd:"" help:"Check each witness in a results file again."`
	Report    reportCmd    `cmd:"" help:"Write a self-contained page with the verdicts and the figures."`
}

const description = `Checks, with all rounding accounted for, that optimistic FTRL can still have a constant duality gap after Ω(1/δ) rounds of the game A_δ = [[1/2 + δ, 1/2], [0, 1]].

Numbers are read exactly: 0.01, 1e-30 or 1/3.

Exit codes: 0 as expected, 1 a claim failed, 2 bad input, 3 undecided or nothing applicable.`

const regHelp = `entropy, euclidean, logbarrier, tsallis, tsallis:β, a formula in x such as 'x*log(x) - log(x)/10' for R = Σψ(xᵢ), or a formula in x1 and x2 for the whole R.`

// The exit codes that are not a result.Status.
const (
	badInput    = 2
	interrupted = 130
)

// session is what a command works with. It sets status when it has something to report other than success.
type session struct {
	ctx      context.Context
	in       io.Reader
	out, err io.Writer
	status   result.Status
	// searching is set for a command that answers Ctrl-C with what it has found.
	searching atomic.Bool
}

func main() {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe then shows as an error, and the command can stop cleanly
	s := &session{in: os.Stdin, out: os.Stdout, err: os.Stderr}
	s.watchForInterrupt()
	os.Exit(execute(s, os.Args[1:]))
}

func execute(s *session, args []string) int {
	if len(args) == 0 || args[0] == "help" {
		args = append(args[min(len(args), 1):], "--help")
	}
	helped := false
	command, err := newParser(s, args[0], func() { helped = true }).Parse(args)
	if helped {
		return 0
	}
	if err == nil {
		err = checkRepeats(command)
	}
	if err == nil {
		err = command.Run(s)
	}
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return int(s.status)
	case errors.Is(err, context.Canceled):
		return interrupted
	}
	s.note("%s", strings.Join(strings.Fields(err.Error()), " "))
	if errors.Is(err, theory.ErrUndecided) {
		return int(result.Inconclusive)
	}
	return badInput
}

func newParser(s *session, first string, onHelp func()) *kong.Kong {
	return kong.Must(&commands{}, kong.Name("forgetful"), kong.Description(description), kong.Vars{"reg": regHelp},
		kong.Writers(s.out, s.err), kong.Exit(func(int) { onHelp() }), kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}), onlyCommand(first))
}

// onlyCommand leaves out the others if a word names a command. Reading all their flags is a fifth of a short run.
func onlyCommand(word string) kong.Option {
	var others []string
	all := reflect.TypeFor[commands]()
	for field := range all.Fields() {
		if strings.ToLower(field.Name) != word {
			others = append(others, field.Name)
		}
	}
	if len(others) == all.NumField() {
		return kong.IgnoreFields()
	}
	return kong.IgnoreFields(`^commands\.(` + strings.Join(others, "|") + `)$`)
}

// note writes one line to standard error.
func (s *session) note(format string, args ...any) {
	_, _ = fmt.Fprintf(s.err, "forgetful: "+format+"\n", args...) // there is nowhere left to report a failure
}

// print writes a value as JSON, or else the text made for a person.
func (s *session) print(asJSON bool, value any, text string) error {
	if !asJSON {
		_, err := io.WriteString(s.out, text)
		return err
	}
	encoder := json.NewEncoder(s.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}
