package proofs

import (
	"context"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// response is F_η for a case.
type response func(in *Instance, e interval.Real) theory.Strategy[interval.Real]

func trueResponse(in *Instance, e interval.Real) theory.Strategy[interval.Real] {
	return theory.Bind(in.Subject.Regularizer, e)(e.Mul(in.real(in.Eta)))
}

var responseMonotone = monotone(trueResponse)

func monotone(f response) *Claim {
	return &Claim{
		Name: "response.monotone", Statement: "F_η is non-increasing and ηL-Lipschitz", Expected: theory.Proved, Space: arguments,
		check: func(in *Instance) Outcome {
			if o, failed := unmet(in.report().Lipschitz); failed {
				return o
			}
			if !present(in.Eta, in.E, in.Shift) {
				return inapplicable("the case needs η, E and a shift")
			}
			e, shift := in.real(in.E), in.real(in.Shift)
			before, after := f(in, e), f(in, e.Add(shift))
			fall := before.X.Sub(after.X)
			if in.E.Sign() < 0 { // near x = 1, only 1 − x has the digits
				fall = after.Z.Sub(before.Z)
			}
			limit := in.real(times(in.Eta, Number{in.report().L})).Mul(shift)
			return conjunction(AtMost("fall of F", fall, limit), AtLeast("fall of F", fall, e.Frac(0, 1)))
		},
		// F inverts −g, and g′ = R″ ≥ 1/L > 0 on all of (0, 1).
		prove: func(ctx context.Context, s *Subject, request Request) Result {
			o, failed := unmet(NewInstance(ctx, request.constants(s)).report().Lipschitz)
			if !failed {
				o.Verdict = theory.Tested
			}
			return proved("all η > 0 and all E", o)
		},
	}
}

var responseOptimal = optimal(trueResponse)

// optimal tests F, whether a closed form or a root, against the objective J(x) = xE + R(x)/η. That is convex, so
// its minimiser lies between any point where J′ ≤ 0 and any point where J′ ≥ 0.
func optimal(f response) *Claim {
	check := func(in *Instance) Outcome {
		if o, failed := unmet(in.report().Rational); failed {
			return o
		}
		if !present(in.Eta, in.E) {
			return inapplicable("the case needs η and E")
		}
		e := in.real(in.E)
		s, one, nudge := f(in, e), e.Frac(1, 1), e.Frac(1, 1e15)
		// slope is η·J′ in the direction of growing z, where z is the smaller of the two probabilities.
		z, sign, mirrored := s.X, one, s.Z.Less(s.X) == interval.Yes
		if mirrored {
			z, sign = s.Z, one.Neg()
		}
		slope := func(z interval.Real) interval.Real {
			at := theory.StrategyOf(z)
			if mirrored {
				at.X, at.Z = at.Z, at.X
			}
			return e.Mul(in.real(in.Eta)).Sub(theory.Threshold(in.Subject.Regularizer, at)).Mul(sign)
		}
		zero := e.Frac(0, 1)
		if zero.Less(z) != interval.Yes { // F is clipped
			return conjunction(AtLeast("J′ just inside", slope(z.Upper().Add(nudge)), zero))
		}
		return conjunction(
			AtLeast("J′ just above", slope(z.Upper().Mul(one.Add(nudge))), zero),
			AtMost("J′ just below", slope(z.Lower().Mul(one.Sub(nudge))), zero))
	}
	return &Claim{Name: "response.optimal", Statement: "F_η(E) minimises xE + R(x)/η on [0, 1]", Expected: theory.Tested, Space: arguments, check: check}
}
