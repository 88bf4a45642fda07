package prover

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

// certificates holds what the search found for each argument. It is not trusted.
type certificates map[*script.Argument]*certificate

type certificate struct {
	steps []kernel.Step
	err   error // names the first line for which there is no step
}

// certify searches on every core. An argument needs only the statements of those before it, and not their proofs.
func certify(ctx context.Context, s *script.Script) (certificates, error) {
	premises := make([]*search.Premise, len(s.Facts))
	for i, f := range s.Facts {
		premises[i], _ = search.NewPremise(i, f.Statement) // the reader has seen that the automatic ones have triggers
	}
	found := certificates{}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, argument := range s.Arguments {
		c := &certificate{}
		found[argument] = c
		group.Go(func() error {
			c.steps, c.err = follow(ctx, argument, premises)
			return ctx.Err()
		})
	}
	return found, group.Wait()
}

func follow(ctx context.Context, a *script.Argument, premises []*search.Premise) (steps []kernel.Step, _ error) {
	var automatic []*search.Premise
	for _, f := range a.Automatic {
		automatic = append(automatic, premises[f.Index])
	}
	facts, _ := kernel.Suppositions(a.Goal)
	for _, line := range a.Lines {
		refutation, err := search.Refute(ctx, append(facts, kernel.Not(line.Claim)), line.Hints, automatic)
		if errors.Is(err, search.ErrNoProof) {
			return nil, fmt.Errorf("%s: %s", line.Place, line.Failure)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %s (%w)", line.Place, line.Failure, err)
		}
		steps = append(steps, kernel.Step{Claim: line.Claim, Refutation: refutation})
		facts = append(facts, line.Claim)
	}
	return steps, nil
}

// premisesOf lists the facts that the steps use, by index.
func premisesOf(steps []kernel.Step) (used []int) {
	var visit func(kernel.Refutation)
	visit = func(r kernel.Refutation) {
		switch r := r.(type) {
		case kernel.Instance:
			used = append(used, r.Premise)
			visit(r.Then)
		case kernel.Unfold:
			visit(r.Then)
		case kernel.Congruence:
			visit(r.Then)
		case kernel.Cases:
			for _, branch := range r.Branches {
				visit(branch)
			}
		}
	}
	for _, step := range steps {
		visit(step.Refutation)
	}
	return used
}
