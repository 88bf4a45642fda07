package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"syscall"
	"time"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

type runCmd struct {
	learnerFlags
	Delta proofs.Number `required:"" xor:"game" placeholder:"D" help:"Play A_δ with this δ, from 1e-100 to 1/2."`
	gameFlags
	Rounds  rounds `required:"" placeholder:"N" help:"How many rounds to play, up to 1e12, or 1e110 with --leap."`
	Digits  count  `xor:"mode" placeholder:"K" help:"Certify this many digits, up to 10000. The default is 6, or 3 with --leap."`
	Exact   bool   `xor:"mode,leap" help:"Use exact fractions. This needs a quadratic regularizer and a constant step."`
	Float   bool   `xor:"mode,leap" help:"Use plain float64, which is fast and uncertified."`
	Leap    bool   `xor:"leap" help:"Cross many rounds at a time, with certified results. This needs a 2×2 game and constant steps."`
	Every   rounds `xor:"rows" placeholder:"N" help:"Print only every Nth round, and the last."`
	Last    bool   `xor:"rows" help:"Print only the last round."`
	AllGaps bool   `help:"Also print the best gap so far, the gap of the average strategies, and the mean of the gaps."`
	JSON    bool   `help:"Print one JSON object a line, in place of CSV."`
	plotFlag
}

const defaultDigits = 6

func (c *runCmd) Run(s *session) error {
	if err := c.checkPlot(); err != nil {
		return err
	}
	match, err := c.match(s)
	if err != nil {
		return err
	}
	if c.Leap {
		return c.leap(s, match)
	}
	w := newRowWriter(s.out, c.JSON, c.AllGaps)
	opt := dynamics.Options{Rounds: c.Rounds.count(), Every: c.Every.count(), AllGaps: c.AllGaps}
	if c.Last {
		opt.Every = opt.Rounds
	}
	var bar progress
	if c.Last || !isTerminal(s.out) { // rows on the terminal are their own progress
		bar = s.progress(opt.Rounds, "rounds")
	}
	pace := forecast{rounds: opt.Rounds, slowing: c.Exact}
	opt.Progress = func(round int64) {
		if seconds, announce := pace.observe(round, time.Now()); announce {
			bar.erase()
			s.note("this run will take %s%s", roughly(seconds), leapAdvice(match))
		}
		bar.set(round)
		_ = w.out.Flush() // the next write reports a failure
	}
	switch digits := int(cmp.Or(c.Digits, defaultDigits)); {
	case c.Float:
		err = copyRows(w, match.Float(s.ctx, opt), floatFormat, bar, func() { s.note("float64 mode: these numbers are uncertified") })
	case c.Exact:
		err = copyRows(w, match.Exact(s.ctx, opt), exactFormat, bar, func() {})
	default:
		err = copyRows(w, match.Certified(s.ctx, digits, opt), certifiedFormat(digits), bar, func() {})
	}
	if errors.Is(err, syscall.EPIPE) {
		return c.savePlotIfQuick(s, match, opt.Rounds, c.Float)
	}
	if err != nil {
		return err
	}
	return c.savePlot(s.ctx, s, match, opt.Rounds, c.Float)
}

// leapAdvice is empty unless the match can leap.
func leapAdvice(m dynamics.Match) string {
	if leap.Check(m) != nil {
		return ""
	}
	return "; --leap encloses the rounds that you print without stepping through the rest"
}

// copyRows writes whole rows only, so what was printed before an error or Ctrl-C stays usable.
func copyRows[T any](w *rowWriter, rows iter.Seq2[dynamics.Row[T], error], f format[T], bar progress, first func()) (err error) {
	var round [20]byte // holds any int64
	for row, rowErr := range rows {
		if rowErr != nil {
			err = rowErr
			break
		}
		if !w.started {
			first()
		}
		if err = writeRow(w, strconv.AppendInt(round[:0], row.T, 10), row, f); err != nil {
			break
		}
	}
	bar.clear()
	return cmp.Or(err, w.out.Flush())
}

func (c *runCmd) match(s *session) (m dynamics.Match, err error) {
	switch {
	case c.Algo == nil:
		return m, errors.New("missing flags: --algo=A")
	case !c.Leap && (c.Rounds.count() > dynamics.MaxRounds || c.Digits > dynamics.MaxDigits):
		return m, fmt.Errorf("--rounds is limited to 1e12, and --digits to %d; --leap goes on to round 1e110", dynamics.MaxDigits)
	}
	known := parameters{}
	if c.Delta.Rat != nil {
		known["delta"] = c.Delta.Rat
	}
	rules, err := c.rules(nil, known)
	if err != nil {
		return m, err
	}
	game, err := c.game(s)
	return dynamics.Match{Game: game, X: rules[dynamics.X], Y: rules[dynamics.Y]}, err
}

func (c *runCmd) game(s *session) (*theory.Game, error) {
	if c.Delta.Rat != nil {
		if err := theory.DeltaRange.Check(c.Delta.Rat); err != nil {
			return nil, err
		}
		return theory.HardGame(c.Delta.Rat), nil
	}
	return c.readGame(s)
}
