package proofs

import (
	"context"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Constants for Assumption 2 from one third-party transcription of the preprint's Appendix C. That has not been
// compared with the PDF, so a refutation here is of the transcription.

// transcription gives c₂, c₃ and δ′ from L and c₁ = ½ − F(1/(20L)).
type transcription func(k terms) (c2, c3, deltaMax interval.Real)

type terms struct {
	l, c1 interval.Real
	beta  *big.Rat
	f     theory.Response[interval.Real]
}

// over is c₁²/(nL).
func (k terms) over(n int64) interval.Real { return k.c1.Mul(k.c1).Div(k.l.Mul(frac(n, 1))) }

// lift is F(−a) − ½.
func (k terms) lift(a interval.Real) interval.Real { return k.f(a.Neg()).X.Sub(frac(1, 2)) }

func entropyConstants(n int64) transcription {
	return func(k terms) (_, _, _ interval.Real) { return k.lift(k.over(480)), frac(1, 2), k.over(n) }
}

func euclideanConstants(n int64) transcription {
	return func(k terms) (_, _, _ interval.Real) { return k.over(960), frac(1, 2), k.over(n) }
}

func logBarrierConstants(c2 func(k terms, a interval.Real) interval.Real) transcription {
	return func(k terms) (_, _, _ interval.Real) {
		c3 := k.over(60)
		return c2(k, c3.Mul(k.over(240))), c3, c3.Mul(k.over(2160))
	}
}

func tsallisConstants(k terms) (c2, c3, deltaMax interval.Real) {
	exponent := new(big.Rat).Sub(big.NewRat(1, 1), k.beta)
	c3, beta, rest := frac(1, 2), exactZero.FromRat(k.beta), exactZero.FromRat(exponent)
	first := interval.Pow(k.over(120).Mul(rest).Div(beta).Div(interval.Pow(c3, exponent)), new(big.Rat).Inv(k.beta))
	second, third := c3.Mul(k.over(120)).Mul(k.l), rest.Mul(c3).Mul(k.over(3840)).Div(beta)
	return k.lift(c3.Mul(k.over(240))), c3, first.Min(second).Min(third)
}

var (
	preprintEntropy = transcribed("preprint.entropy", theory.Refuted, 0,
		"as transcribed: L = c₃ = ½, c₂ = F(−c₁²/(480L)) − ½, and δ′ = c₁²/(480L) or, in its proof, c₁²/(960L)", entropyConstants(960))
	preprintEntropyRepaired = transcribed("preprint.entropy.repaired", theory.Proved, 0, "δ′ = c₁²/(1440L)", entropyConstants(1440))

	preprintEuclidean = transcribed("preprint.euclidean", theory.Refuted, 1,
		"as transcribed: L = c₃ = ½, c₂ = c₁²/(960L), δ′ = c₁²/(480L)", euclideanConstants(480))
	preprintEuclideanRepaired = transcribed("preprint.euclidean.repaired", theory.Proved, 1, "δ′ = c₁²/(720L)", euclideanConstants(720))

	preprintLogBarrier = transcribed("preprint.logbarrier", theory.Refuted, 2,
		"as transcribed: L = ½, c₃ = c₁²/(60L), δ′ = c₃c₁²/(2160L), c₂ = √(¼ + a²) − a with a = c₃c₁²/(240L)",
		logBarrierConstants(func(_ terms, a interval.Real) interval.Real { return a.Mul(a).Add(frac(1, 4)).Sqrt().Sub(a) }))
	preprintLogBarrierRepaired = transcribed("preprint.logbarrier.repaired", theory.Proved, 2, "c₂ = F(−a) − ½", logBarrierConstants(terms.lift))
)

// transcribed is the claim that Assumption 2 holds with these constants for one built-in regularizer and L = ½.
func transcribed(name string, expected theory.Verdict, builtin int, statement string, constants transcription) *Claim {
	claim := &Claim{Name: name, Statement: statement, Expected: expected}
	claim.check = func(in *Instance) Outcome {
		subject := builtins()[builtin]
		if in.Subject == nil || in.Subject.String() != subject.String() {
			return inapplicable("these constants are for " + subject.String())
		}
		return checkTranscription(in, ratio(1, 2), constants)
	}
	claim.prove = func(ctx context.Context, _ *Subject, _ Request) Result {
		result := proved(everyDelta, claim.Check(NewInstance(ctx, Case{Subject: builtins()[builtin]})))
		result.Regularizer = builtins()[builtin].String()
		return result
	}
	return claim
}

// checkTranscription handles irrational constants by rounding each against the verdict that is being tried. If the
// case has a δ, only that δ is checked.
func checkTranscription(in *Instance, l Number, constants transcription) Outcome {
	reg := in.Subject.Regularizer
	k := terms{l: exactZero.FromRat(l.Rat), beta: reg.Beta(), f: theory.Bind(reg, exactZero)}
	k.c1 = frac(1, 2).Sub(k.f(k.l.Mul(frac(20, 1)).Inv()).X)
	c2, c3, deltaMax := constants(k)
	const up, down = interval.Up, interval.Down
	check := func(forC2, forC3, forDelta interval.Direction) (*assumptions.Report, error) {
		return assumptions.Check(reg, assumptions.Constants{L: l.Rat, C2: end(c2, forC2, 40), C3: end(c3, forC3, 40), DeltaMax: end(deltaMax, forDelta, 40)})
	}
	// Item 1 is harder with a larger c₃, and item 2 with a smaller one.
	var hard, kind [2]*assumptions.Report
	for i, forC3 := range []interval.Direction{up, down} {
		var err error
		if hard[i], err = check(up, forC3, up); err == nil {
			kind[i], err = check(down, !forC3, down)
		}
		if err != nil {
			return undecided(err)
		}
	}
	if o, failed := unmet(hard[0].Lipschitz); failed {
		return o
	}
	if hard[0].Item1.Verdict == theory.Proved && hard[1].Item2.Verdict == theory.Proved {
		return conjunction(append(outcomeOf(hard[1].Item2, "F − ½", atLeast).Parts, outcomeOf(hard[0].Item1, "δ·(shift needed)", atMost).Parts...)...)
	}
	delta := in.Delta
	if !present(delta) {
		delta = Number{deltaMax.Rat()}
	}
	if !present(delta) {
		delta = Number{end(deltaMax, down, 6)}
	}
	if delta.Cmp(kind[0].DeltaMax) > 0 {
		return inapplicable("δ is above δ′")
	}
	for _, o := range []Outcome{outcomeOf(kind[1].Item2At(delta.Rat), "F − ½", atLeast), outcomeOf(kind[0].Item1At(delta.Rat), "δ·(shift needed)", atMost)} {
		if o.Verdict == theory.Refuted {
			o.Case = Case{Subject: in.Subject, Delta: delta}
			return o
		}
	}
	if present(in.Delta) && hard[0].Item1At(delta.Rat).Verdict.Holds() && hard[1].Item2At(delta.Rat).Verdict.Holds() {
		return Outcome{Verdict: theory.Tested}
	}
	return Outcome{Reason: "the items were neither proved nor seen to fail at δ = " + delta.String()}
}

// end is the value if it is a fraction, and otherwise a decimal on the given side of it. It is nil if there is none.
func end(v interval.Real, direction interval.Direction, digits int) *big.Rat {
	lo, hi, ok := v.Big(v.Prec()).Rats()
	switch {
	case v.IsExact() || !ok:
		return v.Rat()
	case direction == interval.Up:
		return interval.Round(hi, digits, direction)
	}
	return interval.Round(lo, digits, direction)
}

func tsallisCase(beta Number) Case {
	reg, _ := theory.Tsallis(beta.Rat) // both callers keep β inside (0, 1)
	return Case{Subject: NewSubject(reg)}
}

var betas = &Space{
	Name: "beta", Description: "0.001 ≤ β ≤ 0.999, each for all E and 0 < δ ≤ δ′",
	complete: func(c *Case) bool {
		return c.Subject != nil && c.Subject.Beta() != nil && c.Subject.Beta().Cmp(big.NewRat(1, 1000)) >= 0
	},
	draw: func(s Source, _ *Subject) Case { return tsallisCase(between(s, "β", 1, 999)) },
	listed: func(*Subject, Request) []Case {
		cases := []Case{tsallisCase(ratio(1, 1000)), tsallisCase(ratio(999, 1000))}
		for i := range int64(99) {
			cases = append(cases, tsallisCase(ratio(i+1, 100)))
		}
		return cases
	},
	domain: "β = 0.001, 0.01, 0.02, …, 0.99, 0.999, each for " + everyDelta,
}

var preprintTsallis = tsallisClaim(tsallisConstants)

func tsallisClaim(constants transcription) *Claim {
	return &Claim{
		Name: "preprint.tsallis", Expected: theory.Certified, Space: betas,
		Statement: "as transcribed: L = 1/(2β), c₃ = ½, c₂ = F(−c₃c₁²/(240L)) − ½, and δ′ the least of " +
			"(c₁²(1 − β)/(120Lβc₃^(1−β)))^(1/β), c₃c₁²/120 and (1 − β)c₃c₁²/(3840βL)",
		check: func(in *Instance) Outcome {
			return checkTranscription(in, Number{new(big.Rat).Quo(big.NewRat(1, 2), in.Subject.Beta())}, constants)
		},
	}
}
