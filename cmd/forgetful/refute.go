package main

import (
	"fmt"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/refute"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

type refuteCmd struct {
	Rate string          `required:"" placeholder:"FORMULA" help:"A proposed bound on the gap, as a formula in T, such as '10/sqrt(T)'."`
	Reg  *proofs.Subject `default:"entropy" placeholder:"R" help:"${reg} The default is entropy."`
	Eta  proofs.Number   `default:"0.1" placeholder:"H" help:"The step size η. The default is 0.1."`
	JSON bool            `help:"Print JSON in place of the table."`
}

func (c *refuteCmd) Run(s *session) error {
	rate, err := refute.ParseRate(c.Rate)
	if err != nil {
		return fmt.Errorf("--rate: %w", err)
	}
	if err := theory.EtaRange.Check(c.Eta.Rat); err != nil {
		return err
	}
	found, err := refute.Find(s.ctx, rate, c.Reg.Regularizer, c.Eta.Rat)
	if err != nil {
		return err
	}
	if found.Verdict != theory.Refuted {
		s.status = result.Inconclusive
		return s.print(c.JSON, found, "undecided: "+found.Reason+"\n")
	}
	return s.print(c.JSON, found, fmt.Sprintf("refuted: OFTRL with %s on A_δ has a gap above %s\n", c.Reg, c.Rate)+align([][]string{
		{"δ", found.Delta.String()}, {"η", found.Eta.String()}, {"T", found.T.String()},
		{"gap", decimal.Shorten(*found.Gap, 6).String()}, {"rate", decimal.Shorten(*found.Bound, 6).String()},
	}))
}
