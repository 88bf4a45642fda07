package main

import (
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
	Seed   uint64         `default:"1" placeholder:"S" help:"The same seed gives the same cases. The default is 1."`
	Checks count          `xor:"limit" placeholder:"N" help:"Cases for each claim and regularizer, over all shards. The default is 100."`
	For    *time.Duration `xor:"limit" placeholder:"10m" help:"Search for this long."`
	Shard  shard          `placeholder:"i/n" help:"Take part i of n of one campaign. Count i from 0 or from 1: part n is part 0."`
	output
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
	budget := proofs.Budget{Seed: c.Seed, Checks: int(c.Checks), Shard: c.Shard.index, Shards: c.Shard.count}
	total := int64(-1)
	switch {
	case c.For != nil && *c.For <= 0:
		return errors.New("--for must be a positive duration, such as 10m")
	case c.For != nil:
		budget.For = *c.For
	case c.Checks == 0:
		budget.Checks = 100
		fallthrough
	default:
		total = int64((budget.Checks - c.Shard.index + max(c.Shard.count, 1) - 1) / max(c.Shard.count, 1))
	}
	if err := c.check(); err != nil {
		return err
	}
	bar := s.progress(total, "cases")
	budget.Progress = func() { bar.add(1) }
	results, err := proofs.Search(s.ctx, request, budget)
	if bar.clear(); err != nil {
		return err
	}
	s.status = result.StatusOf(results, false)
	return c.write(s, results, func(results []proofs.Result) string { return marginTable(results) + tally(results, false) })
}
