package assumptions

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// choose takes c₃ as large as item 1 allows, then δ′, then the c₂ that item 2 gives. Each is rounded to a short
// decimal on its safe side, and the rounded values are what is proved.
func (r *Report) choose() {
	// To first order, item 2 leaves a lift of 0 at twice this δ′. That is c₃c₁²/180 where F′(0) = L.
	c1 := r.real(r.C1)
	perC3 := c1.Mul(c1).Div(r.real(r.L).Mul(r.curvatureAtHalf()).Mul(r.frac(120, 1)).Add(r.frac(60, 1)))
	deltaFor := func(c3 *big.Rat) *big.Rat { return lower(perC3.Mul(r.real(c3)), 3) }

	// A smaller c₃ means a smaller δ′ and so a smaller K. The iteration swings around the largest c₃ that works.
	allowance, c3 := r.allowance(c1), half
	var steepness theory.Steepness
	for range 6 {
		delta := deltaFor(c3)
		if delta.Sign() == 0 {
			break
		}
		steepness = r.steepness(delta)
		most := lower(allowance.Div(steepness.K).Min(r.real(half)), 3)
		if most.Sign() == 0 {
			break
		}
		if c3.Cmp(most) <= 0 && (r.C3 == nil || c3.Cmp(r.C3) > 0) {
			r.C3 = c3
		}
		if c3.Cmp(most) == 0 {
			break
		}
		c3 = most
	}
	switch {
	case steepness.Unbounded:
		r.C3 = half // any constants would do, but a witness needs some
	case r.C3 == nil:
		r.Item1, r.Item2 = Finding{Reason: unsettled(steepness)}, Finding{Reason: "item 1 is undecided"}
		return
	}

	r.DeltaMax = deltaFor(r.C3)
	for range 20 {
		if r.C2 = lower(r.lift(c1, r.DeltaMax), 3); r.C2.Sign() > 0 {
			r.Item1, r.Item2 = r.item1(), r.item2()
			return
		}
		r.DeltaMax = interval.Round(new(big.Rat).Quo(r.DeltaMax, big.NewRat(10, 1)), 3, interval.Down)
	}
	r.C2, r.C3, r.DeltaMax = nil, nil, nil
	r.Item1 = Finding{Reason: "no δ′ was found for which item 2 leaves a positive c₂"}
	r.Item2 = r.Item1
}
