package theory

import (
	"math/big"
	"sync"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// potential is a function P on (0, 1): R on two actions, or ψ. It is held as seen from each end, left(z) = P(z) and
// right(z) = P(1 − z), so that neither end loses digits.
type potential struct {
	left, right *side
	doubt       error // set if P could not be shown to be defined everywhere; then nothing is claimed about it
	curvature   func() Curvature
	rescaled    func() (*potential, *big.Rat)
}

// side is a function of the distance z from one end, with its derivatives in z.
type side struct {
	value, slope, curve *formula.Expr
	limit               func() *formula.Expr // of the slope as z → 0, or nil if it has no known finite one
	programs            sync.Map
}

func newPotential(left, right *formula.Expr) *potential {
	p := &potential{left: newSide(left)}
	if p.right = p.left; !left.Equal(right) {
		p.right = newSide(right)
	}
	p.curvature, p.rescaled = sync.OnceValue(p.proveCurvature), sync.OnceValues(p.rescale)
	return p
}

// rescale writes P as a power of two times a potential of moderate size, on which float64 does not overflow.
// The factor is 1 unless P is extreme.
func (p *potential) rescale() (*potential, *big.Rat) {
	size := formula.Value(p.left.curve, interval.Point(0.4).Big(64))
	k := size.Log2Above()
	if bits := max(k, -k); !size.Narrow(1, true) || bits < 64 || bits > formula.MaxConstantBits*7/8 || p.doubt != nil {
		return p, one
	}
	factor := interval.Pow(interval.Exact(half, formula.MaxConstantBits), big.NewRat(k, 1)).Rat()
	moderate := newPotential(formula.Scale(factor, p.left.value), formula.Scale(factor, p.right.value))
	moderate.rescaled = func() (*potential, *big.Rat) { return moderate, one }
	return moderate, new(big.Rat).Inv(factor)
}

// Rescaled returns a regularizer of moderate size and a step that give the same F_η on two actions.
func (r *Regularizer) Rescaled(eta *big.Rat) (*Regularizer, *big.Rat) {
	moderate, factor := r.pair.rescaled()
	if moderate == r.pair {
		return r, eta
	}
	return &Regularizer{name: r.name + ", rescaled", pair: moderate}, new(big.Rat).Quo(eta, factor)
}

func newSide(value *formula.Expr) *side {
	slope := value.Derivative()
	return &side{value: value, slope: slope, curve: slope.Derivative(), limit: sync.OnceValue(slope.Limit)}
}

func (p *potential) symmetric() bool { return p.left == p.right }

// sides lists the distinct sides.
func (p *potential) sides() []*side {
	if p.symmetric() {
		return []*side{p.left}
	}
	return []*side{p.left, p.right}
}

// outputs says what a side's program computes.
type outputs uint8

const (
	valueOnly outputs = iota
	slopeAndCurve
	curveOnly
)

type programKey[T any] struct {
	prec    uint
	outputs outputs
}

// compiled returns a private program for numbers of the same kind and precision as like.
func compiled[T interval.Arithmetic[T]](s *side, like T, want outputs) *formula.Program[T] {
	key := programKey[T]{like.Prec(), want}
	program, ok := s.programs.Load(key)
	if !ok {
		exprs := [...][]*formula.Expr{valueOnly: {s.value}, slopeAndCurve: {s.slope, s.curve}, curveOnly: {s.curve}}
		program, _ = s.programs.LoadOrStore(key, formula.Compile(like, exprs[want]...))
	}
	return program.(*formula.Program[T]).Clone()
}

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
	zero, middle := s.X.FromFloat(0), s.X.FromFloat(0.5)
	if r.pair.doubt != nil || s.X.Less(zero) == interval.Yes || s.Z.Less(zero) == interval.Yes {
		return zero.Inv()
	}
	if zero.Less(s.X) == interval.Yes && zero.Less(s.Z) == interval.Yes {
		from, z, _ := nearer(r.pair, s)
		if v := compiled(from, z, valueOnly).Value(z); v.Defined() {
			return v
		}
	}
	half := func(from *side, z T) T { return formula.Closure(from.value, z.Max(zero).Min(middle)) }
	switch {
	case s.X.LessEq(middle) == interval.Yes:
		return half(r.pair.left, s.X)
	case s.Z.LessEq(middle) == interval.Yes:
		return half(r.pair.right, s.Z)
	}
	return half(r.pair.left, s.X).Hull(half(r.pair.right, s.Z))
}

// Threshold encloses −g(x), for 0 < x < 1. If R is strictly convex, F(u) ≥ x exactly when u is at most this.
func Threshold[T interval.Arithmetic[T]](r *Regularizer, s Strategy[T]) T {
	from, z, left := nearer(r.pair, s)
	slope := compiled(from, z, slopeAndCurve).Value(z)
	if left {
		return slope.Neg()
	}
	return slope
}

// Hessian encloses R″(x), for 0 < x < 1.
func Hessian[T interval.Arithmetic[T]](r *Regularizer, s Strategy[T]) T {
	from, z, _ := nearer(r.pair, s)
	return compiled(from, z, curveOnly).Value(z)
}

// HessianAt encloses R″ at a fraction, and is undefined outside (0, 1). It simplifies first, so the result is exact more often.
func (r *Regularizer) HessianAt(x *big.Rat, prec uint) interval.Real {
	if x.Sign() <= 0 || x.Cmp(one) >= 0 { // simplifying is valid only where the guards were proved
		return interval.Real{}
	}
	point := StrategyOf(interval.Exact(x, prec))
	if exact := formula.Value(r.pair.left.curve.At(x), point.X); exact.IsExact() {
		return exact
	}
	return Hessian(r, point)
}

// Gradient encloses ψ′(x), for 0 < x < 1. It is undefined unless R is Σ ψ(xᵢ).
func Gradient[T interval.Arithmetic[T]](r *Regularizer, x T) T {
	if r.single == nil {
		return x.FromFloat(0).Inv()
	}
	return compiled(r.single.left, x, slopeAndCurve).Value(x)
}

// Bias encloses g(½), which is 0 exactly when F(0) = ½. The result is exact where algebra can show it.
func (r *Regularizer) Bias(prec uint) interval.Real {
	like := interval.Exact(half, prec)
	if r.pair.symmetric() {
		return like.Frac(0, 1)
	}
	return formula.Value(r.pair.left.slope.At(half), like)
}
