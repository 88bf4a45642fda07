package main

import (
	"fmt"
	"math/big"
	"strings"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs/refute"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

type refuteCmd struct {
	Rate string `required:"" placeholder:"FORMULA" help:"A proposed bound on the gap, as a formula in T, such as '10/sqrt(T)'."`
	Of   string `enum:"last,mean" default:"last" placeholder:"last|mean" help:"Whether the rate is for the last gap, or for the mean of the gaps so far. The default is last."`
	learnerFlags
	JSON bool `help:"Print JSON in place of the table."`
}

func (c *refuteCmd) Run(s *session) error {
	rate, err := refute.ParseRate(c.Rate)
	if err != nil {
		return fmt.Errorf("--rate: %w", err)
	}
	var pair lap.Pair
	found, err := refute.Search{Rate: rate, Mean: c.Of == "mean", Pair: func(delta *big.Rat) (_ lap.Pair, err error) {
		pair, err = c.pair(delta, big.NewRat(1, 10))
		return pair, err
	}}.Find(s.ctx)
	if err != nil {
		return err
	}
	if found.Verdict != theory.Refuted {
		s.status = result.Inconclusive
		return s.print(c.JSON, found, "undecided: "+found.Reason+"\n")
	}
	gap := map[string]string{"last": "gap", "mean": "mean gap"}[c.Of]
	return s.print(c.JSON, found, fmt.Sprintf("refuted: %s on A_δ has a %s above %s\n", describePair(pair), gap, c.Rate)+align([][]string{
		{"δ", found.Delta.String()}, {"η", found.Eta.String()}, {"T", found.T.String()},
		{gap, decimal.Shorten(*found.Gap, 6).String()}, {"rate", decimal.Shorten(*found.Bound, 6).String()},
	}))
}

func describePair(p lap.Pair) string {
	name := func(r dynamics.Rule) string {
		text := fmt.Sprintf("%s with %v", strings.ToUpper(r.Algorithm.String()), r.Regularizer)
		if r.Discount != nil {
			return "discounted " + text
		}
		return text
	}
	if x, y := name(p.X), name(p.Y); x != y {
		return x + " against " + y
	}
	return name(p.X)
}
