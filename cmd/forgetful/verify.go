package main

import (
	"fmt"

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

type constantsCmd struct {
	Reg       *proofs.Subject `required:"" placeholder:"R" help:"${reg}"`
	Lipschitz proofs.Number   `placeholder:"L" help:"Use this Lipschitz constant, in place of the least."`
	C2        proofs.Number   `name:"c2" and:"given" placeholder:"C" help:"Check this c₂. It goes with --c3 and --delta-max."`
	C3        proofs.Number   `name:"c3" and:"given" placeholder:"C" help:"Check this c₃, at most 1/2."`
	DeltaMax  proofs.Number   `and:"given" placeholder:"D" help:"Check this δ′."`
	JSON      bool            `help:"Print JSON in place of the table."`
}

func (c *constantsCmd) Run(s *session) error {
	constants, err := proofs.ProveConstants(s.ctx, c.Reg, proofs.Request{L: c.Lipschitz, C2: c.C2, C3: c.C3, DeltaMax: c.DeltaMax})
	if err != nil {
		return err
	}
	s.status = proofs.StatusOf(constants.Results, true)
	c1 := "-"
	if constants.C1 != nil {
		c1 = constants.C1.String()
	}
	text := align([][]string{
		{"regularizer", c.Reg.String()}, {"L", constants.L.String()}, {"c₁", c1}, {"c₂", constants.C2.String()},
		{"c₃", constants.C3.String()}, {"δ′", constants.DeltaMax.String()},
	}) + "\n" + list(constants.Results) + fmt.Sprintf("\nThe assumptions are %v.\n", constants.Verdict)
	return s.print(c.JSON, constants, text)
}

type replayCmd struct {
	File string `arg:"" help:"A results file from verify or fuzz."`
	output
}

func (c *replayCmd) Run(s *session) error {
	stored, err := readResults(c.File)
	if err != nil {
		return err
	}
	if sameFile(c.Out, c.File) {
		return fmt.Errorf("--out would replace %s with its witnesses alone; choose another file", c.File)
	}
	if err := c.check(); err != nil {
		return err
	}
	results, err := proofs.Replay(s.ctx, stored)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if s.status = proofs.StatusOf(results, true); len(results) == 0 {
		s.note("%s holds no witness", c.File)
	}
	return c.write(s, results, func(results []proofs.Result) string { return list(results) + summary(results, true) })
}
