package interval

import (
	"math"
	"math/big"
)

// Float is the set of reals from Lo to Hi. Lo may be −∞ and Hi may be +∞. Both are NaN if it is undefined.
// A literal must have Lo ≤ Hi. The zero value is 0.
type Float struct{ Lo, Hi float64 }

// Point is the interval that holds only f. It is undefined unless f is finite.
func Point(f float64) Float {
	if math.Abs(f) <= math.MaxFloat64 {
		return Float{f, f}
	}
	return Undefined()
}

// Undefined is the Float about which nothing is known, not even that it exists.
func Undefined() Float { return Float{math.NaN(), math.NaN()} }

// FloatOf encloses r.
func FloatOf(r *big.Rat) Float {
	if r == nil {
		return Undefined()
	}
	return floatQuotient(r.Num(), r.Denom())
}

// floatQuotient encloses num/den, for den > 0.
func floatQuotient(num, den *big.Int) Float {
	const exactBits = 53
	if num.BitLen() <= exactBits && den.BitLen() <= exactBits {
		return Point(float64(num.Int64())).Div(Point(float64(den.Int64())))
	}
	return quotient(num, den, 64).Float()
}

// FromRat encloses r. The receiver only names the kind.
func (Float) FromRat(r *big.Rat) Float { return FloatOf(r) }

// FromFloat is Point(f). The receiver only names the kind.
func (Float) FromFloat(f float64) Float { return Point(f) }

// FromBig encloses b. The receiver only names the kind.
func (Float) FromBig(b Big) Float { return b.Float() }

// Float returns x.
func (x Float) Float() Float { return x }

// Prec is the working precision in bits.
func (Float) Prec() uint { return 53 }

// Big encloses x with prec bits. It is undefined if x is unbounded.
func (x Float) Big(prec uint) Big { return bigPoint(x.Lo, prec).Hull(bigPoint(x.Hi, prec)) }

// Defined reports whether x is known to exist.
func (x Float) Defined() bool { return x.Lo <= x.Hi }

// Bounded reports whether x is defined and has finite endpoints.
func (x Float) Bounded() bool { return x.Mag() <= math.MaxFloat64 }

// Mag is the largest absolute value in x.
func (x Float) Mag() float64 { return max(-x.Lo, x.Hi) }

// Width is an upper bound on Hi − Lo.
func (x Float) Width() float64 { return addUp(x.Hi, -x.Lo) }

// Center is a float near the middle of x.
func (x Float) Center() float64 { return x.Lo/2 + x.Hi/2 }

// Mid is a point near the middle of x.
func (x Float) Mid() Float { return Point(x.Center()) }

// Lower is the lower endpoint, as a point.
func (x Float) Lower() Float { return Point(x.Lo) }

// Upper is the upper endpoint, as a point.
func (x Float) Upper() Float { return Point(x.Hi) }

// Neg encloses −x.
func (x Float) Neg() Float { return Float{-x.Hi, -x.Lo} }

// Abs encloses |x|.
func (x Float) Abs() Float { return Float{max(x.Lo, -x.Hi, 0), x.Mag()} }

// Add encloses x + y.
func (x Float) Add(y Float) Float {
	lo, loErr := twoSum(x.Lo, y.Lo)
	hi, hiErr := twoSum(x.Hi, y.Hi)
	if lo >= -math.MaxFloat64 {
		lo = below(lo, loErr)
	}
	if hi <= math.MaxFloat64 {
		hi = above(hi, hiErr)
	}
	return Float{lo, hi}
}

// Sub encloses x − y.
func (x Float) Sub(y Float) Float { return x.Add(y.Neg()) }

// Mul encloses x·y.
func (x Float) Mul(y Float) Float {
	if x.Lo < 0 && x.Hi <= 0 {
		x, y = x.Neg(), y.Neg()
	}
	if !(x.Lo >= 0) {
		return Float{min(mulDown(x.Lo, y.Hi), mulDown(x.Hi, y.Lo)), max(mulUp(x.Lo, y.Lo), mulUp(x.Hi, y.Hi))}
	}
	forLo, forHi := x.Lo, x.Hi
	if y.Lo < 0 {
		forLo = x.Hi
	}
	if y.Hi < 0 {
		forHi = x.Lo
	}
	// The usual case is spelt out, since the compiler does not inline mulUp.
	lo, loErr := twoProduct(forLo, y.Lo)
	hi, hiErr := twoProduct(forHi, y.Hi)
	if moderate(lo) && moderate(hi) {
		return Float{below(lo, loErr), above(hi, hiErr)}
	}
	return Float{mulDown(forLo, y.Lo), mulUp(forHi, y.Hi)}
}

// Div encloses x/y. It is undefined if y contains 0.
func (x Float) Div(y Float) Float {
	switch {
	case y.Lo > 0:
		lo, hi := y.Hi, y.Lo
		if x.Lo < 0 {
			lo = y.Lo
		}
		if x.Hi < 0 {
			hi = y.Hi
		}
		// The usual case is spelt out, as in Mul.
		if p, q := x.Lo/lo, x.Hi/hi; moderate(p) && moderate(q) && moderate(x.Lo) && moderate(x.Hi) {
			return Float{below(p, math.FMA(-p, lo, x.Lo)), above(q, math.FMA(-q, hi, x.Hi))}
		}
		return Float{divDown(x.Lo, lo), divUp(x.Hi, hi)}
	case y.Hi < 0:
		return x.Neg().Div(y.Neg())
	}
	return Undefined()
}

// Inv encloses 1/x.
func (x Float) Inv() Float { return Float{1, 1}.Div(x) }

// Sqrt encloses √x.
func (x Float) Sqrt() Float {
	if x.Lo >= 0 {
		return x.increasing(sqrtBounds)
	}
	return Undefined()
}

// increasing encloses an increasing function from its bounds at a point.
func (x Float) increasing(bounds func(float64) (lo, hi float64)) Float {
	lo, hi := bounds(x.Lo)
	if x.Hi != x.Lo {
		_, hi = bounds(x.Hi)
	}
	return Float{lo, hi}
}

// Max encloses the larger of x and y.
func (x Float) Max(y Float) Float { return Float{max(x.Lo, y.Lo), max(x.Hi, y.Hi)} }

// Min encloses the smaller of x and y.
func (x Float) Min(y Float) Float { return Float{min(x.Lo, y.Lo), min(x.Hi, y.Hi)} }

// Hull contains both x and y.
func (x Float) Hull(y Float) Float { return Float{min(x.Lo, y.Lo), max(x.Hi, y.Hi)} }

// Clamp moves each endpoint of x into y. That is their intersection whenever they meet.
func (x Float) Clamp(y Float) Float {
	return Float{min(max(x.Lo, y.Lo), y.Hi), max(min(x.Hi, y.Hi), y.Lo)}
}

// Contains reports whether both are defined and y is a subset of x.
func (x Float) Contains(y Float) bool { return x.Lo <= y.Lo && y.Hi <= x.Hi }

// Less answers x < y.
func (x Float) Less(y Float) Truth {
	if !x.Defined() || !y.Defined() {
		return Unknown
	}
	return decide(x.Hi < y.Lo, x.Lo >= y.Hi)
}

// LessEq answers x ≤ y.
func (x Float) LessEq(y Float) Truth { return y.Less(x).Not() }
