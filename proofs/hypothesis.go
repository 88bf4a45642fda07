package proofs

import (
	"context"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The assumptions as claims. Verify proves each over its whole domain. As a property, each is also checked at
// single points, which is how a refutation gets a witness that can be replayed.

var assumptionUnbiased = assumption("assumption1.unbiased", "F(0) = ½", "exactly", arguments,
	func(r *assumptions.Report) assumptions.Finding { return r.Unbiased }, "F(0)", equal, nil)

var assumptionRational = assumption("assumption1.rational", "F tends to 1 as E → −∞, and to 0 as E → +∞", "in both limits", arguments,
	func(r *assumptions.Report) assumptions.Finding { return r.Rational }, "", "",
	func(in *Instance) Outcome {
		// F passes the level x a shift beyond −g(x), on either side.
		level := in.real(in.X)
		u, shift := theory.Threshold(in.Subject.Regularizer, theory.StrategyOf(level)), in.real(times(in.Shift, in.Eta))
		f := theory.Bind(in.Subject.Regularizer, level)
		return conjunction(AtLeast("F", f(u.Sub(shift)).X, level), AtMost("F", f(u.Add(shift)).X, level))
	})

var assumptionLipschitz = assumption("assumption1.lipschitz", "F is L-Lipschitz", "all E", arguments,
	func(r *assumptions.Report) assumptions.Finding { return r.Lipschitz }, "sup |F′|", atMost, curvatureAt)

// curvatureAt checks R″(x) ≥ 1/L or, where there is no L, R″(x) > 0.
func curvatureAt(in *Instance) Outcome {
	point := in.real(in.X)
	curvature := in.Subject.HessianAt(in.X.Rat, point.Prec())
	if l := in.report().L; l != nil {
		return conjunction(AtLeast("R″(x)", curvature, in.real(Number{l}).Inv()))
	}
	return conjunction(Above("R″(x)", curvature, point.Frac(0, 1)))
}

const everyDelta = "all E, 0 < δ ≤ δ′"

var assumptionItem1 = assumption("assumption2.item1", "F(E) ≥ 1/(1 + δ) implies F(E − c₁²/(30Lδ)) ≥ (1 + c₃)/(1 + c₃ + δ)", everyDelta, inRegime,
	func(r *assumptions.Report) assumptions.Finding { return r.Item1 }, "δ·(shift needed)", atMost,
	itemAt((*assumptions.Report).Item1At, "δ·(shift needed)", atMost))

var assumptionItem2 = assumption("assumption2.item2", "F(E) ≥ 1/(2(1 + δ)) implies F(E − c₃c₁²/(120L) + δ/(4L)) ≥ ½ + c₂", everyDelta, inRegime,
	func(r *assumptions.Report) assumptions.Finding { return r.Item2 }, "F − ½", atLeast,
	itemAt((*assumptions.Report).Item2At, "F − ½", atLeast))

func itemAt(item func(*assumptions.Report, *big.Rat) assumptions.Finding, quantity string, relation Relation) func(*Instance) Outcome {
	return func(in *Instance) Outcome {
		r := in.report()
		if !present(Number{r.C1}, Number{r.C2}) || in.Delta.Cmp(r.DeltaMax) > 0 {
			return inapplicable("δ is above δ′, or Assumption 1 does not hold")
		}
		return outcomeOf(item(r, in.Delta.Rat), quantity, relation)
	}
}

func outcomeOf(f assumptions.Finding, quantity string, relation Relation) Outcome {
	o := Outcome{Verdict: f.Verdict, Reason: f.Reason}
	holds := interval.Unknown
	switch {
	case f.Verdict.Holds():
		o.Verdict, holds = theory.Tested, interval.Yes
	case f.Verdict == theory.Refuted:
		holds = interval.No
	}
	if f.Observed.Defined() && f.Claimed.Defined() {
		o.Parts = []Comparison{compare(quantity, f.Observed, relation, f.Claimed, holds)}
	}
	return o
}

func assumption(name, statement, domain string, space *Space, part func(*assumptions.Report) assumptions.Finding,
	quantity string, relation Relation, atPoint func(*Instance) Outcome,
) *Claim {
	hasPoint := func(c *Case) bool {
		if space == inRegime {
			return present(c.Delta)
		}
		return present(c.X) && (relation == atMost || present(c.Shift, c.Eta))
	}
	// whole is the finding over the whole domain. If that is a refutation, it hands over to the witness.
	whole := func(in *Instance) Outcome {
		r := in.report()
		f := part(r)
		o := outcomeOf(f, quantity, relation)
		if o.Case = (Case{Subject: in.Subject, L: in.L}); f.Verdict != theory.Refuted || f.Witness == nil {
			return o
		}
		witness := o.Case
		if witness.X = (Number{f.Witness}); space == inRegime {
			witness = Case{Subject: in.Subject, Delta: witness.X, L: Number{r.L}, C2: Number{r.C2}, C3: Number{r.C3}, DeltaMax: Number{r.DeltaMax}}
		}
		if seen := atPoint(NewInstance(in.ctx, witness)); seen.Verdict == theory.Refuted {
			o.Case, o.Parts = witness, seen.Parts
		}
		return o
	}
	claim := &Claim{Name: name, Statement: statement, Expected: theory.Proved, Space: space}
	claim.check = func(in *Instance) Outcome {
		if f := part(in.report()); atPoint != nil && hasPoint(&in.Case) && (f.Verdict == theory.Proved || in.replay && f.Verdict == theory.Refuted) {
			return atPoint(in)
		}
		return whole(in)
	}
	claim.prove = func(ctx context.Context, s *Subject, request Request) Result {
		in := NewInstance(ctx, request.constants(s))
		result := proved(domain, whole(in))
		result.Figures = constantsOf(in.report(), name)
		return result
	}
	return claim
}

// constantsOf lists the constants that a claim proves, for a baseline to watch.
func constantsOf(r *assumptions.Report, claim string) []Figure {
	exact := func(name string, value *big.Rat, better Better) Figure {
		return Figure{name, interval.Exact(value, 64).Enclosure(12), better}
	}
	switch {
	case claim == "assumption1.lipschitz" && r.Lipschitz.Verdict == theory.Proved:
		return []Figure{exact("L", r.L, Lower)}
	case claim == "assumption2.item1" && r.Item1.Verdict == theory.Proved:
		return []Figure{exact("c3", r.C3, Higher), exact("delta_max", r.DeltaMax, Higher)}
	case claim == "assumption2.item2" && r.Verdict() == theory.Proved:
		return []Figure{exact("c1", r.C1, Higher), exact("c2", r.C2, Higher)}
	}
	return nil
}
