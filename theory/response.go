package theory

import (
	"math/big"
	"sync"

	"example.com/forgetful/interval"
)

// Response is F for one kind of number. It keeps a warm start, so it is not safe for concurrent use.
type Response[T any] func(u T) Strategy[T]

// Bind returns F for numbers of the same kind and precision as like. It is exact where F is rational and T can
// be. The regularizer must play two actions (see [Regularizer.Plays]); otherwise every result is undefined.
func Bind[T interval.Arithmetic[T]](r *Regularizer, like T) Response[T] {
	return BindRarer(r, like).response(like)
}

// Rarer is a [Response] that gives the probability of only one action, 0 or 1. That is the rarer action, unless u
// leaves it open. So 1 − p has full relative accuracy too.
type Rarer[T interval.Arithmetic[T]] func(u T) (p T, action int)

func (f Rarer[T]) response(like T) Response[T] {
	one := like.FromFloat(1)
	return func(u T) Strategy[T] {
		p, action := f(u)
		if action == 1 {
			return Strategy[T]{one.Sub(p), p}
		}
		return Strategy[T]{p, one.Sub(p)}
	}
}

// BindRarer is [Bind] for a loop that needs only one of the two probabilities.
func BindRarer[T interval.Arithmetic[T]](r *Regularizer, like T) Rarer[T] {
	switch {
	case r.is(entropy):
		return entropyResponse(like)
	case r.is(logBarrier):
		return mirrored(like, logBarrierResponse(like))
	case r.is(tsallis) && r.closedForm():
		return mirrored(like, tsallisHalfResponse(like))
	}
	return bindPotential(r.on(2), like)
}

func (r *Regularizer) closedForm() bool {
	return r.is(entropy) || r.is(logBarrier) || r.is(tsallis) && r.beta.Cmp(half) == 0 || r.Rational(2)
}

// F encloses F_η(E) = F(ηE) with prec bits.
func (r *Regularizer) F(eta, e *big.Rat, prec uint) Strategy[interval.Real] {
	if eta == nil || e == nil {
		return Strategy[interval.Real]{}
	}
	u := interval.Exact(new(big.Rat).Mul(eta, e), prec)
	return Bind(r, u)(u)
}

// Rational reports whether F maps fractions to fractions on that many actions, as it does if R is quadratic.
func (r *Regularizer) Rational(actions int) bool {
	_, _, linear := r.on(actions).left.slope.Linear()
	return linear || actions == 1
}

// bindPotential solves P′(x) = −u for whichever of x and 1 − x is the smaller.
func bindPotential[T interval.Arithmetic[T]](p *potential, like T) Rarer[T] {
	zero := like.FromFloat(0)
	if p.curvature().Convex != interval.Yes {
		return func(T) (T, int) { return zero.Inv(), 0 }
	}
	left, right := bindSide(p.left, like), bindSide(p.right, like)
	middle := atHalf(p.right.slope, like) // F(middle) = ½
	if p.symmetric() {
		middle = zero
	}
	return func(u T) (T, int) {
		switch {
		case u.Less(middle) == interval.Yes:
			return right(u), 1
		case u.LessEq(middle) == interval.Yes && middle.LessEq(u) == interval.Yes:
			return like.FromFloat(0.5), 0
		}
		return left(u.Neg()), 0
	}
}

// bindSide returns the z in [0, 1] at which the slope of the side is v.
func bindSide[T interval.Arithmetic[T]](s *side, like T) func(v T) T {
	zero, one := like.FromFloat(0), like.FromFloat(1)
	if a, b, linear := s.slope.Linear(); linear {
		offset, scale := like.FromRat(a), like.FromRat(new(big.Rat).Inv(b))
		return func(v T) T { return v.Sub(offset).Mul(scale).Max(zero).Min(one) }
	}
	quick, r := newNewtonStep(s, like), sync.OnceValue(func() sideRoot[T] { return newSideRoot(s, like) })
	limit, clips := limitOf(s, like)
	return func(v T) T {
		switch {
		case !v.Defined():
			return v
		case clips && v.LessEq(limit) == interval.Yes:
			return zero
		}
		if z, ok := quick(v); ok {
			return z
		}
		lo, hi := r().enclose(v, r().propose(v))
		return lo.Hull(hi)
	}
}
