package proofs

import (
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
)

// Rounds is one round of a play, or many in a row. Each of its quantities is enclosed over all of them.
//
// It has leap.T, X, Y, OneMinusX, OneMinusY, Gap, BestGap, MeanGap and AverageGap. On a larger game, X and Y are
// still each player's probability of its first action.
type Rounds struct {
	like    interval.Real
	bounds  func(leap.Quantity) interval.Float
	precise func(leap.Quantity) interval.Real // nil if float64 has all that is known
}

// Bounds is quicker than At, and better for many rounds, but has only the digits of float64.
func (r Rounds) Bounds(q leap.Quantity) interval.Float {
	switch q {
	case leap.X, leap.Y, leap.OneMinusX, leap.OneMinusY:
		return r.bounds(q).Clamp(interval.Float{Lo: 0, Hi: 1})
	case leap.T, leap.Gap, leap.BestGap, leap.MeanGap, leap.AverageGap:
		return r.bounds(q).Max(interval.Float{})
	default:
		refuse("Rounds has only the round, the strategies and the gaps")
		return interval.Undefined()
	}
}

// complements gives 1 − x for x.
var complements = map[leap.Quantity]leap.Quantity{leap.X: leap.OneMinusX, leap.Y: leap.OneMinusY}

// At encloses a quantity at the working precision.
func (r Rounds) At(q leap.Quantity) interval.Real {
	bounds := r.Bounds(q)
	if bounds.Lo == bounds.Hi {
		return r.like.FromFloat(bounds.Lo)
	}
	if complement, has := complements[q]; has && bounds.Lo > 0.5 { // near 1, only the complement has the digits
		return r.like.Frac(1, 1).Sub(r.At(complement))
	}
	if r.precise != nil {
		return r.precise(q)
	}
	return realOf(bounds, r.like)
}

// realOf is exact for a point, and undefined for an unbounded interval.
func realOf(f interval.Float, like interval.Real) interval.Real {
	if f.Lo == f.Hi {
		return like.FromFloat(f.Lo)
	}
	return f.Big(like.Prec()).Real()
}

// quantityOf reads a stepped round.
func quantityOf[T interval.Arithmetic[T]](row *dynamics.Row[T], q leap.Quantity) T {
	others := func(strategy []T) T {
		sum := row.Gap.FromFloat(0)
		for _, p := range strategy[1:] {
			sum = sum.Add(p)
		}
		return sum
	}
	switch q {
	case leap.X:
		return row.X[0]
	case leap.Y:
		return row.Y[0]
	case leap.OneMinusX:
		return others(row.X)
	case leap.OneMinusY:
		return others(row.Y)
	case leap.Gap:
		return row.Gap
	case leap.BestGap:
		return row.Best
	case leap.MeanGap:
		return row.Mean
	case leap.AverageGap:
		return row.Average
	default:
		return row.Gap.FromFloat(float64(row.T))
	}
}

// preciseRound is a round that has more digits than float64.
func preciseRound(like interval.Real, at func(leap.Quantity) interval.Real) Rounds {
	return Rounds{like: like, bounds: func(q leap.Quantity) interval.Float { return at(q).Float() }, precise: at}
}
