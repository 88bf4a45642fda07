package proofs

import (
	"context"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

var proofArithmetic = &Claim{
	Name: "proof.arithmetic", Statement: "the numerical side conditions of the stage lemmas hold", Expected: theory.Proved, Space: inRegime,
	check: func(in *Instance) Outcome {
		if o, failed := in.outOfRegime(); failed {
			return o
		}
		c := in.report().Constants
		return sideConditions(c, times(in.Eta, Number{c.L}), in.Delta)
	},
	prove: func(ctx context.Context, s *Subject, request Request) Result {
		r := NewInstance(ctx, request.constants(s)).report()
		o, failed := unmet(r.Weakest())
		if !failed {
			// Each condition only gets easier as h and δ fall, so the corner decides the whole domain.
			o = sideConditions(r.Constants, ratio(1, 4), Number{r.DeltaMax})
			o.Case = Case{Subject: s, L: request.L, Delta: Number{r.DeltaMax}, Eta: Number{r.EtaMax()}}
		}
		return proved("0 < h ≤ ¼, 0 < δ ≤ δ′", o)
	},
}

// sideConditions works in exact fractions: the descent condition is an equality at h = ¼.
func sideConditions(c assumptions.Constants, step, gap Number) Outcome {
	prec := uint(256)
	for _, n := range []Number{{c.C1}, {c.C3}, step, gap} {
		prec += uint(2 * (n.Num().BitLen() + n.Denom().BitLen()))
	}
	h, delta, c1, c3 := interval.Exact(step.Rat, prec), interval.Exact(gap.Rat, prec), interval.Exact(c.C1, prec), interval.Exact(c.C3, prec)
	k := func(n int64) interval.Real { return h.Frac(n, 1) }
	over := func(n int64) interval.Real { return c1.Div(k(n).Mul(h).Mul(delta)) } // c₁/(n·hδ)
	leastN := over(3)
	return conjunction(
		AtLeast("c₁N", c1.Mul(leastN), k(60)),                                                                    // memory needs 10; rise needs M ≥ c₁N/10 − 3 ≥ c₁N/20
		AtMost("δ", delta, h.Frac(1, 15)),                                                                        // warmup: eᵧ ≥ 1 − ¾(1 + δ) ≥ 1/5
		AtLeast("h(Ts − 1)/5", h.Frac(1, 2).Sub(h).Div(k(5)), h.Frac(1, 20)),                                     // descent, from Ts ≥ 1/(2h)
		AtMost("δ/c₁", delta.Div(c1), h.Frac(1, 2)),                                                              // flat: (1 + δ)(½ − c₁/2) − ½ ≤ −c₁/4
		Below("(1 − c₁)(1 + δ)", k(1).Sub(c1).Mul(k(1).Add(delta)), k(1)),                                        // length: ½ − c₁/2 is below y*
		AtLeast("c₁/(6hδ)", over(6), k(1)),                                                                       // length: the floor keeps N ≥ c₁/(3hδ)
		AtMost("1 + c₃ + δ", k(1).Add(c3).Add(delta), k(2)),                                                      // pinned: eᵧ ≤ −c₃δ/(1 + c₃ + δ)
		AtLeast("hδ·c₁N/10", h.Mul(delta).Mul(c1).Mul(leastN).Div(k(10)), c1.Mul(c1).Div(k(30))),                 // pinned: item 1's shift
		AtLeast("h·c₃δM/2", h.Mul(c3).Mul(delta).Mul(c1).Mul(leastN).Div(k(40)), c3.Mul(c1).Mul(c1).Div(k(120))), // rise: item 2's shift
	)
}
