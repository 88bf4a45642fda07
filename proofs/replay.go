package proofs

import (
	"context"
	"fmt"
	"slices"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Replay checks each witness in the results again, from its own parameters. A witness that is not refuted, or not
// in the round and with the values recorded, gets a Fault. Claims of your own go in extra.
func Replay(ctx context.Context, stored []Result, extra ...*Claim) (results []Result, _ error) {
	claims := append(Catalogue(), extra...)
	for i, old := range stored {
		if old.Witness == nil {
			continue
		}
		at := slices.IndexFunc(claims, func(c *Claim) bool { return c.Name == old.Claim })
		if at < 0 {
			return nil, fmt.Errorf("result %d: %w", i+1, unknownClaim(old.Claim))
		}
		claim, c := claims[at], old.Witness.Case
		if err := c.validate(); err != nil {
			return nil, fmt.Errorf("result %d: %w", i+1, err)
		}
		if claim.check == nil || claim.Space != nil && !claim.Space.complete(&c) {
			return nil, fmt.Errorf("result %d: the witness lacks parameters that %s needs, or has one out of range", i+1, claim.Name)
		}
		in := NewInstance(ctx, c)
		in.replay = true
		o := claim.Check(in)
		r := Result{Verdict: o.Verdict, Domain: "the stored witness"}
		if c.Subject != nil && (old.Regularizer != "" || claim.PerRegularizer()) {
			r.Regularizer = c.Subject.String() // the verdict is about this one, whatever the file says
		}
		r.show(o)
		r.label(claim, r.Regularizer)
		r.Fault = fault(old, r)
		results = append(results, r)
	}
	return results, ctx.Err()
}

func fault(old, now Result) string {
	was, is := old.Witness, now.Witness
	switch {
	case now.Verdict == theory.Undecided:
		return ""
	case old.Regularizer != "" && old.Regularizer != randomRegularizer && old.Regularizer != now.Regularizer:
		return "the witness is not about " + old.Regularizer
	case now.Verdict != theory.Refuted:
		return fmt.Sprintf("the witness (%v) does not refute the claim", was.Case)
	case was.Case.String() != is.Case.String():
		return fmt.Sprintf("the witness (%v) is not the case that fails", was.Case)
	case !agree(was.Round, is.Round):
		return "the claim fails, but not first in the round recorded"
	case was.Inequality != nil && (is.Inequality == nil || !agree(&was.Observed, &is.Observed) || !agree(&was.Claimed, &is.Claimed)):
		return "the claim fails, but not with the values recorded"
	}
	return ""
}

// agree reports whether a recorded enclosure, if there is one, meets the new one.
func agree(was, is *interval.Enclosure) bool {
	return was == nil || is != nil && !Figure{Value: *is, Better: Same}.worseThan(Figure{Value: *was})
}
