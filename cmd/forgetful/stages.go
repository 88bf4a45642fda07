package main

import (
	"fmt"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

type stagesCmd struct {
	Reg   *proofs.Subject `required:"" placeholder:"R" help:"${reg}"`
	Delta proofs.Number   `required:"" placeholder:"D" help:"The game's δ, from 1e-100 to 1/2."`
	Eta   proofs.Number   `required:"" placeholder:"H" help:"The step size η, from 1e-9 to 1e6."`
	JSON  bool            `help:"Print JSON in place of the table."`
}

type stagesJSON struct {
	InRegime bool                `json:"in_regime"`
	Ts       *interval.Enclosure `json:"Ts"`
	T1       *interval.Enclosure `json:"T1"`
	T2       *interval.Enclosure `json:"T2"`
	Texit    *interval.Enclosure `json:"Texit"`
	PeakGap  *interval.Enclosure `json:"peak_gap"`
}

func (c *stagesCmd) Run(s *session) error {
	stages, err := lap.First(s.ctx, lap.OFTRL(c.Reg.Regularizer, c.Delta.Rat, c.Eta.Rat))
	if err != nil {
		return err
	}
	report, err := assumptions.Derive(c.Reg.Regularizer, nil)
	if err != nil {
		return err
	}
	var out stagesJSON
	regime := fmt.Sprintf("no: the assumptions are %v (%s)", report.Verdict(), report.Weakest().Reason)
	if report.Verdict() == theory.Proved {
		out.InRegime, regime = report.InRegime(c.Delta.Rat, c.Eta.Rat), "no"
		if out.InRegime {
			regime = "yes"
		}
		regime += fmt.Sprintf(" (δ ≤ %s and η ≤ %s)", interval.Text(report.DeltaMax), interval.Text(report.EtaMax()))
	}
	rows := [][]string{{"in regime", regime}}
	show := func(name string, value interval.Float, meaning string) *interval.Enclosure {
		if !value.Defined() {
			rows = append(rows, []string{name, "not in the first lap", meaning})
			return nil
		}
		digits := 8
		if value.Width() < 10 && value.Lo >= 1 { // a round known to within a few is shown in full
			digits = 16
		}
		e := value.Enclosure(digits)
		rows = append(rows, []string{name, e.String(), meaning})
		return &e
	}
	out.Ts = show("Ts", stages.Ts, "first round with x ≥ 3/4")
	out.T1 = show("T1", stages.T1, "first round with x ≥ 1/(1 + δ)")
	out.T2 = show("T2", stages.T2, "then y ≥ 1/(2(1 + δ))")
	out.Texit = show("Texit", stages.Texit, "then x < 1/(1 + δ)")
	out.PeakGap = show("peak gap", stages.PeakGap, "largest over T2 ≤ t < Texit")
	return s.print(c.JSON, out, align(rows))
}
