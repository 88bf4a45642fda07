package proofs

import (
	"context"
	"fmt"
	"slices"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Replay checks each witness in the results again, from its own parameters. A witness that is not refuted, or not
// in the round and with the values recorded, gets a Fault. A claim is looked for among those given, and then by [Named].
func Replay(ctx context.Context, stored []Result, claims ...*Claim) ([]Result, error) {
	for _, claim := range claims {
		if err := claim.validate(); err != nil {
			return nil, err
		}
	}
	var results []Result
	for i, old := range stored {
		if old.Witness == nil {
			continue
		}
		r, err := replay(ctx, old, claims)
		if err != nil {
			return nil, fmt.Errorf("result %d: %w", i+1, err)
		}
		results = append(results, r)
	}
	return results, ctx.Err()
}

func find(name string, claims []*Claim) (*Claim, error) {
	if i := slices.IndexFunc(claims, func(c *Claim) bool { return c.Name == name }); i >= 0 {
		return claims[i], nil
	}
	return Named(name)
}

func replay(ctx context.Context, old Result, claims []*Claim) (Result, error) {
	claim, err := find(old.Claim, claims)
	if err != nil {
		return Result{}, err
	}
	witness := old.Witness.Case
	o, err := claim.checkGiven(Source{ctx: ctx, given: witness, round: old.Witness.ExactRound()})
	if err != nil {
		return Result{}, err
	}
	verdicts := [stateCount]theory.Verdict{held: theory.Tested, failed: theory.Refuted, empty: theory.Inapplicable, inapplicable: theory.Inapplicable}
	r := Result{Claim: claim.Name, Statement: claim.Statement, Expected: claim.Expected, Verdict: verdicts[o.state], Domain: "the stored witness"}
	if checked := witness.with(o.on); checked.has(keyRegularizer) && (old.Regularizer != "" || claim.PerRegularizer()) {
		r.Regularizer = checked[keyRegularizer].String() // the verdict is about this one, whatever the file says
	}
	r.show(claim, o)
	r.Fault = fault(old, r)
	return r, nil
}

func fault(old, now Result) string {
	was, is := old.Witness, now.Witness
	switch {
	case now.Verdict == theory.Undecided:
		return ""
	case old.Regularizer != "" && old.Regularizer != randomName && old.Regularizer != now.Regularizer:
		return "the witness is not about " + old.Regularizer
	case now.Verdict != theory.Refuted:
		return fmt.Sprintf("the witness (%v) does not refute the claim", was.Case)
	case !agree(was.Round, is.Round):
		return "the claim fails, but not first in the round recorded"
	case was.Inequality != nil && (is.Inequality == nil || !agree(&was.Observed, &is.Observed) || !agree(&was.Claimed, &is.Claimed)):
		return "the claim fails, but not with the values recorded"
	}
	return ""
}

// agree reports whether a recorded enclosure, if there is one, meets the new one.
func agree(was, is *interval.Enclosure) bool {
	if was == nil || is == nil {
		return was == nil
	}
	below, above := decimal.Apart(*was, *is)
	return !below && !above
}
