package assumptions

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// chosenDigits is the length of c₂, c₃ and δ′.
const chosenDigits = 3

func roundDown(x interval.Real) *big.Rat { return shorten(x, chosenDigits, interval.Down) }

// choose takes c₃ as large as item 1 allows, then δ′, then the c₂ that item 2 gives. Each is rounded to a short
// decimal on its safe side, and the rounded values are what is proved.
func (r *Report) choose() {
	c3, steepness := r.chooseC3()
	if steepness.Unbounded {
		c3 = half() // any constants would do, but a witness needs some
	}
	if c3 == nil {
		r.Item1, r.Item2 = Finding{Reason: unsettled(steepness)}, Finding{Reason: "item 1 is undecided"}
		return
	}
	r.C3 = c3
	r.DeltaMax, r.C2 = r.chooseDeltaAndC2()
	if r.C2 == nil {
		r.C3 = nil
		r.Item1 = Finding{Reason: "no δ′ was found for which item 2 leaves a positive c₂"}
		r.Item2 = r.Item1
	} else {
		r.Item1, r.Item2 = r.item1(), r.item2()
	}
	if steepness.Unbounded {
		r.Item1.Verdict, r.Item1.Reason = theory.Refuted, tooSteep
	}
}

// deltaFor is half the δ′ at which item 2 leaves a lift of 0, to first order. That is c₃c₁²/180 where F′(0) = L.
func (r *Report) deltaFor(c3 *big.Rat) *big.Rat {
	c1, excess := r.real(r.C1), r.real(r.L).Mul(r.curvatureAtHalf())
	divisor := excess.Mul(r.frac(120, 1)).Add(r.frac(60, 1))
	return roundDown(c1.Mul(c1).Div(divisor).Mul(r.real(c3)))
}

// chooseC3 returns the largest c₃ that it finds to work, or nil, and the last bound on K.
//
// A smaller c₃ means a smaller δ′ and so a smaller K. The iteration swings around the largest c₃ that works.
func (r *Report) chooseC3() (best *big.Rat, steepness theory.Steepness) {
	const swings = 6
	allowance, c3 := r.allowance(r.real(r.C1)), half()
	for range swings {
		delta := r.deltaFor(c3)
		if delta == nil {
			break
		}
		steepness = r.steepness(delta)
		most := roundDown(allowance.Div(steepness.K).Min(r.frac(1, 2)))
		if most == nil {
			break
		}
		if c3.Cmp(most) <= 0 && (best == nil || c3.Cmp(best) > 0) {
			best = c3
		}
		if c3.Cmp(most) == 0 {
			break
		}
		c3 = most
	}
	return best, steepness
}

// chooseDeltaAndC2 lowers δ′ tenfold at a time, in case the first order is not yet a good guide. It may give nils.
func (r *Report) chooseDeltaAndC2() (delta, c2 *big.Rat) {
	const tries = 20
	delta = r.deltaFor(r.C3)
	for try := 0; try < tries && delta != nil; try++ {
		if c2 := roundDown(r.lift(r.real(r.C1), delta)); c2 != nil {
			return delta, c2
		}
		delta = new(big.Rat).Quo(delta, big.NewRat(10, 1))
	}
	return nil, nil
}
