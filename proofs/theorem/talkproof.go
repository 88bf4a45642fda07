package theorem

import (
	"cmp"
	"context"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

// stageTimes is the theorem that the ends of the proof's phases exist, and are the talk's Ts, T1, T2 and Texit.
const stageTimes = "stage.times"

// byTheTalk argues from theorems in talk.proof. It says nothing about a request that pins δ or η outside the regime.
func byTheTalk(theorems ...string) proofs.Argument {
	return func(_ context.Context, subject *proofs.Subject, request proofs.Request) proofs.Evidence {
		a := subject.Assumptions(request.Constants())
		c := a.Constants()
		inRegime := a.InRegime(cmp.Or(request.Delta, exact(c.DeltaMax)), cmp.Or(request.Eta, exact(c.EtaMax())))
		steps := proofs.Given(inRegime, func() proofs.Comparison { return talkProof.Follows(talkGrounds(subject, a), theorems...) })
		return proofs.Evidence{Domain: "all δ ≤ δ′ and η ≤ 1/(4L)", Steps: steps}
	}
}

// talkGrounds is for constants that package assumptions has proved. Its two items are stated with the same c₁, c₂, c₃,
// δ′ and L that the model has.
func talkGrounds(subject *proofs.Subject, a proofs.Assumptions) proofs.Grounds {
	c := a.Constants()
	prec := precisionFor(c.L, c.C1)
	g := oftrlGrounds(subject, a, prec)
	for name, value := range map[string]*big.Rat{"c1": c.C1, "c2": c.C2, "c3": c.C3, "δ′": c.DeltaMax} {
		g.Model.Values[name] = interval.Exact(value, prec)
	}
	g.Domain = append(g.Domain, "δ <= δ′ and η <= 1/(4*L)")
	g.Facts = append(g.Facts,
		proofs.Ground{Formula: "p < 1 implies F(reach(p)) >= p", Because: a.Rational()},
		proofs.Ground{
			Formula: "0 < d <= δ′ and F(E) >= 1/(1 + d) implies F(E - c1^2/(30*L*d)) >= (1 + c3)/(1 + c3 + d)",
			Because: a.Item1(),
		},
		proofs.Ground{
			Formula: "0 < d <= δ′ and F(E) >= 1/(2*(1 + d)) implies F(E - c3*c1^2/(120*L) + d/(4*L)) >= 1/2 + c2",
			Because: a.Item2(),
		})
	return g
}

// precisionFor has the bits to tell a bound from what it was rounded from, and to keep products of the numbers exact.
func precisionFor(numbers ...*big.Rat) uint {
	prec := 128
	for _, q := range numbers {
		prec += 2 * (q.Num().BitLen() + q.Denom().BitLen())
	}
	return uint(prec)
}
