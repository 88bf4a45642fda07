package formula

import "example.com/forgetful/interval"

// The functions that formulas need beyond [interval.Arithmetic]. Each is prepared for numbers of the same kind and
// precision as like.

// atEnds encloses a monotone function from its values at the ends of u.
func atEnds[T interval.Arithmetic[T]](f func(T) T, u T) T {
	lo, hi := u.Lower(), u.Upper()
	if hi.LessEq(lo) == interval.Yes {
		return f(u)
	}
	return f(lo).Hull(f(hi))
}

// asinhFor returns u ↦ ln(u + √(1 + u²)), which is odd and increasing.
func asinhFor[T interval.Arithmetic[T]](like T) func(T) T {
	zero, one, logRatio := like.FromFloat(0), like.FromFloat(1), tailFor(logTail, 1, like)
	onePlusHypotenuse := func(u T) T { return u.Mul(u).Add(one).Sqrt().Add(one) }
	// Both forms hold for every u that reaches them. The first cannot overflow, and the second does not cancel.
	unlessNegative := func(u T) T {
		if one.Less(u) == interval.Yes {
			return u.Log().Add(onePlusHypotenuse(u.Inv()).Log())
		}
		excess := u.Mul(u).Div(onePlusHypotenuse(u)).Add(u) // u + √(1 + u²) − 1
		return excess.Mul(logRatio(excess))
	}
	atPoint := func(u T) T {
		if u.Less(zero) == interval.Yes {
			return unlessNegative(u.Neg()).Neg()
		}
		return unlessNegative(u)
	}
	return func(u T) T { return atEnds(atPoint, u) }
}

// powerFor returns u ↦ u^exponent, for u > 0. If the exponent is positive, u may touch 0.
func powerFor[T interval.Arithmetic[T]](exponent T) func(T) T {
	zero := exponent.FromFloat(0)
	rising := zero.Less(exponent) == interval.Yes
	positive := func(u T) T { return u.Log().Mul(exponent).Exp() }
	return func(u T) T {
		switch {
		case !rising || zero.Less(u) == interval.Yes || zero.LessEq(u) != interval.Yes:
			return positive(u)
		case u.LessEq(zero) == interval.Yes:
			return zero
		}
		return zero.Hull(positive(u.Upper()))
	}
}
