package proofs

import (
	"context"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The talk's informal statements, read literally, each beside its repair. They are shorthand on slides, and the
// proof uses none of them. "Increases" is read as "does not decrease", which is the kinder reading.

// given adds a hypothesis to a claim.
func given(fails func(*Instance) (Outcome, bool), claim *Claim) *Claim {
	check := claim.check
	claim.check = func(in *Instance) Outcome {
		if o, failed := fails(in); failed {
			return o
		}
		return check(in)
	}
	return claim
}

func assumptionsFail(in *Instance) (Outcome, bool) { return unmet(in.report().Weakest()) }

func falseOnLap(name, statement string, check func(*Trajectory) Comparison) *Claim {
	return given(assumptionsFail, trajectoryClaim(name, statement, theory.Refuted, shortLaps, check))
}

func repairOnLap(name, statement string, check func(*Trajectory) Comparison) *Claim {
	return given(assumptionsFail, trajectoryClaim(name+".repaired", statement, theory.Tested, shortLaps, check))
}

// change is the rise of a player's first probability from round t − 1 to round t.
func (tr *Trajectory) change(player, t int) interval.Real {
	before, after := tr.At(t - 1).Play[player], tr.At(t).Play[player]
	if after.Z.Less(after.X) == interval.Yes { // near 1, only the complement has the digits
		return before.Z.Sub(after.Z)
	}
	return after.X.Sub(before.X)
}

func (tr *Trajectory) zero() interval.Real { return tr.Delta.Frac(0, 1) }

var talkXRises = falseOnLap("talk.x-rises", "x increases until T1", func(tr *Trajectory) Comparison {
	return ForAll(2, tr.T1(), func(t int) Comparison { return AtLeast("Δx", tr.change(x, t), tr.zero()) })
})

var talkXRisesRepaired = repairOnLap("talk.x-rises", "x is higher at T1 than in any earlier round", func(tr *Trajectory) Comparison {
	return ForAll(1, tr.T1()-1, func(t int) Comparison { return Above("aₓ", tr.At(t).A[x], tr.At(tr.T1()).A[x]) })
})

var talkYFalls = falseOnLap("talk.y-falls", "y decreases until T1", func(tr *Trajectory) Comparison {
	return ForAll(2, tr.T1(), func(t int) Comparison { return AtMost("Δy", tr.change(y, t), tr.zero()) })
})

var talkYFallsRepaired = repairOnLap("talk.y-falls", "Eᵧ rises before T1", func(tr *Trajectory) Comparison {
	return ForAll(1, tr.T1()-1, func(t int) Comparison { return Above("eᵧ", tr.At(t).Loss[y], tr.zero()) })
})

func (tr *Trajectory) hDelta() interval.Real { return tr.Eta.Mul(tr.L).Mul(tr.Delta) }

// talkYStep has the theorem's hypothesis, so that its witness shows it failing even there.
var talkYStep = given((*Instance).outOfRegime, trajectoryClaim("talk.y-step", "in Stage II, y rises by at most ηLδ a round", theory.Refuted, openings,
	func(tr *Trajectory) Comparison {
		return ForAll(tr.T1()+1, tr.timeOrHorizon(lap.StageII)-1, func(t int) Comparison { return AtMost("Δy", tr.change(y, t), tr.hDelta()) })
	}))

var talkYStepRepaired = repairOnLap("talk.y-step", "yᵗ⁺¹ − yᵗ ≤ 2ηLδ whenever eᵧᵗ⁻¹ ≤ 0", func(tr *Trajectory) Comparison {
	return ForAll(3, tr.Texit(), func(t int) Comparison {
		c := AtMost("Δy", tr.change(y, t), tr.hDelta().Add(tr.hDelta()))
		switch premise := tr.At(t - 2).Loss[y].LessEq(tr.zero()); {
		case premise == interval.No:
			return nothingToCheck
		case premise == interval.Unknown && c.Holds == interval.No:
			c.Holds = interval.Unknown
		}
		return c
	})
})

var talkXKeepsRising = falseOnLap("talk.x-keeps-rising", "x keeps growing through Stage II", func(tr *Trajectory) Comparison {
	return ForAll(tr.T1()+1, tr.T2(), func(t int) Comparison { return AtLeast("Δx", tr.change(x, t), tr.zero()) })
})

var talkXKeepsRisingRepaired = repairOnLap("talk.x-keeps-rising", "Eₓ falls on [T1, T2)", func(tr *Trajectory) Comparison {
	return ForAll(tr.T1(), tr.T2()-1, func(t int) Comparison { return Below("eₓ", tr.At(t).Loss[x], tr.zero()) })
})

var talkYKeepsRising = falseOnLap("talk.y-keeps-rising", "y increases until x ≤ 1/(1 + δ)", func(tr *Trajectory) Comparison {
	return ForAll(tr.T2()+1, tr.Texit(), func(t int) Comparison { return AtLeast("Δy", tr.change(y, t), tr.zero()) })
})

var talkYKeepsRisingRepaired = repairOnLap("talk.y-keeps-rising", "Eᵧ does not rise on [T2, Texit)", func(tr *Trajectory) Comparison {
	return ForAll(tr.T2(), tr.Texit()-1, func(t int) Comparison { return AtMost("eᵧ", tr.At(t).Loss[y], tr.zero()) })
})

var talkMemory = func() *Claim {
	claim := falseOnLap("talk.memory", "at Texit, Eₓ is back to at least its value at T1", func(tr *Trajectory) Comparison {
		return ForAll(tr.Texit(), tr.Texit(), func(t int) Comparison { return AtLeast("Eₓ", tr.At(t).Sum[x], tr.At(tr.T1()).Sum[x]) })
	})
	claim.hint = func() Case { return Case{Subject: entropy(), Delta: number("0.155"), Eta: number("1.79")} }
	return claim
}()

var talkMemoryRepaired = repairOnLap("talk.memory", "aₓ is higher at Texit than at T1", func(tr *Trajectory) Comparison {
	return ForAll(tr.Texit(), tr.Texit(), func(t int) Comparison { return Above("aₓ", tr.At(t).A[x], tr.At(tr.T1()).A[x]) })
})

// talkInformal1 fails for every choice of the hidden constants wherever F has no room left to rise.
var talkInformal1 = &Claim{
	Name: "talk.informal1", Statement: "F(E) ≥ 1/(1 + δ) implies F(E − Ω(1/δ)) ≥ F(E) + Ω(δ)", Expected: theory.Refuted, Space: shifts,
	check: func(in *Instance) Outcome {
		if o, failed := assumptionsFail(in); failed {
			return o
		}
		if !present(in.E) {
			return inapplicable("the case needs E")
		}
		e := in.real(in.E)
		s := theory.Bind(in.Subject.Regularizer, e)(e)
		if onePlus(in.real(in.Delta)).Inv().LessEq(s.X) != interval.Yes {
			return inapplicable("F(E) is not known to meet the premise")
		}
		return conjunction(Above("1 − F(E)", s.Z, e.Frac(0, 1)))
	},
}

// talkInformal2 gets generous constants. Any others fail too, since a shift of Cδ lifts F by at most LCδ.
var talkInformal2 = &Claim{
	Name: "talk.informal2", Statement: "from F(E) ≥ 1/(2(1 + δ)), a shift of order δ lifts F to ½ + Ω(1)", Expected: theory.Refuted, Space: shifts,
	check: func(in *Instance) Outcome {
		if o, failed := unmet(in.report().Lipschitz); failed {
			return o
		}
		delta := in.real(in.Delta)
		e := theory.Threshold(in.Subject.Regularizer, theory.StrategyOf(onePlus(delta).Inv().Mul(frac(1, 2))))
		lifted := theory.Bind(in.Subject.Regularizer, e)(e.Sub(delta.Mul(frac(1e6, 1))))
		o := conjunction(AtLeast("F(E − 10⁶δ) − ½", lifted.X.Sub(frac(1, 2)), frac(1, 1e6)))
		o.Case = Case{Subject: in.Subject, Delta: in.Delta}
		return o
	},
}

var (
	talkInformal1Repaired = formalItem("talk.informal1.repaired", "item 1 of the formal Assumption 2", func(r *assumptions.Report) assumptions.Finding { return r.Item1 })
	talkInformal2Repaired = formalItem("talk.informal2.repaired", "item 2 of the formal Assumption 2", func(r *assumptions.Report) assumptions.Finding { return r.Item2 })
)

func formalItem(name, statement string, item func(*assumptions.Report) assumptions.Finding) *Claim {
	return &Claim{Name: name, Statement: statement, Expected: theory.Proved, prove: func(context.Context, *Subject, Request) Result {
		for _, s := range builtins() {
			if f := item(s.report(Number{})); f.Verdict != theory.Proved {
				return Result{Verdict: f.Verdict, Reason: s.String() + ": " + f.Reason}
			}
		}
		return Result{Verdict: theory.Proved, Domain: "the four built-in regularizers, " + everyDelta}
	}}
}
