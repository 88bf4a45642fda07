package talk

import (
	"context"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// The informal version of Assumption 2, read literally.

// shift is the regularizer and δ of an informal item, and for item 1 its E.
type shift struct {
	reg      *theory.Regularizer
	delta, e interval.Real
}

func drawShift(s *proofs.Source) shift {
	subject := regularizer(s, builtins()...)
	delta := s.Number("delta", upTo(number("1e-20"), number("0.5")))
	return shift{reg: subject.Regularizer, delta: s.Real(delta)}
}

func (s shift) f(e interval.Real) theory.Strategy[interval.Real] { return theory.Bind(s.reg, e)(e) }

func (s shift) xStar() interval.Real { return s.delta.Add(frac(1, 1)).Inv() }

// informal1 fails for every choice of the hidden constants wherever F has no room left to rise.
func informal1() *proofs.Claim {
	space := &proofs.Space[shift]{
		Name: "informal1", Description: "a built-in regularizer, δ and E", Samples: 100,
		Draw: func(s *proofs.Source) shift {
			p := drawShift(s)
			p.e = s.Real(s.Number("E", proofs.Among(number("0"), number("-1"), number("-2"), number("-3"), number("-4")).Open()))
			return p
		},
	}
	return knownFalse(proofs.Property("talk.informal1", "F(E) ≥ 1/(1 + δ) implies F(E − Ω(1/δ)) ≥ F(E) + Ω(δ)", space, func(s shift) proofs.Comparison {
		f := s.f(s.e)
		return proofs.Given(proofs.AtLeast("F(E)", f.X, s.xStar()), func() proofs.Comparison { return proofs.Above("1 − F(E)", f.Z, zero) })
	}))
}

// informal2 gets generous constants. Any others fail too, since a shift of Cδ lifts F by at most LCδ.
func informal2() *proofs.Claim {
	space := &proofs.Space[shift]{Name: "informal2", Description: "a built-in regularizer and δ", Samples: 100, Draw: drawShift}
	return knownFalse(proofs.Property("talk.informal2", "from F(E) ≥ 1/(2(1 + δ)), a shift of order δ lifts F to ½ + Ω(1)", space, func(s shift) proofs.Comparison {
		e := theory.Threshold(s.reg, theory.StrategyOf(s.xStar().Mul(frac(1, 2))))
		lifted := s.f(e.Sub(s.delta.Mul(frac(1e6, 1))))
		return proofs.AtLeast("F(E − 10⁶δ) − ½", lifted.X.Sub(frac(1, 2)), frac(1, 1e6))
	}))
}

const everyDelta = "all E, 0 < δ ≤ δ′"

// formalItem is the repair of an informal item.
func formalItem(name, statement string, item func(proofs.Assumptions) proofs.Comparison) *proofs.Claim {
	return proofs.Deduction(name, statement, func(context.Context, *proofs.Subject, proofs.Request) proofs.Evidence {
		var items []proofs.Comparison
		for _, subject := range builtins() {
			items = append(items, item(subject.Assumptions(assumptions.Constants{})))
		}
		return proofs.Evidence{Domain: "the four built-in regularizers, " + everyDelta, Steps: proofs.And(items...)}
	})
}
