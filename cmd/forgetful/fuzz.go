package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/result"
)

type fuzzCmd struct {
	selection
	searchFlags
	Shard shard `placeholder:"i/n" help:"Take part i of n of one campaign. Count i from 0 or from 1: part n is part 0."`
	output
}

// searchFlags say which random cases to take.
type searchFlags struct {
	Seed   uint64         `default:"1" placeholder:"S" help:"The same seed gives the same cases. The default is 1."`
	Checks count          `xor:"limit" placeholder:"N" help:"Cases for each claim and regularizer, in all. The default is 100."`
	For    *time.Duration `xor:"limit" placeholder:"10m" help:"Search for this long."`
}

func (f searchFlags) budget() (proofs.Budget, error) {
	const defaultChecks = 100
	switch {
	case f.For == nil:
		return proofs.Budget{Seed: f.Seed, Checks: int(cmp.Or(f.Checks, defaultChecks))}, nil
	case *f.For <= 0:
		return proofs.Budget{}, errors.New("--for must be a positive duration, such as 10m")
	}
	return proofs.Budget{Seed: f.Seed, For: *f.For}, nil
}

// search shows its progress, and answers Ctrl-C with what it has found.
func (s *session) search(request proofs.Request, budget proofs.Budget) ([]proofs.Result, error) {
	s.searching.Store(true)
	total, shards := int64(-1), max(budget.Shards, 1)
	if budget.Checks > 0 {
		total = int64((budget.Checks - budget.Shard + shards - 1) / shards)
	}
	bar := s.progress(total, "cases")
	defer bar.clear()
	budget.Progress = func() { bar.add(1) }
	return proofs.Search(s.ctx, request, budget)
}

type shard struct{ index, count int }

func (sh *shard) UnmarshalText(text []byte) error {
	part, whole, _ := strings.Cut(string(text), "/")
	i, errI := strconv.Atoi(part)
	n, errN := strconv.Atoi(whole)
	if errI != nil || errN != nil || i < 0 || i > n || n < 1 || n > 1e6 {
		return fmt.Errorf("%.40q is not i/n with 0 ≤ i ≤ n and 1 ≤ n ≤ 1000000", text)
	}
	*sh = shard{i % n, n}
	return nil
}

func (c *fuzzCmd) Run(s *session) error {
	request, err := c.request(s)
	if err != nil {
		return err
	}
	budget, err := c.budget()
	if err != nil {
		return err
	}
	budget.Shard, budget.Shards = c.Shard.index, c.Shard.count
	if err := c.check(); err != nil {
		return err
	}
	results, err := s.search(request, budget)
	if err != nil {
		return err
	}
	s.status = result.StatusOf(results, false)
	return c.write(s, results, func(results []proofs.Result) string { return marginTable(results) + tally(results, false) })
}
