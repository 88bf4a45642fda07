package theory

import (
	"math"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// root solves f(z) = v for an increasing f on (0, 1). The solution is 0 if f > v throughout, and 1 if f < v.
//
// Newton's method only proposes a point. The enclosure rests on the sign of f − v at its two ends.
type root[T interval.Arithmetic[T]] struct {
	value func(z T) T
	pair  func(z T) (value, slope T)

	zero, one T
	floor     T // a solution below this is enclosed as [0, floor]
	ulp       T
	converged T // a Newton step this short leaves an error of about an ulp
	last      T // the warm start
	steps     int
}

const (
	// floatFloor is far below every δ, yet z⁻² stays in range.
	floatFloor, floatFloorExponent = 0x1p-460, -460
	// deepFloorExponent leaves room for z⁻³² in the exponent of a big number.
	deepFloorExponent = -1 << 56

	coldStart = 0.25
	// These limits cost only tightness. Bisection in ln z needs 56 steps to find the exponent, and Newton's method few more.
	maxNewtonSteps, maxBoundSteps = 300, 200
	fullStepsPrec, minNewtonSteps = 2000, 30
)

// newRoot needs to know whether the solution can be 0; otherwise big numbers follow it all the way down.
func newRoot[T interval.Arithmetic[T]](like T, clips bool, value func(T) T, pair func(T) (T, T)) *root[T] {
	prec := int(like.Prec())
	r := &root[T]{
		value: value, pair: pair, zero: like.FromFloat(0), one: like.FromFloat(1), floor: like.FromFloat(floatFloor),
		ulp: twoTo(like, 3-prec), converged: twoTo(like, -prec/2-1), last: like.FromFloat(coldStart),
	}
	// At a high precision a step is dear, and the start that a lower one gave leaves few to take.
	r.steps = max(maxNewtonSteps*fullStepsPrec/max(prec, fullStepsPrec), minNewtonSteps)
	hasDeepRange := r.zero.Less(twoTo(like, deepFloorExponent)) == interval.Yes
	switch {
	case hasDeepRange && clips:
		r.floor = twoTo(like, floatFloorExponent-2*prec)
	case hasDeepRange:
		r.floor = twoTo(like, deepFloorExponent)
	}
	return r
}

// inside reports whether z is certainly in (0, 1). Outside it a formula may still have a value, which means nothing.
func (r *root[T]) inside(z T) bool {
	return r.zero.Less(z) == interval.Yes && z.Less(r.one) == interval.Yes
}

// estimate is a proposed solution, and about how far from it the true one may lie.
type estimate[T any] struct{ z, error T }

// approach runs Newton's method in ln z from z, and bisects in ln z whenever that stops halving its steps.
func (r *root[T]) approach(v, z T) estimate[T] {
	if !r.inside(z) {
		z = r.one.FromFloat(coldStart)
	}
	lo, hi := r.zero, r.one
	previous := math.Inf(1)
	for range r.steps {
		f, slope := r.pair(z)
		below := f.Less(v)
		if !f.Defined() {
			below = interval.Certainly(z.Float().Hi < 0.25) // only overflow near an end is expected
		}
		step := f.Sub(v).Div(slope.Mul(z)).Mid()
		short := slope.Defined() && step.Abs().Less(r.converged) == interval.Yes // a slope that overflows gives a step of 0
		if below == interval.Unknown || short {
			next := z.Sub(z.Mul(step)).Mid()
			if step.Abs().Float().Hi < 0.5 && r.inside(next) {
				z = next
			}
			// Half the width of v decides the enclosure; the rest allows for rounding in f.
			noise := width(v).Mul(v.FromFloat(0.51)).Add(width(f)).Add(width(f)).Add(v.Abs().Mul(r.ulp))
			return r.settle(z, noise.Div(slope))
		}
		if below == interval.Yes {
			lo = z
		} else {
			hi = z
		}
		if hi.LessEq(r.floor) == interval.Yes {
			break
		}
		size := step.Abs().Float().Hi
		next := z.Sub(z.Mul(step))
		if size > 1.0/64 {
			next = z.Mul(step.Neg().Exp()).Max(r.floor) // a long step is taken in ln z
		}
		if !(size <= previous/2) || lo.Less(next) != interval.Yes || next.Less(hi) != interval.Yes {
			next, size = lo.Max(r.floor).Mul(hi).Sqrt(), math.Inf(1)
			if hi.Sub(lo).Less(hi.Mul(r.ulp)) == interval.Yes {
				break
			}
		}
		z, previous = next.Mid(), size
	}
	return r.settle(z, r.zero)
}

func width[T interval.Arithmetic[T]](x T) T { return x.Upper().Sub(x.Lower()) }

func (r *root[T]) settle(z, noise T) estimate[T] {
	if !noise.Defined() {
		noise = r.zero
	}
	r.last = z
	// The slope at z says nothing about distances beyond z.
	return estimate[T]{z, noise.Abs().Min(z).Add(z.Add(z).Mul(r.ulp)).Upper()}
}

// enclose returns the ends of an interval around e.z that certainly holds the solution for every value in v.
func (r *root[T]) enclose(v T, e estimate[T]) (lo, hi T) {
	if num.IsPlain[T]() {
		if e.z.LessEq(r.floor) == interval.Yes {
			return r.zero, r.zero
		}
		return e.z, e.z
	}
	lo = r.zero
	if r.floor.Less(e.z) == interval.Yes {
		lo = r.bound(e.error, r.zero, func(distance T) (T, bool) {
			z := e.z.Sub(distance).Lower()
			if r.zero.Less(z) != interval.Yes {
				return r.zero, true
			}
			return z, r.inside(z) && r.value(z).LessEq(v) == interval.Yes
		})
	}
	return lo, r.bound(e.error, r.one, func(distance T) (T, bool) {
		z := e.z.Add(distance).Upper()
		if z.Less(r.one) != interval.Yes {
			return r.one, true
		}
		return z, r.inside(z) && v.LessEq(r.value(z)) == interval.Yes
	})
}

// bound looks for a point on one side of the solution, nearly as close as can be shown. try gives the point at a
// distance from the estimate, and whether it is certainly on that side. The fallback, 0 or 1, always is.
func (r *root[T]) bound(distance, fallback T, try func(distance T) (T, bool)) T {
	best, ok := try(distance)
	if ok {
		return best
	}
	// Search on the logarithm of the distance: upward by ever larger factors, and then by bisection.
	best = fallback
	failed, passed, factor := distance, r.one, r.one.Add(r.one)
	for range maxBoundSteps {
		next := failed.Mul(factor).Min(failed.Mul(passed).Sqrt()).Upper()
		if z, ok := try(next); ok {
			best, passed = z, next
		} else {
			failed, factor = next, factor.Mul(factor).Min(failed.Inv()).Upper()
		}
		if failed.Add(failed).Add(failed).Less(passed) != interval.Yes {
			break
		}
	}
	return best
}

// sideRoot inverts the slope of one side of a potential.
type sideRoot[T interval.Arithmetic[T]] struct {
	*root[T]
	propose func(v T) estimate[T]
}

// newSideRoot proposes in float64 where it can, and then doubles the precision with each Newton step.
func newSideRoot[T interval.Arithmetic[T]](s *side, like T) sideRoot[T] {
	program := compiled(s, like, slopeAndCurve)
	r := newRoot(like, s.limit() != nil, program.Value, program.Pair)
	if num.IsPlain[T]() {
		return sideRoot[T]{r, func(v T) estimate[T] { return r.approach(v, r.last) }}
	}
	if prec := like.Prec(); prec > 200 {
		coarsePrec := prec/2 + 16 // one Newton step doubles the digits; the rest is a margin
		coarse := newSideRoot(s, interval.Point(0).Big(coarsePrec))
		return sideRoot[T]{r, func(v T) estimate[T] {
			return r.approach(v, like.FromBig(coarse.propose(v.Big(coarsePrec).Mid()).z).Mid())
		}}
	}
	plain := newSideRoot(s, num.Plain(0))
	// A plain estimate cannot see rounding errors. Those of a long formula are worth one more evaluation to measure.
	const shortFormula = 30
	if _, isFloat := any(like).(interval.Float); isFloat && program.Cost() <= shortFormula {
		return sideRoot[T]{r, func(v T) estimate[T] {
			e := plain.propose(num.Plain(v.Float().Center()))
			return estimate[T]{like.FromFloat(float64(e.z)), like.FromFloat(float64(e.error))}
		}}
	}
	return sideRoot[T]{r, func(v T) estimate[T] {
		start := r.last
		if rough := v.Float(); rough.Bounded() {
			if z := plain.propose(num.Plain(rough.Center())).z; z > floatFloor {
				start = like.FromFloat(float64(z))
			}
		}
		return r.approach(v, start)
	}}
}
