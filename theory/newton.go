package theory

import (
	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// A root is usually close to the last one, and well inside (0, 1). Then float64 finds it in two or three steps, and
// one step of interval Newton both doubles its digits and proves them. Anything else is left to [root].

// newtonStep gives the z at which the slope of a side is v, and a guess at the curvature there, if it can do so quickly.
type newtonStep[T any] func(v T) (z, curve T, ok bool)

// newNewtonStep is for any kind of number. But for plain floats, z encloses the solution for every value in v.
func newNewtonStep[T interval.Arithmetic[T]](s *side, like T) newtonStep[T] {
	var step any
	switch like := any(like).(type) {
	case num.Plain:
		step = follow(s)
	case interval.Float:
		same := func(f interval.Float) interval.Float { return f }
		step = refine(s, like, guessInFloat(s), floatBits, same, same)
	case interval.Double:
		step = refine(s, like, guessInFloat(s), floatBits, interval.Double.Float, interval.Float.Double)
	case interval.Big:
		step = newtonInBig(s, like)
	default:
		prec := like.(T).Prec()
		inBig, from := newtonInBig(s, interval.Point(0).Big(prec)), like.(T).FromBig
		return func(v T) (T, T, bool) {
			z, curve, ok := inBig(v.Big(prec))
			return from(z), from(curve), ok
		}
	}
	return step.(newtonStep[T])
}

// The bits that a guess has right, unless the formula cancels many. A step doubles them.
const (
	floatBits  = 41
	doubleBits = 84
	spareBits  = 24 // what a big number needs beyond those that it has right
)

func newtonInBig(s *side, like interval.Big) newtonStep[interval.Big] {
	prec := like.Prec()
	if prec <= 2*doubleBits {
		return refine(s, like, newNewtonStep(s, interval.Double{}), doubleBits, interval.Big.Double, func(d interval.Double) interval.Big { return d.Big(prec) })
	}
	coarse := interval.Point(0).Big(prec/2 + spareBits)
	return refine(s, like, newtonInBig(s, coarse), int(prec/2), coarse.FromBig, like.FromBig)
}

// follow runs Newton's method in ln z from the last solution. It proves nothing.
func follow(s *side) newtonStep[num.Plain] {
	const (
		warmSteps = 6
		settled   = 0x1p-22 // a step this short leaves an error of a small part of its square
		maxBend   = 16
	)
	program := compiled(s, num.Plain(0), slopeAndCurve)
	cold := newRoot(num.Plain(0), s.limit() != nil, program.Value, program.Pair)
	var f, curve num.Plain // at cold.last
	var bend num.Plain     // a step of Newton's falls short by about this times its square
	return func(v num.Plain) (num.Plain, num.Plain, bool) {
		z, newton := cold.last, (f-v)/(curve*cold.last)
		for i := range warmSteps {
			step := newton + bend*newton*newton
			size := step.Abs()
			if size < settled {
				z -= z * (step - step*step/2)
			} else {
				z *= (-step).Exp()
			}
			if !(size < 1 && floatFloor < z && z < 1) {
				break
			}
			if i > 0 && size < settled {
				cold.last, f = z, v
				return z, curve, true
			}
			f, curve = program.Pair(z)
			next := (f - v) / (curve * z)
			if i == 0 && size > settled {
				bend += next / (newton * newton)
			}
			if !(bend.Abs() < maxBend) {
				bend = 0
			}
			newton = next
		}
		z = cold.approach(v, cold.last).z
		f, curve = program.Pair(z)
		return z, curve, z > floatFloor
	}
}

func guessInFloat(s *side) newtonStep[interval.Float] {
	plain := follow(s)
	return func(v interval.Float) (interval.Float, interval.Float, bool) {
		z, curve, ok := plain(num.Plain(v.Center()))
		return z.Float(), curve.Float(), ok
	}
}

// refine takes one step of interval Newton from a guess in a coarser kind of number C, which should have that many
// bits right. Only the slope f of the side is evaluated in T.
//
// Let the curvature f′ lie in d > 0 on z ± reach, and let |f(z) − v|/d ≤ reach. By the mean value theorem f passes
// v within that range, at a point of z − (f(z) − v)/d. As f increases, that is the solution.
func refine[T interval.Arithmetic[T], C interval.Arithmetic[C]](s *side, like T, guess newtonStep[C], bits int, down func(T) C, up func(C) T) newtonStep[T] {
	coarse := down(like.FromFloat(0))
	slope, curve := compiled(s, like, slopeAndCurve), compiled(s, coarse, curveOnly)
	zero, one, two := coarse.FromFloat(0), coarse.FromFloat(1), coarse.FromFloat(2)
	// The width of d may cost the bits beyond twice those of the guess, or a millionth of a width that v forces.
	tight, loose := twoTo(coarse, -bits), twoTo(coarse, -20)
	return func(v T) (solution, curvature T, ok bool) {
		z, rough, ok := guess(down(v).Mid())
		if !ok {
			return v, v, false
		}
		z = z.Mid()
		start, perMiss := up(z), two.Div(rough)
		miss := down(slope.Value(start).Sub(v))
		reach := miss.Abs().Mul(perMiss).Upper()
		box := z.Add(reach.Neg().Hull(reach))
		d := curve.Value(box)
		step := miss.Div(d)
		proved := zero.Less(box).And(box.Less(one)).And(zero.Less(d)).And(step.Abs().LessEq(reach))
		allowed := tight
		if miss.Less(zero) == interval.Unknown {
			allowed = loose
		}
		return start.Sub(up(step)), up(rough), proved.And(width(d).Less(d.Mul(allowed))) == interval.Yes
	}
}

// twoTo is 2ᵏ, or 0 if that underflows.
func twoTo[T interval.Arithmetic[T]](like T, k int) T {
	return like.FromBig(interval.Point(0).Big(64).Widen(1, k).Upper()).Mid()
}
