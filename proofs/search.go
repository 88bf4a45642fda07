package proofs

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/forgetful/theory"
)

// Budget says which random cases a search takes. A case depends only on the seed and its index.
type Budget struct {
	Seed uint64
	// Checks is the number of cases for each claim and regularizer, over all shards, and For is a time limit. At
	// least one must be set.
	Checks int
	For    time.Duration
	// The search takes the indices equal to Shard modulo Shards. Both are 0 for the whole of it.
	Shard, Shards int
	// First takes the first indices, in place of random cases. It is for the corners of a space.
	First []Case
	// ShrinkOnlyFailures leaves the witness as it was drawn, if its claim is expected to be refuted.
	ShrinkOnlyFailures bool
	// Progress, if set, is called after each index, from any goroutine.
	Progress func()
}

func (b Budget) validate() error {
	switch {
	case b.Checks < 0 || b.For < 0 || b.Checks == 0 && b.For == 0:
		return errors.New("a search needs a positive number of checks or a duration")
	case b.Shard < 0 || b.Shards < 0 || b.Shard >= max(b.Shards, 1):
		return errors.New("a search needs 0 ≤ Shard < Shards")
	}
	return nil
}

// Search checks random cases of the claims that have them, on all cores, and shrinks what it finds. With no subjects,
// random regularizers join the built-in ones. If the context ends, it returns what it has found by then.
func Search(ctx context.Context, request Request, budget Budget) ([]Result, error) {
	if err := errors.Join(request.validate(), budget.validate()); err != nil {
		return nil, err
	}
	request.Claims = slices.DeleteFunc(slices.Clone(request.Claims), func(c *Claim) bool { return !c.Searchable() })
	if len(request.Claims) == 0 {
		return nil, errors.New("none of these claims has free parameters to search")
	}
	subjects := request.Subjects
	if len(subjects) == 0 {
		subjects = append(Builtins(), nil)
	}
	s := searcher{Budget: budget, groups: request.groups(subjects), start: time.Now()}
	if err := request.refuseUnused(ctx, s.groups); err != nil {
		return nil, err
	}
	if err := s.run(ctx); err != nil {
		return nil, err
	}

	ctx, release := lingering(ctx, lastShrink)
	defer release()
	var results []Result
	for _, g := range s.groups {
		for _, t := range g.tallies {
			if !budget.ShrinkOnlyFailures || t.claim.Expected != theory.Refuted {
				if err := g.shrinkWitness(ctx, t); err != nil {
					return nil, err
				}
			}
			results = append(results, g.label(g.sampled(t), t.claim))
		}
	}
	return inOrder(results, request.Claims), nil
}

// lastShrink is how long the witnesses may go on shrinking after the context has ended.
const lastShrink = 250 * time.Millisecond

type searcher struct {
	Budget
	groups  []*group
	start   time.Time
	taken   atomic.Int64 // how many indices have been started
	tallies sync.Mutex
}

func (s *searcher) run(ctx context.Context) error {
	workers, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error { return s.work(ctx) })
	}
	return workers.Wait()
}

func (s *searcher) work(ctx context.Context) error {
	for ctx.Err() == nil && (s.For == 0 || time.Since(s.start) < s.For) {
		index := s.Shard + max(s.Shards, 1)*int(s.taken.Add(1)-1)
		if s.Checks > 0 && index >= s.Checks {
			break
		}
		if err := s.checkIndex(ctx, index); err != nil && ctx.Err() == nil {
			return err
		}
		if s.Progress != nil && ctx.Err() == nil {
			s.Progress()
		}
	}
	return nil
}

// checkIndex checks one case of each group.
func (s *searcher) checkIndex(ctx context.Context, index int) error {
	random := sync.OnceValues(func() (*Subject, error) { return randomSubject(stream(s.Seed, keyRegularizer, index)) })
	for _, g := range s.groups {
		subject := g.subject
		if g.random {
			var err error
			if subject, err = random(); err != nil {
				return err
			}
		}
		in := g.draw(ctx, s.Seed, index, subject)
		if index < len(s.First) {
			in.start.given = s.First[index]
		}
		for _, t := range g.tallies {
			o, err := await(ctx, func() (outcome, error) { return in.pursue(t.claim) })
			if err != nil || ctx.Err() != nil { // a check that was cut short says nothing
				return err
			}
			s.tallies.Lock()
			t.add(index, o)
			s.tallies.Unlock()
		}
	}
	return nil
}
