package search

import (
	"context"
	"errors"
	"hash/fnv"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/forgetful/proofs"
)

// Campaign is a random search on all cores. Its cases depend only on the seed and their index.
type Campaign struct {
	// Claims and Subjects default as in a [proofs.Request]. With no subjects, random regularizers join the built-in ones.
	Claims   []*proofs.Claim
	Subjects []*proofs.Subject
	Seed     uint64
	// Checks is the number of cases for each claim and regularizer, over all shards. If it is 0, For is the limit.
	Checks int
	For    time.Duration
	// The campaign takes the indices equal to Shard modulo Shards. Both are 0 for the whole of it.
	Shard, Shards int
	// Progress, if set, is called after each index, from any goroutine.
	Progress func()
}

// Run searches until its limit, or until the context ends, and returns what it has found by then.
func (c Campaign) Run(ctx context.Context) ([]proofs.Result, error) {
	request := proofs.Request{Claims: c.Claims, Subjects: c.Subjects}.WithDefaults()
	random := &proofs.Subject{} // stands for a new regularizer at each index
	if c.Subjects == nil {
		request.Subjects = append(slices.Clip(request.Subjects), random)
	}
	groups := Searchable(request.Claims, request.Subjects)
	switch {
	case len(groups) == 0:
		return nil, errors.New("none of these claims has free parameters to search")
	case c.Checks <= 0 && c.For <= 0:
		return nil, errors.New("a campaign needs a positive number of checks or a duration")
	}
	tallies := make([][]*proofs.Tally, len(groups))
	for i, g := range groups {
		tallies[i] = g.Tallies()
	}

	var next atomic.Int64
	var lock sync.Mutex
	var workers sync.WaitGroup
	start := time.Now()
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for ctx.Err() == nil && (c.For <= 0 || time.Since(start) < c.For) {
				index := c.Shard + max(c.Shards, 1)*int(next.Add(1)-1)
				if c.Checks > 0 && index >= c.Checks {
					return
				}
				c.checkIndex(ctx, index, groups, random, func(group, claim int, o proofs.Outcome) {
					lock.Lock()
					defer lock.Unlock()
					tallies[group][claim].Add(index, o)
				})
			}
		})
	}
	workers.Wait()

	var results []proofs.Result
	for _, group := range tallies {
		for _, t := range group {
			results = append(results, t.Result(context.WithoutCancel(ctx)))
		}
	}
	return proofs.InOrder(results, request.Claims), nil
}

func (c Campaign) checkIndex(ctx context.Context, index int, groups []proofs.Group, random *proofs.Subject, record func(group, claim int, o proofs.Outcome)) {
	seed := func(purpose string) int {
		name := fnv.New64a()
		_, _ = name.Write([]byte(purpose)) // a hash never fails
		return int(mix(mix(mix(c.Seed+1)+uint64(index)) + name.Sum64()))
	}
	drawn := sync.OnceValue(func() *proofs.Subject { return Regularizers().Example(seed("regularizer")) })
	for i, g := range groups {
		space, subject := g.Claims[0].Space, g.Subject
		if subject == random {
			subject = drawn()
		}
		in := proofs.NewInstance(ctx, Cases(space, subject).Example(seed(space.Name)))
		for j, claim := range g.Claims {
			o := claim.Check(in)
			if ctx.Err() != nil { // the check was cut short, and says nothing
				return
			}
			record(i, j, o)
		}
	}
	if c.Progress != nil {
		c.Progress()
	}
}
