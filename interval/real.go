package interval

import "math/big"

// Real is an exact fraction until an operation leaves the rationals or the fraction passes [ExactFactor] times
// the working precision in bits. From then on it is a [Big]. So ties between rational values are decided, and
// raising the precision settles everything else. The zero value is undefined.
type Real struct {
	exact *fraction
	big   Big // with a fraction, only its precision is used
}

// ExactFactor is the longest fraction that a Real keeps, as a multiple of its precision.
const ExactFactor = 4

// Exact is r, at a working precision of prec bits. It is undefined if r is nil.
func Exact(r *big.Rat, prec uint) Real {
	if r == nil || !validPrec(prec) {
		return Real{}
	}
	return realOf(fractionOf(r), prec)
}

// Real is x, with no exact value known.
func (x Big) Real() Real { return Real{big: x} }

func realOf(q *fraction, prec uint) Real {
	if q.bits() > ExactFactor*prec {
		return quotient(q.num, q.den, prec).Real()
	}
	return Real{q, Big{prec: uint32(prec)}}
}

// FromRat is r at the precision of x.
func (x Real) FromRat(r *big.Rat) Real { return Exact(r, max(x.Prec(), 1)) }

// Frac is num/den at the precision of x. It is undefined if den is 0.
func (x Real) Frac(num, den int64) Real {
	if den == 0 {
		return Real{}
	}
	return x.FromRat(big.NewRat(num, den))
}

// FromFloat is f at the precision of x.
func (x Real) FromFloat(f float64) Real { return x.FromRat(new(big.Rat).SetFloat64(f)) }

// FromBig encloses b at the precision of x.
func (x Real) FromBig(b Big) Real { return x.big.FromBig(b).Real() }

// IsExact reports whether x is still a fraction.
func (x Real) IsExact() bool { return x.exact != nil }

// Rat is the exact value of x, or nil if it is not a fraction.
func (x Real) Rat() *big.Rat {
	if x.exact == nil {
		return nil
	}
	return x.exact.rat()
}

// Defined reports whether x is known to exist.
func (x Real) Defined() bool { return x.big.Defined() }

// Prec is the working precision in bits.
func (x Real) Prec() uint { return x.big.Prec() }

// Big encloses x with prec bits.
func (x Real) Big(prec uint) Big {
	if x.exact != nil {
		return quotient(x.exact.num, x.exact.den, prec)
	}
	return x.big.Big(prec)
}

// Float encloses x.
func (x Real) Float() Float {
	if x.exact != nil {
		return floatQuotient(x.exact.num, x.exact.den)
	}
	return x.big.Float()
}

func (x Real) enclosure() Big { return x.Big(x.Prec()) }

// point is x if that is exact, and otherwise a point chosen from its enclosure.
func (x Real) point(choose func(Big) Big) Real {
	if x.exact != nil {
		return x
	}
	return choose(x.big).Real()
}

// Lower is the lower endpoint, as a point.
func (x Real) Lower() Real { return x.point(Big.Lower) }

// Upper is the upper endpoint, as a point.
func (x Real) Upper() Real { return x.point(Big.Upper) }

// Mid is a point near the middle of x.
func (x Real) Mid() Real { return x.point(Big.Mid) }

// unary tries the exact operation, which returns nil where the result is not a fraction.
func (x Real) unary(exact func(*fraction) *fraction, rounded func(Big) Big) Real {
	if x.exact != nil {
		if q := exact(x.exact); q != nil {
			return realOf(q, x.Prec())
		}
	}
	return rounded(x.enclosure()).Real()
}

func (x Real) binary(y Real, exact func(p, q *fraction) *fraction, rounded func(a, b Big) Big) Real {
	prec := max(x.Prec(), y.Prec())
	if x.exact != nil && y.exact != nil {
		if q := exact(x.exact, y.exact); q != nil {
			return realOf(q, prec)
		}
	}
	return rounded(x.Big(prec), y.Big(prec)).Real()
}

func onlyIf(condition bool, q *fraction) *fraction {
	if condition {
		return q
	}
	return nil
}

var zeroFraction, oneFraction = fractionOf(new(big.Rat)), fractionOf(big.NewRat(1, 1))

// Neg encloses −x.
func (x Real) Neg() Real { return x.unary((*fraction).neg, Big.Neg) }

// Abs encloses |x|.
func (x Real) Abs() Real {
	return x.unary(func(p *fraction) *fraction { return &fraction{new(big.Int).Abs(p.num), p.den, p.base} }, Big.Abs)
}

// Add encloses x + y.
func (x Real) Add(y Real) Real { return x.binary(y, (*fraction).add, Big.Add) }

// Sub encloses x − y.
func (x Real) Sub(y Real) Real { return x.Add(y.Neg()) }

// Mul encloses x·y.
func (x Real) Mul(y Real) Real { return x.binary(y, (*fraction).mul, Big.Mul) }

// Inv encloses 1/x.
func (x Real) Inv() Real {
	return x.unary(func(p *fraction) *fraction { return onlyIf(p.num.Sign() != 0, p.inv()) }, Big.Inv)
}

// Div encloses x/y.
func (x Real) Div(y Real) Real { return x.Mul(y.Inv()) }

// Sqrt encloses √x.
func (x Real) Sqrt() Real { return x.unary((*fraction).sqrt, Big.Sqrt) }

// Exp encloses eˣ.
func (x Real) Exp() Real {
	return x.unary(func(p *fraction) *fraction { return onlyIf(p.num.Sign() == 0, oneFraction) }, Big.Exp)
}

// Log encloses ln x.
func (x Real) Log() Real {
	return x.unary(func(p *fraction) *fraction { return onlyIf(p.num.Cmp(p.den) == 0, zeroFraction) }, Big.Log)
}

// Hull contains both x and y.
func (x Real) Hull(y Real) Real {
	return x.binary(y, func(p, q *fraction) *fraction { return onlyIf(p.cmp(q) == 0, p) }, Big.Hull)
}

// Max encloses the larger of x and y. It is one of them, and so may be exact, whenever their order is known.
func (x Real) Max(y Real) Real {
	switch x.Less(y) {
	case Yes:
		return y
	case No:
		return x
	default:
		return x.enclosure().Max(y.enclosure()).Real()
	}
}

// Min encloses the smaller of x and y.
func (x Real) Min(y Real) Real { return x.Neg().Max(y.Neg()).Neg() }

// Less answers x < y.
func (x Real) Less(y Real) Truth {
	if x.exact != nil && y.exact != nil {
		return Certainly(x.exact.cmp(y.exact) < 0)
	}
	prec := max(x.Prec(), y.Prec())
	return x.Big(prec).Less(y.Big(prec))
}

// LessEq answers x ≤ y.
func (x Real) LessEq(y Real) Truth { return y.Less(x).Not() }
