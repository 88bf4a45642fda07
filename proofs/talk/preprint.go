package talk

import (
	"context"
	"fmt"
	"math/big"
	"sync"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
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

func transcribedBarrierC2(_ terms, a interval.Real) interval.Real {
	return a.Mul(a).Add(frac(1, 4)).Sqrt().Sub(a)
}

func tsallisConstants(k terms) (c2, c3, deltaMax interval.Real) {
	exponent := new(big.Rat).Sub(big.NewRat(1, 1), k.beta)
	c3, beta, rest := frac(1, 2), zero.FromRat(k.beta), zero.FromRat(exponent)
	base := k.over(120).Mul(rest).Div(beta).Div(interval.Pow(c3, exponent))
	first := interval.Pow(base, new(big.Rat).Inv(k.beta))
	second := c3.Mul(k.over(120)).Mul(k.l)
	third := rest.Mul(c3).Mul(k.over(3840)).Div(beta)
	return k.lift(c3.Mul(k.over(240))), c3, first.Min(second).Min(third)
}

// transcribed is the claim that Assumption 2 holds with these constants for one regularizer and L = ½.
func transcribed(name string, subject *proofs.Subject, constants transcription, statement string) *proofs.Claim {
	rounded := sync.OnceValue(func() roundings { return round(subject, big.NewRat(1, 2), constants) })
	space := &proofs.Space[proofs.Number]{
		Name: name, Regularizer: subject.String(),
		Draw: func(s *proofs.Source) proofs.Number {
			regularizer(s, subject)
			return s.Number("delta", proofs.Unset())
		},
		Listed: func(*proofs.Subject, proofs.Request) []proofs.Case { return []proofs.Case{{"regularizer": subject}} },
		Domain: func([]proofs.Case) string { return everyDelta },
	}
	check := func(delta proofs.Number) proofs.Comparison { return rounded().check(delta) }
	return proofs.Property(name, statement, space, check).ProvedBy(func(context.Context, *proofs.Subject, proofs.Request) proofs.Evidence {
		return proofs.Evidence{Domain: everyDelta, Steps: rounded().forEveryDelta(), Direct: true}
	})
}

// betas is Tsallis at each β of three decimals, which are named here and parsed only when drawn.
var betas = sync.OnceValue(func() (names []proofs.Text) {
	for thousandths := int64(1); thousandths <= 999; thousandths++ {
		names = append(names, tsallisAt(thousandths))
	}
	return names
})

func tsallisAt(thousandths int64) proofs.Text {
	if thousandths == 500 {
		return proofs.Text(tsallis().String())
	}
	return proofs.Text(fmt.Sprint("tsallis:", exact(big.NewRat(thousandths, 1000))))
}

// tsallisCase has a δ only if it is a witness, or if a request pins one.
type tsallisCase struct {
	subject *proofs.Subject
	delta   proofs.Number
}

var tsallisCases = &proofs.Space[tsallisCase]{
	Name: "beta", Description: "0.001 ≤ β ≤ 0.999, each for " + everyDelta, Samples: 100,
	Draw: func(s *proofs.Source) tsallisCase {
		name := proofs.OneOf(s, "regularizer", betas()...)
		return tsallisCase{proofs.NewSubject(theory.MustParse(string(name))), s.Number("delta", proofs.Unset())}
	},
	Listed: func(*proofs.Subject, proofs.Request) []proofs.Case {
		cases := []proofs.Case{{"regularizer": tsallisAt(1)}, {"regularizer": tsallisAt(999)}}
		for thousandths := int64(10); thousandths < 1000; thousandths += 10 {
			cases = append(cases, proofs.Case{"regularizer": tsallisAt(thousandths)})
		}
		return cases
	},
	Domain: func(cases []proofs.Case) string {
		if delta := cases[0].Number("delta"); delta.Present() {
			return fmt.Sprintf("all E, δ = %v, and those of β = 0.001, 0.01, 0.02, …, 0.99, 0.999 for which that is at most δ′", delta)
		}
		return "β = 0.001, 0.01, 0.02, …, 0.99, 0.999, each for " + everyDelta
	},
}

func tsallisClaim(constants transcription) *proofs.Claim {
	const statement = "as transcribed: L = 1/(2β), c₃ = ½, c₂ = F(−c₃c₁²/(240L)) − ½, and δ′ the least of " +
		"(c₁²(1 − β)/(120Lβc₃^(1−β)))^(1/β), c₃c₁²/120 and (1 − β)c₃c₁²/(3840βL)"
	return proofs.Property("preprint.tsallis", statement, tsallisCases, func(c tsallisCase) proofs.Comparison {
		l := new(big.Rat).Quo(big.NewRat(1, 2), c.subject.Beta())
		return round(c.subject, l, constants).check(c.delta)
	})
}
