package theory

import (
	"math/big"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// Strategy is a mix of two actions: X on the first and Z = 1 − X on the second, each to full relative accuracy.
type Strategy[T any] struct{ X, Z T }

// StrategyOf puts x on the first action.
func StrategyOf[T interval.Arithmetic[T]](x T) Strategy[T] {
	return Strategy[T]{x, x.FromFloat(1).Sub(x)}
}

// nearer returns the side that s is closer to, and its distance from that end.
func nearer[T interval.Arithmetic[T]](p *potential, s Strategy[T]) (from *side, z T, left bool) {
	if s.Z.Less(s.X) == interval.Yes {
		return p.right, s.Z, false
	}
	return p.left, s.X, true
}

// Value encloses R(x, 1 − x), for 0 ≤ x ≤ 1. At an end it is the limit of R, and undefined unless that is finite.
func Value[T interval.Arithmetic[T]](r *Regularizer, s Strategy[T]) T {
	p, zero, middle := r.on(2), s.X.FromFloat(0), s.X.FromFloat(0.5)
	if s.X.Less(zero) == interval.Yes || s.Z.Less(zero) == interval.Yes {
		return zero.Inv()
	}
	// Each operation is continuous wherever it is defined, so at an end this holds the limit.
	from, z, _ := nearer(p, s)
	if v := compiled(from, z, valueOnly).Value(z); v.Defined() {
		return v
	}
	half := func(from *side, z T) T { return formula.Closure(from.value, z.Max(zero).Min(middle)) }
	switch {
	case s.X.LessEq(middle) == interval.Yes:
		return half(p.left, s.X)
	case s.Z.LessEq(middle) == interval.Yes:
		return half(p.right, s.Z)
	}
	return half(p.left, s.X).Hull(half(p.right, s.Z))
}

// Threshold encloses −g(x), for 0 < x < 1. If R is strictly convex, F(u) ≥ x exactly when u is at most this.
func Threshold[T interval.Arithmetic[T]](r *Regularizer, s Strategy[T]) T {
	from, z, left := nearer(r.on(2), s)
	slope := compiled(from, z, slopeAndCurve).Value(z)
	if left {
		return slope.Neg()
	}
	return slope
}

// Hessian encloses R″(x), for 0 < x < 1.
func Hessian[T interval.Arithmetic[T]](r *Regularizer, s Strategy[T]) T {
	from, z, _ := nearer(r.on(2), s)
	return compiled(from, z, curveOnly).Value(z)
}

// HessianAt encloses R″ at a fraction, and is undefined outside (0, 1). It simplifies first, so the result is exact more often.
func (r *Regularizer) HessianAt(x *big.Rat, prec uint) interval.Real {
	if x == nil || x.Sign() <= 0 || x.Cmp(one) >= 0 { // simplifying is valid only where the guards were proved
		return interval.Real{}
	}
	point := Strategy[interval.Real]{interval.Exact(x, prec), interval.Exact(new(big.Rat).Sub(one, x), prec)}
	if exact := formula.Value(r.on(2).left.curve.At(x), point.X); exact.IsExact() {
		return exact
	}
	return Hessian(r, point)
}

// Gradient encloses ψ′(x), for 0 < x < 1. It is undefined unless R is Σ ψ(xᵢ).
func Gradient[T interval.Arithmetic[T]](r *Regularizer, x T) T {
	return compiled(r.on(manyActions).left, x, slopeAndCurve).Value(x)
}

// manyActions stands for any number of actions above two.
const manyActions = 3

// Bias encloses g(½), which is 0 exactly when F(0) = ½. The result is exact where algebra can show it.
func (r *Regularizer) Bias(prec uint) interval.Real {
	p, like := r.on(2), interval.Exact(half, prec)
	if p.symmetric() {
		return like.Frac(0, 1)
	}
	return atHalf(p.left.slope, like)
}

// atHalf encloses e at ½. It simplifies first, unless that takes too large a constant.
func atHalf[T interval.Arithmetic[T]](e *formula.Expr, like T) T {
	if simplified := e.AtHalf(); simplified.Defined() {
		e = simplified
	}
	return formula.Value(e, like.FromFloat(0.5))
}
