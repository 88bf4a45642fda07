package main

import (
	"context"

	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/proofs/talk"
	"example.com/forgetful/proofs/theorem"
)

type verifyCmd struct {
	selection
	Delta     proofs.Number `placeholder:"D" help:"Check at this δ. The stages are otherwise certified on a spread from δ′ down to 1e-30."`
	Eta       proofs.Number `placeholder:"H" help:"Check at this η. The stages are otherwise certified on a spread from 1/(4L) down."`
	Lipschitz proofs.Number `placeholder:"L" help:"Use this Lipschitz constant, in place of the least."`
	baselineFlag
	output
}

func (c *verifyCmd) Run(s *session) error {
	request, err := c.request(s)
	if err != nil {
		return err
	}
	baseline, err := c.readBaseline()
	if err != nil {
		return err
	}
	if err := c.check(); err != nil {
		return err
	}
	results, err := c.verify(s.ctx, request)
	if err != nil {
		return err
	}
	// A statement that is known to be false may well hold at one δ or η.
	exhaustive := len(c.Claim) == 0 || !c.Delta.Present() && !c.Eta.Present()
	s.status = result.StatusOf(results, exhaustive)
	return c.writeAgainst(s, baseline, c.output, results, func(results []proofs.Result) string {
		return verdictTable(results, c.largestEta()) + tally(results, exhaustive)
	})
}

func (c *verifyCmd) largestEta() string {
	if c.Eta.Present() {
		return c.Eta.String()
	}
	return summary.DefaultEta
}

// verify applies --delta, --eta and --lipschitz to the claims that were named or, if none was, to the proof of the theorem.
func (c *verifyCmd) verify(ctx context.Context, request proofs.Request) ([]proofs.Result, error) {
	request.Delta, request.Eta, request.L = c.Delta, c.Eta, c.Lipschitz
	pinned := c.Delta.Present() || c.Eta.Present() || c.Lipschitz.Present()
	if !pinned || len(c.Claim) > 0 || len(c.Reg) > 0 {
		return proofs.Verify(ctx, request)
	}
	request.Claims = theorem.Claims()
	results, err := proofs.Verify(ctx, request)
	if err != nil {
		return nil, err
	}
	others, err := proofs.Verify(ctx, proofs.Request{Claims: talk.Claims()})
	return append(results, others...), err
}
