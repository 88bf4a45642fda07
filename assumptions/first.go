package assumptions

import (
	"fmt"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func (r *Report) assumption1() {
	r.Lipschitz = r.lipschitz()
	switch curvature := r.reg.Curvature(); curvature.Convex {
	case interval.Yes:
		// g is finite at every p in (0, 1), and F(u) ≥ p once u ≤ −g(p). So F tends to 1, and likewise to 0.
		r.Unbiased, r.Rational = unbiased(r.reg), Finding{Verdict: theory.Proved}
	case interval.No:
		r.Unbiased = Finding{Verdict: theory.Inapplicable, Reason: "R is not convex, so F is not a function"}
		r.Rational = r.Unbiased
	default:
		r.Unbiased = Finding{Reason: "convexity is undecided"}
		r.Rational = r.Unbiased
	}
}

// unbiased decides F(0) = ½, which is g(½) = 0, for a convex R. Only exact algebra can prove an equality.
func unbiased(reg *theory.Regularizer) Finding {
	bias := reg.Bias(1024) // 300 digits
	zero := interval.Exact(new(big.Rat), 128)
	f := Finding{Verdict: theory.Proved.When(bias.Abs().LessEq(zero)), Claimed: zero.Frac(1, 2), Observed: zero.Frac(1, 2)}
	switch f.Verdict {
	case theory.Refuted:
		f.Observed = theory.Bind(reg, zero)(zero).X
		f.Reason = fmt.Sprintf("biased: R′(½) = %s is not 0, so F(0) is not ½", bias.Enclosure(4))
	case theory.Undecided:
		f.Observed, f.Reason = interval.Real{}, "R′(½) is 0 to 300 digits, but algebra could not show that it is exactly 0"
		if !bias.Big(1024).Narrow(1000, false) {
			f.Reason = "R′(½) could not be told from 0"
		}
	default:
	}
	return f
}

// The default L is at most this many times the least one: 0.2% for the search, 0.1% for rounding up to
// lipschitzDigits, and 0.01% for the point at which the least one was seen.
var lipschitzTolerance = interval.MustParse("1.0031")

const lipschitzDigits = 4

// lipschitz uses |F′| = 1/R″, so that L is valid exactly when R″ ≥ 1/L everywhere.
func (r *Report) lipschitz() Finding {
	curvature := r.reg.Curvature()
	if curvature.Strong != interval.Yes {
		return r.notLipschitz(curvature)
	}
	// The least Lipschitz constant lies between these two.
	safe := curvature.Inf.Inv()
	seen := r.reg.HessianAt(curvature.At, safe.Prec()).Inv()
	known := seen.Hull(safe)
	safeL := shorten(safe, lipschitzDigits, interval.Up)
	if safeL == nil && r.L == nil {
		return Finding{Reason: "the least Lipschitz constant is too far from 1 to write down"}
	}
	advice := "the least Lipschitz constant could not be found closely enough"
	if known.Defined() {
		advice = "the least Lipschitz constant is only known to lie in " + known.Enclosure(lipschitzDigits).String()
	}
	if safeL != nil {
		advice += "; any L from " + interval.Text(safeL) + " up is proved if it is given"
	}
	if r.L == nil {
		if safe.FromRat(safeL).LessEq(seen.Mul(safe.FromRat(lipschitzTolerance))) != interval.Yes {
			return Finding{Reason: advice}
		}
		r.L = safeL
	}
	holds, at := r.reg.CurvatureAtLeast(new(big.Rat).Inv(r.L))
	f := Finding{Verdict: theory.Proved.When(holds), Claimed: safe.FromRat(r.L), Observed: known, Witness: at}
	switch holds {
	case interval.Yes:
		f.Observed = known.Min(f.Claimed)
	case interval.No:
		f.Reason = "L is too small: the slope of F exceeds it " + near("F", at)
	default:
		f.Reason = advice
	}
	return f
}

// notLipschitz is the finding where inf R″ is not known to be positive. R″ may only tend to 0, and then a point is
// a witness only against a given L.
func (r *Report) notLipschitz(curvature theory.Curvature) Finding {
	f := Finding{Verdict: theory.Proved.When(curvature.Strong), Reason: curvature.Reason}
	there := r.reg.HessianAt(curvature.At, 256)
	if there.LessEq(there.Frac(0, 1)) == interval.Yes {
		f.Witness = curvature.At
	} else if r.L != nil {
		_, f.Witness = r.reg.CurvatureAtLeast(new(big.Rat).Inv(r.L))
	}
	if f.Witness != nil && f.Verdict != theory.Refuted {
		f.Verdict, f.Reason = theory.Refuted, "L is too small: the slope of F exceeds it "+near("F", f.Witness)
	}
	return f
}
