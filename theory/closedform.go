package theory

import (
	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// entropyResponse is 1/(1 + eᵘ).
func entropyResponse[T interval.Arithmetic[T]](like T) Rarer[T] {
	// Two kinds of number have it in one call, since for them the calls would show.
	if kernel, plain := any(Rarer[num.Plain](plainEntropy)).(Rarer[T]); plain {
		return kernel
	}
	if kernel, big := any(Rarer[interval.Big](interval.Big.LogisticTail)).(Rarer[T]); big {
		return kernel
	}
	one := like.FromFloat(1)
	return mirrored(like, func(u T) T {
		if x := u.Exp().Add(one).Inv(); x.Defined() {
			return x
		}
		odds := u.Neg().Exp() // eᵘ has overflowed
		return odds.Div(odds.Add(one))
	})
}

func plainEntropy(u num.Plain) (p num.Plain, action int) {
	if u < 0 {
		u, action = -u, 1
	}
	odds := (-u).Exp()
	return odds / (1 + odds), action
}

// mirrored extends a formula for F that is valid for all u, but accurate only where u is not negative.
func mirrored[T interval.Arithmetic[T]](like T, f func(u T) T) Rarer[T] {
	zero := like.FromFloat(0)
	return func(u T) (p T, action int) {
		if u.Less(zero) == interval.Yes {
			return f(u.Neg()), 1
		}
		return f(u), 0
	}
}

// logBarrierResponse is 2/(2 + u + √(4 + u²)).
func logBarrierResponse[T interval.Arithmetic[T]](like T) func(T) T {
	two, four := like.FromFloat(2), like.FromFloat(4)
	return func(u T) T {
		half := u.Mul(u).Add(four).Sqrt().Add(u).Add(two).Inv()
		return half.Add(half)
	}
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
