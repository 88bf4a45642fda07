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
		r.Unbiased, r.Rational = Unbiased(r.reg), Finding{Verdict: theory.Proved}
	case interval.No:
		r.Unbiased = Finding{Verdict: theory.Inapplicable, Reason: "R is not convex, so F is not a function"}
		r.Rational = r.Unbiased
	default:
		r.Unbiased = Finding{Reason: "convexity is undecided"}
		r.Rational = r.Unbiased
	}
}

// Unbiased decides F(0) = ½, which is g(½) = 0, for a convex R. Only exact algebra can prove an equality.
func Unbiased(reg *theory.Regularizer) Finding {
	bias := reg.Bias(1024)
	zero := interval.Exact(new(big.Rat), 128)
	f := Finding{Verdict: theory.Proved.When(bias.Abs().LessEq(zero)), Claimed: zero.FromRat(half), Observed: zero.FromRat(half)}
	switch f.Verdict {
	case theory.Refuted:
		f.Observed = theory.Bind(reg, zero)(zero).X
		f.Reason = fmt.Sprintf("biased: R′(½) = %s is not 0, so F(0) is not ½", bias.Enclosure(4))
	case theory.Undecided:
		f.Observed, f.Reason = interval.Real{}, "R′(½) is 0 to 300 digits, but algebra could not show that it is exactly 0"
	default:
	}
	return f
}

// lipschitz uses |F′| = 1/R″, so that L is valid exactly when R″ ≥ 1/L everywhere.
func (r *Report) lipschitz() Finding {
	curvature := r.reg.Curvature()
	if curvature.Strong != interval.Yes {
		return Finding{Verdict: theory.Proved.When(curvature.Strong), Reason: curvature.Reason, Witness: curvature.At}
	}
	least := curvature.Inf.Inv()
	if r.L == nil {
		r.L = lower(least.Neg(), 4)
		if r.L.Neg(r.L).Sign() == 0 {
			r.L = nil
			return Finding{Reason: "the least Lipschitz constant is too far from 1 to write down"}
		}
	}
	holds, at := r.reg.CurvatureAtLeast(new(big.Rat).Inv(r.L))
	seen := r.reg.HessianAt(curvature.At, least.Prec()).Inv()
	f := Finding{Verdict: theory.Proved.When(holds), Claimed: least.FromRat(r.L), Observed: seen.Hull(least), Witness: at}
	switch f.Verdict {
	case theory.Refuted:
		f.Reason = fmt.Sprintf("L is too small: the slope of F exceeds it where F = %.20s", interval.Text(at))
	case theory.Undecided:
		f.Reason = "L is too close to the least Lipschitz constant; raise it by 1%"
	default:
	}
	return f
}
