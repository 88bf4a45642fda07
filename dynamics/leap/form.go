package leap

import (
	"math"

	"example.com/forgetful/interval"
)

var (
	zero       = interval.Point(0)
	half       = interval.Point(0.5)
	one        = interval.Point(1)
	unit       = interval.Float{Lo: 0, Hi: 1}
	everything = interval.Float{Lo: math.Inf(-1), Hi: math.Inf(1)}
)

// within is [−r, r].
func within(r float64) interval.Float { return interval.Float{Lo: -r, Hi: r} }

// width is for choices that only speed and tightness rest on, so it need not round outward.
func width(x interval.Float) float64 { return x.Hi - x.Lo }

// least is the least absolute value in x.
func least(x interval.Float) float64 { return max(x.Lo, -x.Hi, 0) }

// form encloses a number that differs between the trajectories of a cell. Each of them has two coordinates ξ and σ
// in [−1, 1], and for that trajectory the number lies in base + along·ξ + across·σ.
//
// Forms keep what intervals forget: that two numbers are large together. So a cell turns with the iterates, and does
// not grow just because they rotate.
type form struct{ base, along, across interval.Float }

func constant(x interval.Float) form { return form{base: x} }

func (f form) add(g form) form {
	return form{f.base.Add(g.base), f.along.Add(g.along), f.across.Add(g.across)}
}

func (f form) plus(x interval.Float) form {
	f.base = f.base.Add(x)
	return f
}

func (f form) times(x interval.Float) form {
	return form{x.Mul(f.base), x.Mul(f.along), x.Mul(f.across)}
}

// hull encloses the number for every trajectory.
func (f form) hull() interval.Float {
	return f.base.Add(within(f.along.Mag()).Add(within(f.across.Mag())))
}

// slack is the part of the width that ξ and σ do not explain.
func (f form) slack() float64 { return width(f.base) + width(f.along) + width(f.across) }

// tighter chooses between two enclosures of one number.
func tighter(f, g form) form {
	if f.slack() <= g.slack() {
		return f
	}
	return g
}
