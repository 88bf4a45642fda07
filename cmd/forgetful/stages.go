package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strconv"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

type stagesCmd struct {
	learnerFlags
	Delta numbers `required:"" placeholder:"D,…" help:"The game's δ, from 1e-100 to 1/2. Several values of this or of --eta make a sweep, with a row for each pair."`
	Laps  count   `placeholder:"N" help:"Also list this many whole laps, up to 1000."`
	JSON  bool    `xor:"format" help:"Print JSON in place of the table. A sweep has one object a line."`
	CSV   bool    `xor:"format" help:"Print a row of CSV for each pair."`
}

// A time that never comes is null, and so is a peak over no rounds.
type stagesJSON struct {
	InRegime bool                `json:"in_regime"`
	Ts       *interval.Enclosure `json:"Ts"`
	T1       *interval.Enclosure `json:"T1"`
	T2       *interval.Enclosure `json:"T2"`
	Texit    *interval.Enclosure `json:"Texit"`
	PeakGap  *interval.Enclosure `json:"peak_gap"`
	LapPeak  *interval.Enclosure `json:"lap_peak"`
	Laps     []lapJSON           `json:"laps,omitzero"`

	Reg   string        `json:"reg"` // the x-player's, as is Eta
	Delta proofs.Number `json:"delta"`
	Eta   proofs.Number `json:"eta"`

	regime      string
	stagesKnown bool // even if the laps are not
}

type lapJSON struct {
	T1      *interval.Enclosure `json:"T1"`
	T2      *interval.Enclosure `json:"T2"`
	Texit   *interval.Enclosure `json:"Texit"`
	LapPeak *interval.Enclosure `json:"lap_peak"`
}

// pair is the learners on A_δ.
func (f learnerFlags) pair(delta, defaultEta *big.Rat) (lap.Pair, error) {
	if err := theory.DeltaRange.Check(delta); err != nil {
		return lap.Pair{}, err
	}
	rules, err := f.rules(defaultEta, parameters{"delta": delta})
	return lap.Pair{Delta: delta, X: rules[dynamics.X], Y: rules[dynamics.Y]}, err
}

func (c *stagesCmd) Run(s *session) error {
	pairs, err := c.pairs()
	if err != nil {
		return err
	}
	if len(pairs) > 1 || c.CSV {
		return c.sweep(s, pairs)
	}
	out, lapErr := c.stages(s.ctx, pairs[0])
	if !out.stagesKnown {
		return lapErr
	}
	if err := s.print(c.JSON, out, out.table(lapErr != nil)); err != nil {
		return err
	}
	if lapErr != nil && c.Laps == 0 { // the stages that were asked for are all there
		s.note("the lap peak is %v", lapErr)
		return nil
	}
	return lapErr
}

// stages returns what it knows of the pair, even with an error.
func (c *stagesCmd) stages(ctx context.Context, pair lap.Pair) (out stagesJSON, err error) {
	out.Reg, out.Delta.Rat, out.Eta.Rat = pair.X.Regularizer.String(), pair.Delta, pair.X.Step.Eta()
	stages, laps, lapErr := lap.Laps(ctx, pair, int(cmp.Or(c.Laps, 1)))
	if lapErr != nil && !errors.Is(lapErr, lap.ErrUnfinished) && !errors.Is(lapErr, theory.ErrUndecided) {
		return out, lapErr
	}
	if out.InRegime, out.regime, err = regimeOf(pair); err != nil {
		return out, err
	}
	if out.stagesKnown = lapErr == nil || errors.Is(lapErr, lap.ErrUnfinished); !out.stagesKnown {
		return out, lapErr
	}
	out.Ts, out.T1, out.T2, out.Texit = showTime(stages.Ts), showTime(stages.T1), showTime(stages.T2), showTime(stages.Texit)
	out.PeakGap = show(stages.PeakGap, 8)
	listed := []lapJSON{}
	for _, l := range laps {
		listed = append(listed, lapJSON{showTime(l.T1), showTime(l.T2), showTime(l.Texit), show(l.Peak, 5)})
	}
	if len(listed) > 0 {
		out.LapPeak = listed[0].LapPeak
	}
	if c.Laps > 0 {
		out.Laps = listed
	}
	return out, lapErr
}

// regimeOf says whether the theorem speaks of the pair.
func regimeOf(pair lap.Pair) (inRegime bool, text string, err error) {
	x, y := pair.X, pair.Y
	plain := func(r dynamics.Rule) bool {
		return r.Algorithm == dynamics.OFTRL && r.First == nil && (r.Discount == nil || r.Discount.Cmp(big.NewRat(1, 1)) == 0)
	}
	if !plain(x) || !plain(y) || x.Regularizer.String() != y.Regularizer.String() || x.Step.Eta().Cmp(y.Step.Eta()) != 0 {
		return false, "no: the theorem is about two copies of OFTRL, with no discount or start", nil
	}
	report, err := assumptions.Derive(x.Regularizer, nil)
	if err != nil {
		return false, "", err
	}
	if report.Verdict() != theory.Proved {
		return false, fmt.Sprintf("no: the assumptions are %v (%s)", report.Verdict(), report.Weakest().Reason), nil
	}
	inRegime, text = report.InRegime(pair.Delta, x.Step.Eta()), "no"
	if inRegime {
		text = "yes"
	}
	return inRegime, text + fmt.Sprintf(" (δ ≤ %s and η ≤ %s)", interval.Text(report.DeltaMax), interval.Text(report.EtaMax())), nil
}

// show is nil for what is undefined.
func show(value interval.Float, digits int) *interval.Enclosure {
	if !value.Defined() {
		return nil
	}
	return new(value.Enclosure(digits))
}

func showTime(round interval.Float) *interval.Enclosure {
	if round.Width() < 10 { // a round known to within a few is shown in full
		return show(round, 16)
	}
	return show(round, 8)
}

func (out stagesJSON) table(unfinished bool) string {
	or := func(e *interval.Enclosure, otherwise string) string {
		if e == nil {
			return otherwise
		}
		return e.String()
	}
	noPeak := "none"
	if unfinished {
		noPeak = "undecided"
	}
	text := align([][]string{
		{"in regime", out.regime},
		{"Ts", or(out.Ts, "not in the first lap"), "first round with x ≥ 3/4"},
		{"T1", or(out.T1, "never"), "first round with x ≥ 1/(1 + δ)"},
		{"T2", or(out.T2, "never"), "then y ≥ 1/(2(1 + δ))"},
		{"Texit", or(out.Texit, "never"), "then x < 1/(1 + δ)"},
		{"peak gap", or(out.PeakGap, "none"), "largest over T2 ≤ t < Texit"},
		{"lap peak", or(out.LapPeak, noPeak), "largest from T1 until the next T1"},
	})
	if len(out.Laps) == 0 {
		return text
	}
	rows := [][]string{{"lap", "T1", "T2", "Texit", "lap peak"}}
	for i, l := range out.Laps {
		rows = append(rows, []string{strconv.Itoa(i + 1), l.T1.String(), or(l.T2, "never"), or(l.Texit, "never"), l.LapPeak.String()})
	}
	return text + "\n" + align(rows)
}
