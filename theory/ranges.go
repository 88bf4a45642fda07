package theory

import (
	"math"
	"sync"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// Ranges encloses F and its slope over wide intervals. It is not safe for concurrent use. The zero value knows only
// that F lies in [0, 1] and does not increase.
type Ranges struct {
	f           Response[interval.Float]
	sharper     []sharper // for where a formula cancels too many digits in float64
	entropy     bool
	left, right sideSlope
	anySlope    interval.Float // [0, L]
}

// sharper is F at a point, computed with more digits, for a limited number of uses.
type sharper struct {
	f    Response[interval.Float]
	uses int
}

// A formula that needs big numbers at every point would take minutes over a lap. After maxBigUses its enclosures
// stay as wide as Double leaves them.
const (
	bigPrec    = 600
	maxBigUses = 64
)

type sideSlope struct {
	curve     *formula.Program[interval.Float]
	third     func() *formula.Program[interval.Float]
	nearFloor func() interval.Float
}

var (
	unit        = interval.Float{Lo: 0, Hi: 1}
	nonNegative = interval.Float{Lo: 0, Hi: math.Inf(1)}
)

// Ranges prepares F for wide arguments.
func (r *Regularizer) Ranges() *Ranges {
	ranges := &Ranges{f: Bind(r, interval.Float{}), entropy: r.is(entropy), anySlope: nonNegative}
	if c := r.on(2).curvature(); c.Strong == interval.Yes {
		ranges.anySlope = ranges.slopeBelow(c.Inf.Float().Lo)
	}
	if ranges.entropy {
		return ranges
	}
	if !r.closedForm() {
		ranges.sharper = []sharper{{via(r, interval.Double{}), math.MaxInt}, {via(r, interval.Float{}.Big(bigPrec)), maxBigUses}}
	}
	ranges.left, ranges.right = ranges.sideSlope(r.on(2).left), ranges.sideSlope(r.on(2).right)
	return ranges
}

func (r *Ranges) sideSlope(s *side) sideSlope {
	nearFloor := func() interval.Float { return r.slopeBelow(s.curve.Near(2 * floatFloor).Range.Lo) }
	third := func() *formula.Program[interval.Float] { return compiled(s, interval.Float{}, curveAndThird) }
	return sideSlope{compiled(s, interval.Float{}, curveOnly), sync.OnceValue(third), sync.OnceValue(nearFloor)}
}

// slopeBelow encloses |F′| where R″ ≥ least.
func (r *Ranges) slopeBelow(least float64) interval.Float {
	if least > 0 {
		return unit.Div(interval.Point(least)).Clamp(r.anySlope)
	}
	return r.anySlope
}

// F encloses F over u.
func (r *Ranges) F(u interval.Float) Strategy[interval.Float] {
	s, ok := r.atOnce(u)
	if !ok { // F is monotone
		s = r.at(u.Lo)
		if u.Lo != u.Hi {
			t := r.at(u.Hi)
			s = Strategy[interval.Float]{s.X.Hull(t.X), s.Z.Hull(t.Z)}
		}
	}
	if unit.Contains(s.X) && unit.Contains(s.Z) {
		return s
	}
	return Strategy[interval.Float]{s.X.Clamp(unit), s.Z.Clamp(unit)}
}

// atOnce takes both ends of a narrow u in one evaluation, unless that loses digits.
func (r *Ranges) atOnce(u interval.Float) (s Strategy[interval.Float], ok bool) {
	const narrow = 0x1p-36
	if r.f == nil || u.Lo == u.Hi || !(u.Hi-u.Lo < narrow*u.Mag()) {
		return s, false
	}
	s = r.f(u)
	return s, len(r.sharper) == 0 || !blurred(s)
}

func (r *Ranges) at(u float64) Strategy[interval.Float] {
	if math.IsInf(u, 0) || r.f == nil {
		return Strategy[interval.Float]{unit, unit}
	}
	s := r.f(interval.Point(u))
	for i := range r.sharper {
		if sharper := &r.sharper[i]; sharper.uses > 0 && blurred(s) {
			sharper.uses--
			s = sharper.f(interval.Point(u))
		}
	}
	return s
}

// blurred reports whether the smaller probability has fewer than ten digits.
func blurred(s Strategy[interval.Float]) bool {
	z := s.X.Min(s.Z)
	return z.Hi-z.Lo > 1e-10*z.Lo+2*floatFloor
}

// via is F at a point, computed in another kind of number. It is bound when first used.
func via[T interval.Arithmetic[T]](r *Regularizer, like T) Response[interval.Float] {
	f := sync.OnceValue(func() Response[T] { return Bind(r, like) })
	return func(u interval.Float) Strategy[interval.Float] {
		s := f()(like.FromFloat(u.Lo))
		return Strategy[interval.Float]{s.X.Float(), s.Z.Float()}
	}
}

// Slope encloses −(F(u) − F(v))/(u − v) for all u ≠ v in an interval over which F stays in s.
func (r *Ranges) Slope(s Strategy[interval.Float]) interval.Float {
	switch {
	case r.f == nil:
		return nonNegative
	case r.entropy:
		return s.X.Mul(s.Z).Clamp(r.anySlope)
	case s.X.Hi < 0.75:
		return r.slopeOver(r.left, s.X)
	case s.Z.Hi < 0.75:
		return r.slopeOver(r.right, s.Z)
	}
	return r.slopeOver(r.left, interval.Float{Lo: min(s.X.Lo, 0.5), Hi: 0.5}).
		Hull(r.slopeOver(r.right, interval.Float{Lo: min(s.Z.Lo, 0.5), Hi: 0.5}))
}

// slopeOver is 1/R″ where F is inside (0, 1), and includes 0 where F may be clipped.
func (r *Ranges) slopeOver(s sideSlope, z interval.Float) interval.Float {
	switch {
	case z.Hi == 0:
		return z
	case z.Lo > 0:
		if slope := s.curve.Value(z).Inv(); slope.Lo >= 0 {
			return slope.Clamp(r.anySlope)
		}
	case z.Hi <= 2*floatFloor:
		return s.nearFloor()
	}
	return r.anySlope
}

// Bend encloses F″ wherever F is in s. It is undefined if F may stop at 0 or 1 there, as it then has a kink.
func (r *Ranges) Bend(s Strategy[interval.Float]) interval.Float {
	switch {
	case r.f == nil:
		return interval.Undefined()
	case r.entropy: // F′ = −xz
		return s.X.Mul(s.Z).Mul(s.Z.Sub(s.X))
	case s.X.Hi < 0.75:
		return r.left.bend(s.X)
	case s.Z.Hi < 0.75:
		return r.right.bend(s.Z).Neg()
	}
	return interval.Undefined()
}

// bend is d²z/du². From P′(z) = ±u comes dz/du = ±1/P″, and so d²z/du² = −P‴/P″³.
func (s sideSlope) bend(z interval.Float) interval.Float {
	if !(z.Lo > 0) {
		return interval.Undefined()
	}
	curve, third := s.third().Pair(z)
	slope := curve.Inv()
	return third.Neg().Mul(slope).Mul(slope).Mul(slope)
}

// SlopeNear encloses the mean slope as the argument moves by at most w from where F is at. It fails near the
// boundary, and if w is large.
func (r *Ranges) SlopeNear(at Strategy[interval.Float], w float64) (slope interval.Float, ok bool) {
	if r.entropy && w <= 1 { // |F′| = F(1 − F), whose logarithmic derivative is at most 1 in size
		return timesExp(positivePart(at.X.Lo)*positivePart(at.Z.Lo), at.X.Hi*at.Z.Hi, w), true
	}
	drift, ok := r.drift(min(at.X.Lo, at.Z.Lo), w)
	if !ok {
		return slope, false
	}
	slope = r.Slope(Strategy[interval.Float]{at.X.Add(drift), at.Z.Add(drift)})
	return slope, staysWithin(drift, slope, w)
}

// positivePart is max(f, 0), without the care over −0 that makes that slow.
func positivePart(f float64) float64 {
	if f < 0 {
		return 0
	}
	return f
}

// timesExp encloses a·eᵗ, for 0 ≤ lo ≤ a ≤ hi and |t| ≤ w ≤ 1, as then 1 − w ≤ eᵗ ≤ 1 + 2w. Each argument may have
// been rounded once. The 2⁻⁵⁰ covers that and the four roundings here, and the 2⁻¹⁰⁰⁰ any underflow.
func timesExp(lo, hi, w float64) interval.Float {
	w += 0x1p-50
	return interval.Float{Lo: positivePart(lo*(1-w) - 0x1p-1000), Hi: hi*(1+2*w) + 0x1p-1000}
}

// drift guesses how far a probability z moves when its argument moves by w. It is small beside z, so that the
// slope over all of it is still sharp.
func (r *Ranges) drift(z, w float64) (drift interval.Float, ok bool) {
	const relative = 0x1p-36
	distance := min(2*w*r.anySlope.Hi, relative*z)
	return interval.Float{Lo: -distance, Hi: distance}, z > 0 && w < relative
}

// staysWithin proves such a guess, given the slope over all of it: to get further, the probability would first have
// to go the whole drift at that slope.
func staysWithin(drift, slope interval.Float, w float64) bool {
	return slope.Mul(interval.Point(w)).Hi < drift.Hi
}

// ActionSlopes encloses how fast one probability falls as its own argument rises, if R = Σ ψ(xᵢ) and the multiplier
// of the simplex is held fixed. That is 1/ψ″, and 0 where the probability is clipped. It is not safe for concurrent use.
type ActionSlopes struct {
	ranges Ranges
}

// ActionSlopes is for three or more actions. It is nil unless ψ″ is known to be at least some positive number.
func (r *Regularizer) ActionSlopes() *ActionSlopes {
	psi := r.on(3)
	c := psi.curvature()
	if c.Strong != interval.Yes {
		return nil
	}
	s := &ActionSlopes{Ranges{entropy: r.is(entropy), anySlope: nonNegative}}
	s.ranges.anySlope = s.ranges.slopeBelow(c.Inf.Float().Lo)
	s.ranges.left = s.ranges.sideSlope(psi.left)
	return s
}

// Over encloses the mean slope between any two arguments that keep the probability in x.
func (s *ActionSlopes) Over(x interval.Float) interval.Float {
	return s.ranges.slopeOver(s.ranges.left, x.Clamp(unit))
}

// Near encloses the mean slope as the argument moves by at most w from where the probability is x. It fails near
// the boundary, and if w is large.
func (s *ActionSlopes) Near(x interval.Float, w float64) (slope interval.Float, ok bool) {
	if s.ranges.entropy && w <= 1 { // the slope is x itself, whose logarithm moves as the argument does
		return timesExp(max(x.Lo, 0), x.Hi, w), true
	}
	drift, ok := s.ranges.drift(x.Lo, w)
	if !ok {
		return slope, false
	}
	slope = s.Over(x.Add(drift))
	return slope, staysWithin(drift, slope, w)
}
