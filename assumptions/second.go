package assumptions

import (
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// allowance is c₁²/(30L).
func (r *Report) allowance(c1 interval.Real) interval.Real {
	return c1.Mul(c1).Div(r.real(r.L).Mul(r.frac(30, 1)))
}

// needed encloses δ·[g((1 + c₃)/(1 + c₃ + δ)) − g(1/(1 + δ))] if from = to = δ. Item 1 says that this is at most
// the allowance. As g increases, the result also bounds it from above for every δ in [from, to].
func (r *Report) needed(from, to *big.Rat) interval.Real {
	prec := r.neededPrecision(from)
	threshold := func(odds, delta *big.Rat) interval.Real {
		x, z := interval.Exact(odds, prec), interval.Exact(delta, prec)
		return theory.Threshold(r.reg, theory.Strategy[interval.Real]{X: x.Div(x.Add(z)), Z: z.Div(x.Add(z))})
	}
	return threshold(big.NewRat(1, 1), to).Sub(threshold(onePlus(r.C3), from)).Mul(r.real(to))
}

// neededPrecision allows for the two values of g agreeing to as many digits as δ and c₃ have leading zeros.
func (r *Report) neededPrecision(delta *big.Rat) uint {
	return r.prec + zeroBits(delta) + zeroBits(r.C3)
}

// Item1At decides item 1 at one δ, with the true c₁.
func (r *Report) Item1At(delta *big.Rat) Finding {
	if !r.canAsk(delta) {
		return cannotAsk()
	}
	return atDelta(delta, r.needed(delta, delta), r.allowance(r.TrueC1), interval.Real.LessEq)
}

// Item2At decides item 2 at one δ, with the true c₁.
func (r *Report) Item2At(delta *big.Rat) Finding {
	if !r.canAsk(delta) {
		return cannotAsk()
	}
	return atDelta(delta, r.lift(r.TrueC1, delta), r.real(r.C2), atLeast)
}

func (r *Report) canAsk(delta *big.Rat) bool {
	return r.TrueC1.Defined() && positive(r.L) && positive(r.C2) && positive(r.C3) && positive(delta)
}

func cannotAsk() Finding {
	return Finding{Verdict: theory.Inapplicable, Reason: "it needs a positive δ, and constants from Derive or Check"}
}

func atLeast(x, y interval.Real) interval.Truth { return y.LessEq(x) }

func atDelta(delta *big.Rat, observed, claimed interval.Real, holds func(x, y interval.Real) interval.Truth) Finding {
	f := Finding{Verdict: theory.Certified.When(holds(observed, claimed)), Observed: observed, Claimed: claimed}
	switch f.Verdict {
	case theory.Refuted:
		f.Witness, f.Reason = clone(delta), "it fails "+near("δ", delta)
	case theory.Undecided:
		f.Reason = "the constants are too close to the edge; move them by 0.1%"
	default:
	}
	return f
}

// steepness bounds K = sup z²R″(1 − z) over the z that δ ≤ top can reach.
func (r *Report) steepness(top *big.Rat) theory.Steepness {
	return r.reg.Steepness(new(big.Rat).Quo(top, onePlus(top)))
}

// item1 rests on a change of variable. Its two points have 1/z differing by exactly c₃/δ, and dg/d(1/z) = z²R″.
// So K·c₃ bounds what is needed for every δ down to 0.
func (r *Report) item1() Finding {
	allowance := r.allowance(r.real(r.C1))
	steepness := r.steepness(r.DeltaMax)
	bound := steepness.K.Mul(r.real(r.C3))
	f := Finding{Verdict: theory.Proved, Claimed: allowance, Observed: r.needed(r.DeltaMax, r.DeltaMax).Hull(bound)}
	if bound.LessEq(allowance) == interval.Yes {
		return f
	}
	// The bound is only sufficient, so a refutation needs a δ.
	witness := r.findWitness()
	switch {
	case steepness.Unbounded:
		witness.Verdict, witness.Reason = theory.Refuted, tooSteep
		return witness
	case witness.Verdict == theory.Refuted:
		return witness
	case !bound.Defined():
		return Finding{Reason: unsettled(steepness)}
	}
	switch closer := r.coverByCells(allowance); closer.Verdict {
	case theory.Proved:
		f.Observed = f.Observed.Min(allowance)
		return f
	case theory.Refuted:
		return closer
	default:
		f.Verdict, f.Reason = theory.Undecided, "item 1 could be neither proved nor refuted for this c₃"
		if safe := roundDown(allowance.Div(steepness.K)); safe != nil {
			f.Reason += "; it holds for c₃ ≤ " + interval.Text(safe)
		}
		return f
	}
}

const tooSteep = "z²R″(1 − z) tends to infinity as z → 0, so item 1 fails for every choice of constants"

func unsettled(s theory.Steepness) string {
	if s.Settled == 0 {
		return "c₃ or δ′ would be too small to write down"
	}
	return fmt.Sprintf("z²R″(1 − z) is proved bounded only for z ≥ %.3g, and its form at z = 0 could not be settled", s.Settled)
}

// findWitness tries δ′, and then ever smaller powers of ten: each one down to 1e-40, and then ever fewer.
func (r *Report) findWitness() Finding {
	const everyPowerUntil, lastPower = 40, 2000
	deltas := []*big.Rat{r.DeltaMax}
	for k := 1; k < lastPower; k++ {
		if delta := interval.MustParse(fmt.Sprint("1e-", k)); delta.Cmp(r.DeltaMax) < 0 {
			deltas = append(deltas, delta)
		}
		if k >= everyPowerUntil {
			k += k / 4
		}
	}
	return r.firstFailure(deltas)
}

// firstFailure refutes item 1 at one of the δs, or is undecided.
func (r *Report) firstFailure(deltas []*big.Rat) Finding {
	budget := searchBudget
	for _, delta := range deltas {
		if f := r.Item1At(delta); f.Verdict == theory.Refuted {
			return f
		}
		budget -= 2 * r.cost(r.neededPrecision(delta))
		if budget < 0 {
			break
		}
	}
	return Finding{}
}

// coverByCells handles constants between the sufficient bound and the true edge. It bounds what is needed on
// cells that go down from δ′, until K covers the rest.
func (r *Report) coverByCells(allowance interval.Real) Finding {
	// A cell takes a share of what is left, which grows after a success and halves after a failure.
	const firstShare, leastShare, mostShare, growth = 1.0 / 64, 1e-7, 0.5, 1.25
	const maxCells, cellDigits = 5000, 12
	to, share := r.DeltaMax, firstShare
	below := func(share float64) *big.Rat {
		return interval.Round(new(big.Rat).Mul(to, new(big.Rat).SetFloat64(1-share)), cellDigits, interval.Down)
	}
	budget, nextBound := searchBudget, 0
	for cells := 0; cells < maxCells && share > leastShare && budget > 0; cells++ {
		from := below(share)
		budget -= 2 * r.cost(r.neededPrecision(from))
		if r.needed(from, to).LessEq(allowance) != interval.Yes {
			share /= 2
			continue
		}
		to, share = from, min(share*growth, mostShare)
		if cells < nextBound {
			continue
		}
		if r.steepness(to).K.Mul(r.real(r.C3)).LessEq(allowance) == interval.Yes {
			return Finding{Verdict: theory.Proved}
		}
		nextBound = cells + 8 + cells/8 // bounding K is a search of its own, so it is tried ever less often
	}
	// The cells shrink to nothing as they near a δ that fails, so one may lie just below.
	var suspects []*big.Rat
	for share := 0.9; share > 10*leastShare; share *= 0.75 {
		suspects = append(suspects, below(share))
	}
	return r.firstFailure(suspects)
}

// lift encloses F(−g(1/(2(1 + δ))) − c₃c₁²/(120L) + δ/(4L)) − ½, which item 2 says is at least c₂.
func (r *Report) lift(c1 interval.Real, delta *big.Rat) interval.Real {
	_, yStar := theory.Equilibrium(delta)
	like := interval.Exact(yStar, r.prec+zeroBits(r.C3))
	shift := like.FromRat(delta).Div(like.FromRat(r.L)).Sub(r.allowance(c1).Mul(like.FromRat(r.C3))).Mul(r.frac(1, 4))
	u := theory.Threshold(r.reg, theory.StrategyOf(like)).Add(shift)
	return theory.Bind(r.reg, u)(u).X.Sub(r.frac(1, 2))
}

// item2 needs only δ = δ′, since the lift falls as δ grows.
func (r *Report) item2() Finding {
	f := atDelta(r.DeltaMax, r.lift(r.real(r.C1), r.DeltaMax), r.real(r.C2), atLeast)
	if f.Verdict == theory.Certified {
		f.Verdict = theory.Proved
		return f
	}
	f = r.Item2At(r.DeltaMax)
	if f.Verdict != theory.Refuted {
		f.Verdict, f.Reason = theory.Undecided, "c₂ is too close to the largest that item 2 allows; lower it by 0.1%"
	}
	return f
}
