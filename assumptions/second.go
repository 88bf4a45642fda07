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
	// The two values of g may agree to as many digits as δ and c₃ have leading zeros.
	prec := r.prec + zeroBits(from) + zeroBits(r.C3)
	threshold := func(odds, delta *big.Rat) interval.Real {
		x, z := interval.Exact(odds, prec), interval.Exact(delta, prec)
		return theory.Threshold(r.reg, theory.Strategy[interval.Real]{X: x.Div(x.Add(z)), Z: z.Div(x.Add(z))})
	}
	one := big.NewRat(1, 1)
	return threshold(one, to).Sub(threshold(new(big.Rat).Add(one, r.C3), from)).Mul(r.real(to))
}

func zeroBits(q *big.Rat) uint { return uint(max(q.Denom().BitLen()-q.Num().BitLen(), 0)) }

// Item1At decides item 1 at one δ, with the true c₁.
func (r *Report) Item1At(delta *big.Rat) Finding {
	return atDelta(delta, r.needed(delta, delta), r.allowance(r.TrueC1), interval.Real.LessEq)
}

// Item2At decides item 2 at one δ, with the true c₁.
func (r *Report) Item2At(delta *big.Rat) Finding {
	return atDelta(delta, r.lift(r.TrueC1, delta), r.real(r.C2), atLeast)
}

func atLeast(x, y interval.Real) interval.Truth { return y.LessEq(x) }

func atDelta(delta *big.Rat, observed, claimed interval.Real, holds func(x, y interval.Real) interval.Truth) Finding {
	f := Finding{Verdict: theory.Certified.When(holds(observed, claimed)), Observed: observed, Claimed: claimed}
	switch f.Verdict {
	case theory.Refuted:
		f.Witness, f.Reason = delta, fmt.Sprintf("it fails at δ = %.30s", interval.Text(delta))
	case theory.Undecided:
		f.Reason = "the constants are too close to the edge; move them by 0.1%"
	default:
	}
	return f
}

// steepness bounds K = sup z²R″(1 − z) over the z that δ ≤ top can reach.
func (r *Report) steepness(top *big.Rat) theory.Steepness {
	return r.reg.Steepness(new(big.Rat).Quo(top, new(big.Rat).Add(top, big.NewRat(1, 1))))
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
		witness.Verdict, witness.Reason = theory.Refuted, "z²R″(1 − z) tends to infinity as z → 0, so item 1 fails for every choice of constants"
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
		f.Verdict, f.Reason = theory.Undecided, "c₃ is too close to the largest that item 1 allows; lower it by 1%"
		return f
	}
}

func unsettled(s theory.Steepness) string {
	return fmt.Sprintf("z²R″(1 − z) is proved bounded only for z ≥ %.3g, and its form at z = 0 could not be settled", s.Settled)
}

// findWitness tries δ′, and then ever smaller powers of ten.
func (r *Report) findWitness() Finding {
	f := r.Item1At(r.DeltaMax)
	for k := 1; k < 2000 && f.Verdict != theory.Refuted; k += 1 + k/40*k/4 {
		if delta := interval.MustParse(fmt.Sprint("1e-", k)); delta.Cmp(r.DeltaMax) < 0 {
			f = r.Item1At(delta)
		}
	}
	if f.Verdict != theory.Refuted {
		return Finding{}
	}
	return f
}

// coverByCells handles constants between the sufficient bound and the true edge. It bounds what is needed on
// cells that go down from δ′, until K covers the rest.
func (r *Report) coverByCells(allowance interval.Real) Finding {
	to, share := r.DeltaMax, 1.0/64
	below := func(share float64) *big.Rat {
		return interval.Round(new(big.Rat).Mul(to, new(big.Rat).SetFloat64(1-share)), 12, interval.Down)
	}
	for cells := 0; cells < 5000 && share > 1e-7; cells++ {
		from := below(share)
		if r.needed(from, to).LessEq(allowance) != interval.Yes {
			share /= 2
			continue
		}
		to, share = from, min(share*1.25, 0.5)
		if cells%8 == 0 && r.steepness(to).K.Mul(r.real(r.C3)).LessEq(allowance) == interval.Yes {
			return Finding{Verdict: theory.Proved}
		}
	}
	// The cells shrink to nothing as they near a δ that fails, so one may lie just below.
	for share := 0.9; share > 1e-6; share *= 0.75 {
		if f := r.Item1At(below(share)); f.Verdict == theory.Refuted {
			return f
		}
	}
	return Finding{}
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
	if f = r.Item2At(r.DeltaMax); f.Verdict != theory.Refuted {
		f.Verdict, f.Reason = theory.Undecided, "c₂ is too close to the largest that item 2 allows; lower it by 0.1%"
	}
	return f
}
