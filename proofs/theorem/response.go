package theorem

import (
	"context"
	"errors"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// argument is a point at which to test F itself.
type argument struct {
	proofs.Assumptions
	reg           *theory.Regularizer
	eta, e, shift interval.Real
}

// mostResponseBits is the precision beyond which solving for F takes seconds.
const mostResponseBits = 10_000

var arguments = &proofs.Space[argument]{
	Name: "response", Description: "η, an argument E and a shift", PerRegularizer: true, Samples: 40,
	Draw: func(s *proofs.Source) argument {
		subject := s.Subject()
		a := subject.Assumptions(assumptions.Constants{L: s.Number("L", proofs.Unset()).Rat})
		eta := s.Number("eta", proofs.LogUniform(exact(theory.EtaRange.Lo()), exact(theory.EtaRange.Hi())))

		// F changes on the scale 1/(ηL).
		scale := new(big.Rat).Inv(eta.Rat)
		if l := a.Constants().L; l != nil {
			scale.Quo(scale, l)
		}
		scaled := func(factor string) proofs.Number {
			return exact(interval.Round(exact(scale).Times(number(factor)).Rat, 3, interval.Down))
		}
		sizes := proofs.LogUniform(scaled("1e-6"), scaled("300"))
		e := s.Number("E", sizes.Signed().Favouring(ratio(0, 1)).Open())
		shift := s.Number("shift", sizes)
		if !subject.Rational(2) && s.Real(e).Prec() > mostResponseBits {
			s.Require(proofs.Undecided(errors.New("the scale of F is so far from 1 that it would take too many digits")))
		}
		return argument{a, subject.Regularizer, s.Real(eta), s.Real(e), s.Real(shift)}
	},
}

// response is F_η.
type response func(a argument, e interval.Real) theory.Strategy[interval.Real]

func trueResponse(a argument, e interval.Real) theory.Strategy[interval.Real] {
	return theory.Bind(a.reg, e)(e.Mul(a.eta))
}

func monotone(f response) *proofs.Claim {
	check := func(a argument) proofs.Comparison {
		return proofs.Given(a.Lipschitz(), func() proofs.Comparison {
			before, after := f(a, a.e), f(a, a.e.Add(a.shift))
			fall := before.X.Sub(after.X)
			if a.e.Less(frac(0, 1)) == interval.Yes { // near x = 1, only 1 − x has the digits
				fall = after.Z.Sub(before.Z)
			}
			limit := a.eta.Mul(a.eta.FromRat(a.Constants().L)).Mul(a.shift)
			return proofs.And(proofs.AtMost("fall of F", fall, limit), proofs.AtLeast("fall of F", fall, frac(0, 1)))
		})
	}
	// F inverts −g, and g′ = R″ ≥ 1/L > 0 on all of (0, 1).
	byCurvature := func(_ context.Context, subject *proofs.Subject, request proofs.Request) proofs.Evidence {
		a := subject.Assumptions(assumptions.Constants{L: request.L.Rat})
		return proofs.Evidence{Domain: "all η > 0 and all E", Steps: proofs.Given(a.Lipschitz(), a.Lipschitz), Direct: true}
	}
	return proofs.Property("response.monotone", "F_η is non-increasing and ηL-Lipschitz", arguments, check).ProvedBy(byCurvature)
}

// optimal tests F, whether a closed form or a root, against the objective J(x) = xE + R(x)/η.
func optimal(f response) *proofs.Claim {
	return proofs.Property("response.optimal", "F_η(E) minimises xE + R(x)/η on [0, 1]", arguments, func(a argument) proofs.Comparison {
		return proofs.Given(a.Rational(), func() proofs.Comparison { return a.minimises(f(a, a.e)) })
	})
}

// minimises rests on J being convex: its minimiser lies between any point where J′ ≤ 0 and any point where J′ ≥ 0.
func (a argument) minimises(s theory.Strategy[interval.Real]) proofs.Comparison {
	zero, one, nudge := a.e.Frac(0, 1), a.e.Frac(1, 1), a.e.Frac(1, 1e15)
	// z is the smaller of the two probabilities, and slope is η·J′ in the direction of growing z.
	z := s.X
	slope := func(z interval.Real) interval.Real { return a.slope(theory.StrategyOf(z)) }
	if s.Z.Less(s.X) == interval.Yes {
		z = s.Z
		slope = func(z interval.Real) interval.Real {
			return a.slope(theory.Strategy[interval.Real]{X: one.Sub(z), Z: z}).Neg()
		}
	}
	if zero.Less(z) != interval.Yes { // F is clipped
		return proofs.AtLeast("slope of the objective above F", slope(z.Upper().Add(nudge)), zero)
	}
	return proofs.And(
		proofs.AtLeast("slope of the objective above F", slope(z.Upper().Mul(one.Add(nudge))), zero),
		proofs.AtMost("slope of the objective below F", slope(z.Lower().Mul(one.Sub(nudge))), zero))
}

// slope is η·J′(x) = ηE + g(x).
func (a argument) slope(at theory.Strategy[interval.Real]) interval.Real {
	return a.e.Mul(a.eta).Sub(theory.Threshold(a.reg, at))
}
