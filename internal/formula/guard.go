package formula

import (
	"math/big"

	"example.com/forgetful/interval"
)

// Check decides whether the guard holds on all of (0, ½], given that the guards before it do. Unless the answer
// is yes, near is where the trouble lies.
func (g Guard) Check(work Work) (holds interval.Truth, near float64) {
	// By continuity, an expression with no zero has the sign that it has at ½.
	if holds := g.HoldsAt(half); holds != interval.Yes {
		return holds, 0.5
	}
	return neverZero(g.Expr, work)
}

// HoldsAt decides the guard at one point.
func (g Guard) HoldsAt(z interval.Real) interval.Truth {
	v := Value(g.Expr, z)
	if !g.Positive {
		v = v.Abs()
	}
	return z.Frac(0, 1).Less(v)
}

var half = interval.Exact(big.NewRat(1, 2), 128)

func neverZero(e *Expr, work Work) (holds interval.Truth, near float64) {
	switch {
	case e.op == exponential || e.op == variable:
		return interval.Yes, 0
	case e.op == product || e.op == sum && len(e.parts) == 1 && e.offset.Sign() == 0:
		for _, p := range e.parts {
			if holds, near := neverZero(p.e, work); holds != interval.Yes {
				return holds, near
			}
		}
		return interval.Yes, 0
	case e.Rat() != nil:
		return interval.Certainly(e.Rat().Sign() != 0), 0.5
	}
	if Value(e, half).Less(half.Frac(0, 1)) == interval.Yes {
		e = Scale(minusOne, e)
	}
	if positive := (Guard{Expr: e, Positive: true}).HoldsAt(half); positive != interval.Yes {
		return positive, 0.5
	}
	switch b := e.Sign(0.5, work); {
	case b.Lo > 0:
		return interval.Yes, 0
	case b.Least <= 0:
		return interval.No, crossing(e, b.At)
	case e.ExactZero(b.At) != nil:
		return interval.No, b.At
	default:
		return interval.Unknown, b.At
	}
}

// crossing locates, for a message, a zero of e between a point where it is not positive and ½.
func crossing(e *Expr, from float64) float64 {
	program, to := Compile(interval.Float{}, e), 0.5
	for range 60 {
		if mid := (from + to) / 2; program.Value(interval.Point(mid)).Lo > 0 {
			to = mid
		} else {
			from = mid
		}
	}
	return from
}
