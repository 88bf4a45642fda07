package main

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"syscall"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

type runCmd struct {
	Algo  string          `required:"" placeholder:"A" help:"oftrl, ftrl, oomd or omd; or omwu or ogda, which also set the regularizer."`
	Reg   *proofs.Subject `placeholder:"R" help:"${reg} The default is entropy."`
	YAlgo string          `placeholder:"A" help:"The y-player's algorithm, if it differs."`
	YReg  *proofs.Subject `placeholder:"R" help:"The y-player's regularizer, if it differs."`
	Delta proofs.Number   `required:"" xor:"game" placeholder:"D" help:"Play A_δ with this δ, from 1e-100 to 1/2."`
	gameFlags
	Eta     string `required:"" placeholder:"H" help:"The step size, from 1e-9 to 1e6, or adaptive:ε."`
	Rounds  count  `required:"" placeholder:"N" help:"How many rounds to play, up to 1e12."`
	Digits  count  `xor:"mode" placeholder:"K" help:"Certify this many digits, up to 10000. The default is 6."`
	Exact   bool   `xor:"mode" help:"Use exact fractions. This needs a quadratic regularizer and a constant step."`
	Float   bool   `xor:"mode" help:"Use plain float64, which is fast and uncertified."`
	Every   count  `xor:"rows" placeholder:"N" help:"Print only every Nth round, and the last."`
	Last    bool   `xor:"rows" help:"Print only the last round."`
	AllGaps bool   `help:"Also print the best gap so far, and the gap of the average strategies."`
	JSON    bool   `help:"Print one JSON object a line, in place of CSV."`
	plotFlag
}

func (c *runCmd) Run(s *session) error {
	if err := c.checkPlot(); err != nil {
		return err
	}
	match, err := c.match(s)
	if err != nil {
		return err
	}
	w := newRowWriter(s.out, c.JSON, c.AllGaps)
	opt := dynamics.Options{Rounds: int64(c.Rounds), Every: int64(c.Every), AllGaps: c.AllGaps}
	if c.Last {
		opt.Every = opt.Rounds
	}
	var bar progress
	if c.Last || !isTerminal(s.out) { // rows on the terminal are their own progress
		bar = s.progress(opt.Rounds, "rounds")
	}
	opt.Progress = func(round int64) {
		bar.set(round)
		_ = w.out.Flush() // the next write reports a failure
	}
	switch digits := int(cmp.Or(c.Digits, 6)); {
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

// copyRows writes whole rows only, so what was printed before an error or Ctrl-C stays usable.
func copyRows[T any](w *rowWriter, rows iter.Seq2[dynamics.Row[T], error], f format[T], bar progress, first func()) (err error) {
	for row, rowErr := range rows {
		if err = rowErr; err == nil {
			if !w.started {
				first()
			}
			err = writeRow(w, row, f)
		}
		if err != nil {
			break
		}
	}
	bar.clear()
	return cmp.Or(err, w.out.Flush())
}

func (c *runCmd) match(s *session) (m dynamics.Match, err error) {
	step, err := dynamics.ParseStep(c.Eta)
	if err != nil {
		return m, fmt.Errorf("--eta: %w", err)
	}
	if c.Rounds > dynamics.MaxRounds || c.Digits > dynamics.MaxDigits {
		return m, fmt.Errorf("--rounds is limited to 1e12, and --digits to %d", dynamics.MaxDigits)
	}
	x, err := rule(cmp.Or(c.Algo, " "), c.Reg, dynamics.Rule{Regularizer: theory.Entropy(), Step: step})
	if err != nil {
		return m, fmt.Errorf("--algo: %w", err)
	}
	y, err := rule(c.YAlgo, c.YReg, x)
	if err != nil {
		return m, fmt.Errorf("--y-algo: %w", err)
	}
	game, err := c.game(s)
	return dynamics.Match{Game: game, X: x, Y: y}, err
}

// rule changes a learner by whichever flags were given.
func rule(algorithm string, reg *proofs.Subject, r dynamics.Rule) (dynamics.Rule, error) {
	if reg != nil {
		r.Regularizer = reg.Regularizer
	}
	if algorithm == "" {
		return r, nil
	}
	parsed, implied, err := dynamics.ParseAlgorithm(algorithm)
	if err == nil && implied != nil && reg != nil && reg.Regularizer != implied {
		err = fmt.Errorf("%s uses the %s regularizer; for another, choose %v", algorithm, implied, parsed)
	}
	r.Algorithm, r.Regularizer = parsed, cmp.Or(implied, r.Regularizer)
	return r, err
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
