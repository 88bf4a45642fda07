package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// leapDigits is the default of --digits with --leap.
const leapDigits = 3

// leap is run --leap.
func (c *runCmd) leap(s *session, match dynamics.Match) error {
	if c.Plot != nil {
		return errors.New("--plot draws every round, so it cannot be used with --leap")
	}
	if err := match.Check(); err != nil {
		return err
	}
	opt := leap.Options{Rounds: c.Rounds.n, Every: c.Every.n, Digits: int(cmp.Or(c.Digits, leapDigits)), AllGaps: c.AllGaps}
	if c.Last {
		opt.Every = opt.Rounds
	}
	w, f := newRowWriter(s.out, c.JSON, c.AllGaps), certifiedFormat(opt.Digits)
	var firstWide *big.Int
	for row, err := range leap.Rows(s.ctx, match, opt) {
		if err == nil {
			err = writeRow(w, row.T.Append(nil, 10), stepped(row), f)
		}
		if err != nil {
			return cmp.Or(w.out.Flush(), err)
		}
		if row.Wide {
			firstWide = cmp.Or(firstWide, row.T)
		}
	}
	if err := w.out.Flush(); err != nil || firstWide == nil {
		return err
	}
	return fmt.Errorf("%w: round %s is enclosed less tightly than 1e-%d, as a round in a sharp turn or after many laps can be",
		theory.ErrUndecided, interval.Text(new(big.Rat).SetInt(firstWide)), opt.Digits)
}

// stepped gives a row the shape of a stepped one, but for its round.
func stepped(row leap.Row) dynamics.Row[interval.Big] {
	at := func(q leap.Quantity) interval.Big { return row.At(q).Big(64) }
	return dynamics.Row[interval.Big]{
		X: []interval.Big{at(leap.X), at(leap.OneMinusX)}, Y: []interval.Big{at(leap.Y), at(leap.OneMinusY)},
		Gap: at(leap.Gap), Best: at(leap.BestGap), Average: at(leap.AverageGap), Mean: at(leap.MeanGap),
	}
}

// rounds is a positive whole number of any size, which may be written as 1e30. It is nil if it was not given.
type rounds struct{ n *big.Int }

func (r *rounds) UnmarshalText(text []byte) error {
	if err := new(count).UnmarshalText(text); err != nil {
		return err
	}
	r.n = interval.MustParse(string(text)).Num()
	return nil
}

// count is the number for a stepped run: 0 if it was not given, and past that run's limit if it is too large.
func (r rounds) count() int64 {
	switch {
	case r.n == nil:
		return 0
	case r.n.IsInt64():
		return r.n.Int64()
	}
	return dynamics.MaxRounds + 1
}
