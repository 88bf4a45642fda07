package theory

import (
	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// entropyResponse is 1/(1 + eᵘ).
func entropyResponse[T interval.Arithmetic[T]](like T) Probabilities[T] {
	if kernel, plain := any(Probabilities[num.Plain](plainEntropy)).(Probabilities[T]); plain {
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

// plainEntropy is the same in one call, since for float64 the calls cost more than the arithmetic.
func plainEntropy(u num.Plain) (x, z num.Plain) {
	if u < 0 {
		odds := u.Exp()
		return 1 / (1 + odds), odds / (1 + odds)
	}
	odds := (-u).Exp()
	return odds / (1 + odds), 1 / (1 + odds)
}

// mirrored extends a formula for F that is valid for all u, but accurate only where u is not negative.
func mirrored[T interval.Arithmetic[T]](like T, f func(u T) T) Probabilities[T] {
	zero, one := like.FromFloat(0), like.FromFloat(1)
	return func(u T) (x, z T) {
		if u.Less(zero) == interval.Yes {
			z = f(u.Neg())
			return one.Sub(z), z
		}
		x = f(u)
		return x, one.Sub(x)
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
