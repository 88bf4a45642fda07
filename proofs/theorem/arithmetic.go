package theorem

import (
	"context"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

func arithmetic() *proofs.Claim {
	return proofs.Property("proof.arithmetic", "the numerical side conditions of the stage lemmas hold", regime,
		func(in *instance) proofs.Comparison {
			return sideConditions(in.constants, in.eta.Times(exact(in.constants.L)), in.delta)
		}).ProvedBy(atTheCorner)
}

// atTheCorner covers the regime, since each condition only gets easier as h and δ fall.
func atTheCorner(_ context.Context, subject *proofs.Subject, request proofs.Request) proofs.Evidence {
	a := subject.Assumptions(request.Constants())
	steps := proofs.Given(a.All(), func() proofs.Comparison {
		c := a.Constants()
		conditions := sideConditions(c, ratio(1, 4), exact(c.DeltaMax))
		if conditions.Holds() != interval.No {
			return conditions
		}
		corner := about(subject, request.Constants())
		corner["delta"], corner["eta"] = exact(c.DeltaMax), exact(c.EtaMax())
		return conditions.Suspecting(corner)
	})
	return proofs.Evidence{Domain: "0 < h ≤ ¼, 0 < δ ≤ δ′", Steps: steps, Direct: true}
}

// sideConditions works in exact fractions, since the descent condition is an equality at h = ¼.
func sideConditions(c assumptions.Constants, step, gap proofs.Number) proofs.Comparison {
	prec := uint(256)
	for _, n := range []proofs.Number{exact(c.C1), exact(c.C3), step, gap} {
		prec += uint(2 * (n.Num().BitLen() + n.Denom().BitLen())) // no factor is more than squared
	}
	h := interval.Exact(step.Rat, prec)
	delta, c1, c3 := h.FromRat(gap.Rat), h.FromRat(c.C1), h.FromRat(c.C3)
	frac := h.Frac
	one := frac(1, 1)
	hDelta := h.Mul(delta)
	n := c1.Div(hDelta).Mul(frac(1, 3)) // N is at least this
	m := c1.Mul(n).Mul(frac(1, 20))     // and M this
	fall := c1.Mul(n).Mul(frac(1, 10))  // what is left of aₓ's fall at T3
	return proofs.And(
		// memory needs 10; rise needs M ≥ c₁N/10 − 3 ≥ c₁N/20
		proofs.AtLeast("c₁N", c1.Mul(n), frac(60, 1)),
		// warmup: eᵧ ≥ 1 − ¾(1 + δ) ≥ 1/5
		proofs.AtMost("δ", delta, frac(1, 15)),
		// descent, from Ts ≥ 1/(2h)
		proofs.AtLeast("h(Ts − 1)/5", frac(1, 2).Sub(h).Mul(frac(1, 5)), frac(1, 20)),
		// flat: (1 + δ)(½ − c₁/2) − ½ ≤ −c₁/4
		proofs.AtMost("δ/c₁", delta.Div(c1), frac(1, 2)),
		// length: ½ − c₁/2 is below y*
		proofs.Below("(1 − c₁)(1 + δ)", one.Sub(c1).Mul(one.Add(delta)), one),
		// length: the floor keeps N ≥ c₁/(3hδ)
		proofs.AtLeast("c₁/(6hδ)", c1.Div(hDelta).Mul(frac(1, 6)), one),
		// pinned: eᵧ ≤ −c₃δ/(1 + c₃ + δ)
		proofs.AtMost("1 + c₃ + δ", one.Add(c3).Add(delta), frac(2, 1)),
		// pinned: item 1's shift
		proofs.AtLeast("hδ·c₁N/10", hDelta.Mul(fall), c1.Mul(c1).Mul(frac(1, 30))),
		// rise: item 2's shift
		proofs.AtLeast("h·c₃δM/2", hDelta.Mul(c3).Mul(m).Mul(frac(1, 2)), c3.Mul(c1).Mul(c1).Mul(frac(1, 120))),
	)
}
