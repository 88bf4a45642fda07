package talk

import (
	"errors"
	"fmt"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// roundings handles irrational constants, by rounding each against the verdict that is being tried. Both items are
// harder with a larger c₂ or δ′. Item 1 is harder with a larger c₃, and item 2 with a smaller one.
type roundings struct {
	subject          *proofs.Subject
	l                *big.Rat
	c2, c3, deltaMax interval.Real
}

const (
	up, down      = interval.Up, interval.Down
	roundedDigits = 40
	witnessDigits = 6
)

func round(subject *proofs.Subject, l *big.Rat, constants transcription) roundings {
	k := terms{l: zero.FromRat(l), beta: subject.Beta(), f: theory.Bind(subject.Regularizer, zero)}
	k.c1 = frac(1, 2).Sub(k.f(k.l.Mul(frac(20, 1)).Inv()).X)
	c2, c3, deltaMax := constants(k)
	return roundings{subject, l, c2, c3, deltaMax}
}

// with rounds c₂ and δ′ one way, and c₃ its own way.
func (r roundings) with(others, c3 interval.Direction) proofs.Assumptions {
	return r.subject.Assumptions(assumptions.Constants{
		L: r.l, C2: end(r.c2, others, roundedDigits), C3: end(r.c3, c3, roundedDigits), DeltaMax: end(r.deltaMax, others, roundedDigits),
	})
}

func (r roundings) check(delta proofs.Number) proofs.Comparison {
	if !r.c2.Defined() || !r.c3.Defined() || !r.deltaMax.Defined() {
		return proofs.Undecided(errors.New("a constant is undefined"))
	}
	if delta.Present() {
		return r.at(delta)
	}
	return r.forEveryDelta()
}

// forEveryDelta holds with the hard roundings. If it does not, δ′ is where to look for a failure.
func (r roundings) forEveryDelta() proofs.Comparison {
	return proofs.Given(r.with(up, up).Lipschitz(), func() proofs.Comparison {
		if items := proofs.And(r.with(up, down).Item2(), r.with(up, up).Item1()); items.Holds() == interval.Yes {
			return items
		}
		edge := exact(end(r.deltaMax, down, witnessDigits))
		return unsettled(edge).Suspecting(proofs.Case{"regularizer": r.subject, "delta": edge})
	})
}

// at fails with the kind roundings, and holds with the hard ones.
func (r roundings) at(delta proofs.Number) proofs.Comparison {
	return proofs.Given(r.with(up, up).Lipschitz(), func() proofs.Comparison {
		if delta.Cmp(end(r.deltaMax, down, roundedDigits)) > 0 {
			return proofs.Inapplicable("δ is above δ′")
		}
		for _, kind := range []proofs.Comparison{r.with(down, up).Item2At(delta), r.with(down, down).Item1At(delta)} {
			if kind.Holds() == interval.No {
				return kind
			}
		}
		if hard := proofs.And(r.with(up, down).Item2At(delta), r.with(up, up).Item1At(delta)); hard.Holds() == interval.Yes {
			return hard
		}
		return unsettled(delta)
	})
}

func unsettled(delta proofs.Number) proofs.Comparison {
	return proofs.Undecided(fmt.Errorf("the items were neither proved nor seen to fail at δ = %v", delta))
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
