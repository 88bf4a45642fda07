package talk

import (
	"context"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// ogdaConstant is the C of ogda.proof.
var ogdaConstant, ogdaLargestStep = number("4.25"), number("1/3")

var hardGames = &proofs.Space[run]{
	Name: "ogda", Description: "δ ≤ ½, η ≤ ⅓, and every t up to 500", Samples: 20,
	Draw: func(s *proofs.Source) run {
		delta := s.Number("delta", upTo(exact(theory.DeltaRange.Lo()), exact(theory.DeltaRange.Hi())))
		eta := s.Number("eta", upTo(leastStep, ogdaLargestStep))
		s.Require(stepIsCovered(eta))
		return run{ctx: s.Context(), game: theory.HardGame(delta.Rat), eta: eta, rounds: s.Whole("rounds", 1, 500)}
	},
}

func stepIsCovered(eta proofs.Number) proofs.Comparison {
	if eta.Present() && eta.Cmp(ogdaLargestStep.Rat) > 0 {
		return proofs.Inapplicable("η is above ⅓")
	}
	return proofs.And()
}

func ogdaBound(learner func(dynamics.Step) dynamics.Rule, constant proofs.Number) *proofs.Claim {
	const name = "rate.ogda-bound"
	check := func(r run) proofs.Comparison {
		eta := interval.FloatOf(r.eta.Rat)
		scaled := func(row dynamics.Row[interval.Float]) interval.Float { return row.Gap.Mul(eta).Mul(timeOf(row).Sqrt()) }
		return r.staysBelow(learner, "η·√t·gap", scaled, interval.FloatOf(constant.Rat))
	}
	argument := func(_ context.Context, _ *proofs.Subject, request proofs.Request) proofs.Evidence {
		domain := proofs.Grounds{Domain: []string{"0 < δ <= 1/2", "0 < η <= 1/3"}}
		steps := proofs.Given(stepIsCovered(request.Eta), func() proofs.Comparison { return ogdaProof.Follows(domain, name) })
		return proofs.Evidence{Domain: "all δ ≤ ½, η ≤ ⅓ and t", Steps: steps}
	}
	return proofs.Property(name, "on A_δ, OGDA's gap in round t is at most "+constant.String()+"/(η√t)", hardGames, check).ProvedBy(argument)
}
