package main

import (
	"fmt"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/proofs/theorem"
	"example.com/forgetful/theory"
)

type boundCmd struct {
	Reg       *proofs.Subject `required:"" placeholder:"R" help:"${reg}"`
	DeltaMax  proofs.Number   `placeholder:"D" help:"Cover every δ up to this. The default is 0.01, or a lower power of ten if that proves nothing."`
	EtaMax    proofs.Number   `placeholder:"H" help:"Cover every η up to this. The default is 1/(4L)."`
	Lipschitz proofs.Number   `placeholder:"L" help:"Use this Lipschitz constant, in place of the least."`
	JSON      bool            `help:"Print JSON in place of the table."`
}

func (c *boundCmd) Run(s *session) error {
	b, err := theorem.ProveBound(s.ctx, c.Reg, proofs.Request{Delta: c.DeltaMax, Eta: c.EtaMax, L: c.Lipschitz})
	if err != nil {
		return err
	}
	s.status = result.StatusOf([]proofs.Result{{Verdict: b.Verdict}}, true)
	if b.Verdict != theory.Proved {
		return s.print(c.JSON, b, fmt.Sprintf("%v: %s\n", b.Verdict, b.Reason))
	}
	talk := c.Reg.Assumptions(assumptions.Constants{L: c.Lipschitz.Rat}).Report()
	text := fmt.Sprintf("proved: for all δ ≤ %v and η ≤ %v, some round t ≥ %v/(ηLδ) has a gap of at least %v, where L = %v.\n\n",
		b.DeltaMax, b.EtaMax, b.Time, b.Gap, b.L)
	return s.print(c.JSON, b, text+gapTable(proofs.Number{Rat: talk.C2}, proofs.Number{Rat: talk.DeltaMax}, talk.Verdict(), b))
}

// gapTable puts the talk's c₂ and δ′ beside the sharper bound, and beside what really happens.
func gapTable(c2, deltaMax proofs.Number, assumed theory.Verdict, b theorem.Bound) string {
	talk := []string{summary.TalkGap.Label, "none", "the assumptions are " + assumed.String()}
	if assumed == theory.Proved {
		talk = []string{talk[0], c2.String(), fmt.Sprintf("δ ≤ %v, η ≤ 1/(4L)", deltaMax)}
	}
	sharp := []string{summary.SharpGap.Label, "none", b.Reason}
	if b.Verdict == theory.Proved {
		sharp = []string{sharp[0], b.Gap.String(), fmt.Sprintf("δ ≤ %v, η ≤ %v", b.DeltaMax, b.EtaMax)}
	}
	rows := [][]string{{"", "gap", "for"}, talk, sharp}
	if b.PeakGap != nil {
		rows = append(rows, []string{summary.RealGap.Label, decimal.Brief(*b.PeakGap), fmt.Sprintf("δ = %v, η = %v", b.DeltaMax, b.EtaMax)})
	}
	return align(rows)
}
