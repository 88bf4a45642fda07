package main

import (
	"example.com/forgetful/proofs"
)

type verifyCmd struct {
	selection
	Delta     proofs.Number `placeholder:"D" help:"Certify the stages at this δ, in place of a spread from δ′ down to 1e-30."`
	Eta       proofs.Number `placeholder:"H" help:"Certify the stages at this η, in place of a spread from 1/(4L) down."`
	Lipschitz proofs.Number `placeholder:"L" help:"Use this Lipschitz constant, in place of the least."`
	Baseline  string        `placeholder:"FILE" help:"Fail if a result is missing or worse than in this results file."`
	output
}

func (c *verifyCmd) Run(s *session) error {
	request, err := c.request()
	if err != nil {
		return err
	}
	var baseline []proofs.Result
	if c.Baseline != "" {
		if baseline, err = readResults(c.Baseline); err != nil {
			return err
		}
	}
	if err := c.check(); err != nil {
		return err
	}
	request.Delta, request.Eta, request.L = c.Delta, c.Eta, c.Lipschitz
	results, err := proofs.Verify(s.ctx, request)
	if err != nil {
		return err
	}
	s.status = proofs.StatusOf(results, true)
	regressions := proofs.Regressions(baseline, results)
	if len(regressions) > 0 {
		s.status = proofs.Failed
		if sameFile(c.Out, c.Baseline) {
			c.Out = "" // a worse run must not become the baseline that it failed
		}
	}
	err = c.write(s, results, func(results []proofs.Result) string { return verdictTable(results) + summary(results, true) })
	for _, line := range regressions {
		s.note("worse than the baseline: %s", line)
	}
	return err
}
