package search

import (
	"context"
	"time"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
)

// Campaign is a random search on all cores, by default of the catalogue. Its cases depend only on the seed and
// their index. A program that must not link rapid calls [proofs.Search] itself.
type Campaign struct {
	// Claims defaults to the whole catalogue or, if Subjects is given, to the proof of the theorem.
	Claims []*proofs.Claim
	// Subjects defaults to the four built-in regularizers, and random ones.
	Subjects []*proofs.Subject

	// The rest is as in a [proofs.Budget].
	Seed          uint64
	Checks        int
	For           time.Duration
	Shard, Shards int
	Progress      func()
}

// Run searches until its limit, or until the context ends, and returns what it has found by then.
func (c Campaign) Run(ctx context.Context) ([]proofs.Result, error) {
	if len(c.Claims) == 0 {
		c.Claims = catalogue.For(c.Subjects)
	}
	budget := proofs.Budget{Seed: c.Seed, Checks: c.Checks, For: c.For, Shard: c.Shard, Shards: c.Shards, Progress: c.Progress}
	return proofs.Search(ctx, proofs.Request{Claims: c.Claims, Subjects: c.Subjects}, budget)
}
