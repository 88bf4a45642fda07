package theory

import (
	"math/big"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// Response is F for one kind of number. It keeps a warm start, so it is not safe for concurrent use.
type Response[T any] func(u T) Strategy[T]

// Bind returns F for numbers of the same kind and precision as like. It is exact where F is rational and T can
// be. The regularizer must play two actions (see [Regularizer.Plays]); otherwise every result is undefined.
func Bind[T interval.Arithmetic[T]](r *Regularizer, like T) Response[T] {
	switch {
	case r.family == entropy:
		return entropyResponse(like)
	case r.family == logBarrier:
		return mirrored(like, logBarrierResponse(like))
	case r.family == tsallis && r.closedForm():
		return mirrored(like, tsallisHalfResponse(like))
	}
	return bindPotential(r.pair, like)
}

func (r *Regularizer) closedForm() bool {
	return r.family == entropy || r.family == logBarrier || r.family == tsallis && r.beta.Cmp(half) == 0 || r.Rational(2)
}

// F encloses F_η(E) = F(ηE) with prec bits.
func (r *Regularizer) F(eta, e *big.Rat, prec uint) Strategy[interval.Real] {
	u := interval.Exact(new(big.Rat).Mul(eta, e), prec)
	return Bind(r, u)(u)
}

// Rational reports whether F maps fractions to fractions on that many actions, as it does if R is quadratic.
func (r *Regularizer) Rational(actions int) bool {
	p := r.pair
	if actions > 2 && r.single != nil {
		p = r.single
	}
	_, _, linear := p.left.slope.Linear()
	return linear || actions == 1
}

// entropyResponse is 1/(1 + eᵘ). It takes the exponential of a non-positive number, so nothing overflows.
func entropyResponse[T interval.Arithmetic[T]](like T) Response[T] {
	if kernel, plain := any(Response[num.Plain](plainEntropy)).(Response[T]); plain {
		return kernel
	}
	zero, one := like.FromFloat(0), like.FromFloat(1)
	return func(u T) Strategy[T] {
		if u.Less(zero) == interval.Yes {
			odds := u.Exp()
			x := odds.Add(one).Inv()
			return Strategy[T]{x, odds.Mul(x)}
		}
		odds := u.Neg().Exp()
		z := odds.Add(one).Inv()
		return Strategy[T]{odds.Mul(z), z}
	}
}

// plainEntropy is the same in one call, since for float64 the calls cost more than the arithmetic.
func plainEntropy(u num.Plain) Strategy[num.Plain] {
	if u < 0 {
		odds := u.Exp()
		return Strategy[num.Plain]{1 / (1 + odds), odds / (1 + odds)}
	}
	odds := (-u).Exp()
	return Strategy[num.Plain]{odds / (1 + odds), 1 / (1 + odds)}
}

// mirrored extends a formula for F that is valid for all u, but accurate only where u is not negative.
func mirrored[T interval.Arithmetic[T]](like T, f func(u T) T) Response[T] {
	zero, one := like.FromFloat(0), like.FromFloat(1)
	return func(u T) Strategy[T] {
		if u.Less(zero) == interval.Yes {
			z := f(u.Neg())
			return Strategy[T]{one.Sub(z), z}
		}
		x := f(u)
		return Strategy[T]{x, one.Sub(x)}
	}
}

// logBarrierResponse is 2/(2 + u + √(4 + u²)).
func logBarrierResponse[T interval.Arithmetic[T]](like T) func(T) T {
	two, four := like.FromFloat(2), like.FromFloat(4)
	return func(u T) T { return two.Div(u.Mul(u).Add(four).Sqrt().Add(u).Add(two)) }
}

// tsallisHalfResponse is 2p²/(1 + up√(1 + 2p)), with p = 1/(1 + √(1 + u²)).
func tsallisHalfResponse[T interval.Arithmetic[T]](like T) func(T) T {
	one := like.FromFloat(1)
	return func(u T) T {
		p := u.Mul(u).Add(one).Sqrt().Add(one).Inv()
		twice := p.Add(p)
		return twice.Mul(p).Div(u.Mul(p).Mul(twice.Add(one).Sqrt()).Add(one))
	}
}

// bindPotential solves P′(x) = −u for whichever of x and 1 − x is the smaller.
func bindPotential[T interval.Arithmetic[T]](p *potential, like T) Response[T] {
	zero, one := like.FromFloat(0), like.FromFloat(1)
	if p.curvature().Convex != interval.Yes {
		return func(T) Strategy[T] { return Strategy[T]{zero.Inv(), zero.Inv()} }
	}
	left, right := bindSide(p.left, like), bindSide(p.right, like)
	middle := formula.Value(p.right.slope.At(half), like) // F(middle) = ½
	if p.symmetric() {
		middle = zero
	}
	return func(u T) Strategy[T] {
		switch {
		case u.Less(middle) == interval.Yes:
			z := right(u)
			return Strategy[T]{one.Sub(z), z}
		case u.LessEq(middle) == interval.Yes && middle.LessEq(u) == interval.Yes:
			return StrategyOf(like.FromFloat(0.5))
		}
		return StrategyOf(left(u.Neg()))
	}
}

// bindSide returns the z in [0, 1] at which the slope of the side is v.
func bindSide[T interval.Arithmetic[T]](s *side, like T) func(v T) T {
	zero, one := like.FromFloat(0), like.FromFloat(1)
	if a, b, linear := s.slope.Linear(); linear {
		offset, scale := like.FromRat(a), like.FromRat(new(big.Rat).Inv(b))
		return func(v T) T { return v.Sub(offset).Mul(scale).Max(zero).Min(one) }
	}
	r := newSideRoot(s, like)
	limit, clips := limitOf(s, like)
	return func(v T) T {
		switch {
		case !v.Defined():
			return v
		case clips && v.LessEq(limit) == interval.Yes:
			return zero
		}
		lo, hi := r.enclose(v, r.propose(v))
		return lo.Hull(hi)
	}
}

// limitOf encloses the slope of the side at z = 0, if that is known to be finite.
func limitOf[T interval.Arithmetic[T]](s *side, like T) (limit T, finite bool) {
	if e := s.limit(); e != nil {
		return formula.Value(e, like), true
	}
	return like, false
}

// Clip returns the map u ↦ −g(F(u)), which clamps u to the range of −g. That is how mirror descent forgets.
// It is nil if F never reaches 0 or 1. The regularizer must pass [Regularizer.Forgets].
func Clip[T interval.Arithmetic[T]](r *Regularizer, like T) func(u T) T {
	lo, hasLo := limitOf(r.pair.right, like)
	hi, hasHi := limitOf(r.pair.left, like)
	if !hasLo && !hasHi {
		return nil
	}
	hi = hi.Neg()
	return func(u T) T {
		if hasLo {
			u = u.Max(lo)
		}
		if hasHi {
			u = u.Min(hi)
		}
		return u
	}
}

// ends lists the sides from which a probability approaches 0, in order of action.
func (r *Regularizer) ends(actions int) []*side {
	if actions > 2 && r.single != nil {
		return []*side{r.single.left}
	}
	return []*side{r.pair.left, r.pair.right}
}

// Clips reports whether the probability of an action can be exactly 0, because R has a finite slope there.
func (r *Regularizer) Clips(action, actions int) bool {
	ends := r.ends(actions)
	return ends[min(action, len(ends)-1)].limit() != nil
}

// Forgets answers whether mirror descent ever clips, which makes it differ from following the leader. It is no
// for a Legendre regularizer, and unknown if the slope at the boundary could not be settled.
func (r *Regularizer) Forgets(actions int) interval.Truth {
	forgets := interval.No
	for _, s := range r.ends(actions) {
		if s.limit() != nil {
			forgets = interval.Yes
		} else if !s.slope.Leading().Diverges() {
			return interval.Unknown
		}
	}
	return forgets
}
