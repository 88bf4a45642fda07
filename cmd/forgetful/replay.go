package main

import (
	"context"
	"fmt"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
)

type replayCmd struct {
	File string `arg:"" help:"A results file from verify, check or fuzz."`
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
	results, err := replayAll(s.ctx, stored)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if s.status = result.StatusOf(results, true); len(results) == 0 {
		s.note("%s holds no witness", c.File)
	}
	return c.write(s, results, func(results []proofs.Result) string { return list(results) + tally(results, true) })
}

// replayAll makes the claim of each witness of check again, from the line that it holds.
func replayAll(ctx context.Context, stored []proofs.Result) (results []proofs.Result, err error) {
	for i, old := range stored {
		var typed []*proofs.Claim
		if _, unlisted := proofs.Named(old.Claim); unlisted != nil {
			if line, ok := lineOf(old.Witness); ok {
				claim, _, err := line.claim(old.Claim)
				if err != nil {
					return nil, fmt.Errorf("result %d: %w", i+1, err)
				}
				typed = append(typed, claim)
			}
		}
		alone := append(make([]proofs.Result, i), old) // in its place, which an error names
		again, err := proofs.Replay(ctx, alone, typed...)
		if err != nil {
			return nil, err
		}
		results = append(results, again...)
	}
	return results, nil
}
