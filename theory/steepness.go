package theory

import (
	"math"
	"math/big"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// Steepness is what is proved about K = sup z²R″(1 − z) over 0 < z ≤ top.
type Steepness struct {
	// K is at or above the supremum, and undefined if no bound was found.
	K interval.Real
	// Unbounded is set if z²R″ certainly tends to infinity as z → 0.
	Unbounded bool
	// Settled is the least z down to which a bound was found, where K is undefined.
	Settled float64
}

// Steepness bounds K for 0 < top ≤ ½, to about 0.1%. R must be convex.
func (r *Regularizer) Steepness(top *big.Rat) Steepness {
	if top == nil || top.Sign() <= 0 || top.Cmp(half) > 0 || r.on(2).doubt != nil {
		return Steepness{Settled: 0.5}
	}
	moderate, factor := r.on(2).rescaled()
	s := moderate.right.steepness(top)
	s.K = s.K.Mul(interval.Exact(factor, 64))
	return s
}

func (s *side) steepness(top *big.Rat) Steepness {
	e := formula.Distribute(formula.Mul(formula.Z, formula.Z), s.curve)
	leading := e.Leading()
	if leading.Diverges() {
		return Steepness{Unbounded: true}
	}
	z := interval.Exact(top, 64)
	reach := z.Float().Hi
	if reach <= formula.Tiny {
		if k := leading.Below(z); k.Defined() {
			return Steepness{K: k}
		}
	}
	negated := formula.Scale(minusOne, e)
	b := negated.Infimum(max(reach, formula.Tiny), func(lo, least float64) bool {
		return lo >= least-math.Abs(least)/1000 && !math.IsInf(lo, -1)
	}, formula.Thorough/10)
	if math.IsInf(b.Lo, -1) {
		return Steepness{Settled: negated.Reach(0.5, b.Lo)}
	}
	return Steepness{K: z.FromFloat(-b.Lo)}
}
