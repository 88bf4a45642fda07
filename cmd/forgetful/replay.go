package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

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

// replayAll works on all cores. Of several errors it gives the first in the file.
func replayAll(ctx context.Context, stored []proofs.Result) ([]proofs.Result, error) {
	results, failures := make([][]proofs.Result, len(stored)), make([]error, len(stored))
	workers, working := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, old := range stored {
		if working.Err() != nil {
			break
		}
		if old.Witness != nil {
			workers.Go(func() error {
				results[i], failures[i] = replayOne(ctx, old) // a later failure must not stop this one
				return failures[i]
			})
		}
	}
	if workers.Wait() == nil {
		return slices.Concat(results...), ctx.Err()
	}
	first := slices.IndexFunc(failures, func(err error) bool { return err != nil })
	return nil, fmt.Errorf("result %d: %w", first+1, failures[first])
}

// replayOne makes the claim of a witness of check again, from the line that it holds.
func replayOne(ctx context.Context, old proofs.Result) ([]proofs.Result, error) {
	var typed []*proofs.Claim
	if _, unlisted := proofs.Named(old.Claim); unlisted != nil {
		if line, ok := lineOf(old.Witness); ok {
			claim, _, err := line.claim(old.Claim)
			if err != nil {
				return nil, err
			}
			typed = append(typed, claim)
		}
	}
	results, err := proofs.Replay(ctx, []proofs.Result{old}, typed...)
	return results, cmp.Or(errors.Unwrap(err), err) // less the "result 1" in front
}
