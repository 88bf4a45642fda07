package theory

import (
	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// A root is usually close to the last one, and well inside (0, 1). Then float64 finds it in a step or two, and one more
// step of Newton's method both doubles its digits and proves them. Anything else is left to [root].

// newtonStep gives the z at which the slope of a side is v, if it can do so quickly.
type newtonStep[T any] func(v T) (z T, ok bool)

// newNewtonStep is for any kind of number. But for plain floats, z encloses the solution for every value in v.
func newNewtonStep[T interval.Arithmetic[T]](s *side, like T) newtonStep[T] {
	var step any
	switch like := any(like).(type) {
	case num.Plain:
		step = follow(s)
	case interval.Float:
		step = refine(s, like, fromPlain(s, interval.Float.Center, like.FromFloat), floatBits)
	case interval.Double:
		step = refine(s, like, fromPlain(s, interval.Double.Nearest, like.FromFloat), floatBits)
	case interval.Big:
		step = newtonInBig(s, like)
	default:
		prec := like.(T).Prec()
		down := func(v T) interval.Big { return v.Big(prec) }
		return converted(newtonInBig(s, interval.Point(0).Big(prec)), down, like.(T).FromBig)
	}
	return step.(newtonStep[T])
}

// converted runs a step in another kind of number.
func converted[T, C any](step newtonStep[C], down func(T) C, up func(C) T) newtonStep[T] {
	return func(v T) (T, bool) {
		z, ok := step(down(v))
		return up(z), ok
	}
}

// The bits that a guess has right, unless the formula cancels many. A step doubles them.
const (
	floatBits  = 41
	doubleBits = 84
	looseBits  = 3  // what a bound on the bending over a whole range may cost
	spareBits  = 24 // what a big number needs beyond those that it has right
)

func newtonInBig(s *side, like interval.Big) newtonStep[interval.Big] {
	prec := like.Prec()
	if prec <= 2*doubleBits {
		down := func(v interval.Big) interval.Double { return v.Double().Mid() }
		up := func(z interval.Double) interval.Big { return z.Mid().Big(prec) }
		return refine(s, like, converted(newNewtonStep(s, interval.Double{}), down, up), doubleBits)
	}
	coarse := interval.Point(0).Big(prec/2 + spareBits)
	down := func(v interval.Big) interval.Big { return coarse.FromBig(v).Mid() }
	up := func(z interval.Big) interval.Big { return like.FromBig(z.Mid()) }
	return refine(s, like, converted(newtonInBig(s, coarse), down, up), int(prec/2))
}

// follow runs Newton's method in ln z from the last solution. It proves nothing.
func follow(s *side) newtonStep[num.Plain] {
	const (
		warmSteps = 6
		settled   = 0x1p-22 // a step this short leaves an error of a small part of its square
		short     = 0x1p-6  // up to here, a cubic is as good as the exponential
		maxBend   = 16
	)
	program := compiled(s, num.Plain(0), slopeAndCurve)
	cold := newRoot(num.Plain(0), s.limit() != nil, program.Value, program.Pair)
	var f, perMiss num.Plain // at cold.last: the slope, and the step in ln z for each unit that it misses by
	var bend num.Plain       // a step of Newton's falls short by about this times its square
	evaluate := func(z num.Plain) {
		slope, curve := program.Pair(z)
		f, perMiss = slope, 1/(curve*z)
	}
	return func(v num.Plain) (num.Plain, bool) {
		z, newton := cold.last, (f-v)*perMiss
		for i := range warmSteps {
			step := newton + bend*newton*newton
			size := step.Abs()
			if size < short {
				z -= z * step * (1 - step*(1.0/2-step*(1.0/6)))
			} else {
				z *= (-step).Exp()
			}
			if !(size < 1 && floatFloor < z && z < 1) {
				break
			}
			if i > 0 && size < settled {
				cold.last, f = z, v
				return z, true
			}
			evaluate(z)
			next := (f - v) * perMiss
			if i == 0 && size > settled {
				bend += next / (newton * newton)
			}
			if !(bend.Abs() < maxBend) {
				bend = 0
			}
			newton = next
		}
		z = cold.approach(v, cold.last).z
		evaluate(z)
		return z, z > floatFloor
	}
}

func fromPlain[T any](s *side, down func(T) float64, up func(float64) T) newtonStep[T] {
	plain := follow(s)
	return func(v T) (T, bool) {
		z, ok := plain(num.Plain(down(v)))
		return up(float64(z)), ok
	}
}

// refine takes one step of Newton's method from a guess z₀, which should have that many bits right.
//
// Write f for the slope of the side, s = (f(z₀) − v)/f′(z₀) for the step, and κ for the [bending]. Let κ|s| ≤ maxShare.
// Then within 2|s| of z₀, f′ keeps over ¾ of its size. So f passes v within 4|s|/3, and as f increases, that is the
// solution. By Taylor's theorem it is within κ·(4s/3)²/2 < κs² of z₀ − s. If the guess is an interval, that holds for
// each z₀ in it.
//
// The caller has proved that f increases. That it is smooth comes from parsing, which proves each divisor, radicand and
// logarithm's argument to stay away from 0 inside (0, 1). A formula with a kink would need more than this.
func refine[T interval.Arithmetic[T]](s *side, like T, guess newtonStep[T], bits int) newtonStep[T] {
	// κ|s| is the error's share of the step. It may cost the bits beyond twice those of the guess, or a millionth of a
	// width that v forces.
	program, bending := compiled(s, like, slopeAndCurve), newBending(s, twoTo(like, min(looseBits-bits, maxShareExponent)))
	zero, loose := like.FromFloat(0), like.FromFloat(maxShare)
	return func(v T) (T, bool) {
		start, ok := guess(v)
		if !ok || !bending.reaches(start.Float()) {
			return v, false
		}
		f, curve := program.Pair(start)
		step := f.Sub(v).Div(curve)
		share := step.Mul(bending.kappa)
		short := step.Abs().Less(bending.shortStep) == interval.Yes
		if !short && step.Less(zero) == interval.Unknown {
			short = share.Abs().Less(loose) == interval.Yes
		}
		return start.Sub(step).Add(step.Mul(share)), short
	}
}

// twoTo is 2ᵏ, or 0 if that underflows.
func twoTo[T interval.Arithmetic[T]](like T, k int) T {
	return like.FromBig(interval.Point(0).Big(64).Widen(1, k).Upper()).Mid()
}
