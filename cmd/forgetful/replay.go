package main

import (
	"fmt"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
)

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
	if s.status = result.StatusOf(results, true); len(results) == 0 {
		s.note("%s holds no witness", c.File)
	}
	return c.write(s, results, func(results []proofs.Result) string { return list(results) + tally(results, true) })
}
