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
//
// The coefficients are rounded to nearest, and the base is widened by their errors. A form without ξ and σ is a plain
// interval, in which an exact result stays exact.
type form struct {
	base          interval.Float
	along, across float64
}

// roundoff is u. A float that comes of one rounding is within u times itself of the exact result, but for underflow.
const roundoff = 0x1p-53

// widened encloses [L − R, H + R], where lo and hi are L and H after at most one rounding, and r ≥ 0 is R after at most
// eight. Each of those may underflow.
//
// The reach is at least R(1 + 5u) + 2⁻¹⁰⁰¹, as 16u covers the eight roundings and its own two. The last sum and the
// difference each lose a relative u, so the lower end is at most lo − (reach + 4u|lo|)(1 − u)² + u|lo|. That is below
// lo − u|lo| − R, with room for every underflow. Fusing only removes roundings.
func widened(lo, hi, r float64) interval.Float {
	reach := r*(1+16*roundoff) + 0x1p-1000
	return interval.Float{Lo: lo - (reach + 4*roundoff*math.Abs(lo)), Hi: hi + (reach + 4*roundoff*math.Abs(hi))}
}

func constant(x interval.Float) form { return form{base: x} }

// spread is how far ξ and σ can move the number, after one rounding. It is 0 only if they do not.
func (f form) spread() float64 { return math.Abs(f.along) + math.Abs(f.across) }

func (f form) neg() form { return form{f.base.Neg(), -f.along, -f.across} }

// add is tightest if g is the smaller, as g takes the rounding of the coefficients.
func (f form) add(g form) form {
	sum := form{along: f.along + g.along, across: f.across + g.across}
	if f.spread() != 0 && g.spread() != 0 {
		g.base = widened(g.base.Lo, g.base.Hi, roundoff*sum.spread())
	}
	sum.base = f.base.Add(g.base)
	return sum
}

func (f form) plus(x interval.Float) form {
	f.base = f.base.Add(x)
	return f
}

// times takes the coefficients by the middle of x. The rest of x, and their rounding, move the number by at most
// (radius + u·|middle|)·spread. Rounding is monotone, so the least of the rounded corners is the least corner, rounded.
func (f form) times(x interval.Float) form {
	spread, size := f.spread(), x.Mag()
	if spread == 0 || !(size >= leastFactor && size <= math.MaxFloat64) {
		return constant(x.Mul(f.hull()))
	}
	middle := x.Center()
	radius := max(x.Hi-middle, middle-x.Lo)
	a, b, c, d := x.Lo*f.base.Lo, x.Lo*f.base.Hi, x.Hi*f.base.Lo, x.Hi*f.base.Hi
	base := widened(min(a, b, c, d), max(a, b, c, d), (radius+roundoff*math.Abs(middle))*spread)
	return form{base, float64(middle * f.along), float64(middle * f.across)}
}

// leastFactor keeps radius + u·|middle| far from underflow, whose error a large spread would magnify.
const leastFactor = 0x1p-900

// hull encloses the number for every trajectory.
func (f form) hull() interval.Float {
	if spread := f.spread(); spread != 0 {
		return widened(f.base.Lo, f.base.Hi, spread)
	}
	return f.base
}

// withoutAlong encloses the number whatever ξ is.
func (f form) withoutAlong() form {
	return form{base: f.base.Add(within(math.Abs(f.along))), across: f.across}
}

// withoutAcross encloses the number whatever σ is.
func (f form) withoutAcross() form {
	return form{base: f.base.Add(within(math.Abs(f.across))), along: f.along}
}

// slack is the part of the width that ξ and σ do not explain.
func (f form) slack() float64 { return width(f.base) }

// tighter chooses between two enclosures of one number.
func tighter(f, g form) form {
	if f.slack() <= g.slack() {
		return f
	}
	return g
}
