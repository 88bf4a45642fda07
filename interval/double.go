package interval

import (
	"math"
	"math/big"
)

// Double is the ball of radius rad around the unevaluated sum hi + lo. It is undefined unless all three are
// finite, so overflow is undefined too. Always |lo| ≤ u·|hi|, but for underflow. The zero value is 0.
type Double struct{ hi, lo, rad float64 }

const (
	roundoff = 0x1p-53 // u: rounding moves a result r by at most u·|r|, or by 2⁻¹⁰⁷⁵ if it underflows
	// A radius is a sum of products of non-negative floats, reached in under 16 roundings. The factor slack
	// makes up for those, and tiny for every underflow.
	slack = 1 + 0x1p-48
	tiny  = 0x1p-1000
)

// FromRat encloses r. The receiver only names the kind.
func (Double) FromRat(r *big.Rat) Double { return BigOf(r, 128).Double() }

// FromFloat holds only f. The receiver only names the kind.
func (Double) FromFloat(f float64) Double { return Double{hi: f} }

// FromBig encloses b. The receiver only names the kind.
func (Double) FromBig(b Big) Double { return b.Double() }

// Double encloses x. It is undefined if x is unbounded.
func (x Float) Double() Double {
	switch {
	case x.Lo == x.Hi:
		return Double{hi: x.Lo}
	case x.Lo >= 0 && x.Hi > max(2*x.Lo, tiny):
		// A wide ball has its lower end exactly at Lo, or rounding could take it past 0. What has underflowed
		// keeps its centre at 0.
		rad := mulUp(x.Width(), 0.5)
		hi, lo := twoSum(x.Lo, rad)
		return Double{hi, lo, rad}
	case x.Hi <= 0 && x.Lo < min(2*x.Hi, -tiny):
		return x.Neg().Double().Neg()
	}
	mid := x.Center()
	return Double{hi: mid, rad: x.Sub(Point(mid)).Mag()}
}

// Prec is the working precision in bits.
func (Double) Prec() uint { return 104 }

// Defined reports whether x is known to exist.
func (x Double) Defined() bool {
	return math.Abs(x.hi) <= math.MaxFloat64 && math.Abs(x.lo) <= math.MaxFloat64 && x.rad <= math.MaxFloat64
}

// mag is the largest absolute value in x, but for two roundings.
func (x Double) mag() float64 { return math.Abs(x.hi) + math.Abs(x.lo) + x.rad }

// wide reports whether x reaches at least half way from its centre to 0. Its ends then matter more than its digits,
// and are best handled as a Float.
func (x Double) wide() bool { return 2*x.rad > math.Abs(x.hi) }

// Nearest is the float64 nearest to the centre of x.
func (x Double) Nearest() float64 { return x.hi }

// Float encloses x.
func (x Double) Float() Float {
	// Of 4u·|hi|, one part holds lo and one the rounding of each end.
	reach := (math.Abs(x.hi)*(4*roundoff)+x.rad)*slack + tiny
	switch {
	case !(reach+math.Abs(x.lo) <= math.MaxFloat64):
		return Undefined()
	case x.rad == 0 && x.lo == 0:
		return Float{x.hi, x.hi}
	case 2*reach > math.Abs(x.hi): // an end may be near 0, where hi and rad cancel exactly
		return Point(x.hi).Add(Float{-x.rad, x.rad}).Add(Point(x.lo))
	}
	return Float{x.hi - reach, x.hi + reach}
}

// Mid is the centre of x, as a point.
func (x Double) Mid() Double { return Double{x.hi, x.lo, 0 * x.rad} } // 0·∞ keeps it undefined

// Lower is a point at or below all of x.
func (x Double) Lower() Double { return x.Neg().Upper().Neg() }

// Upper is a point at or above all of x.
func (x Double) Upper() Double {
	if x.wide() {
		return x.Float().Upper().Double()
	}
	hi, lo := twoSum(x.hi, addUp(x.lo, x.rad))
	return Double{hi, lo, 0}
}

// Split returns the centre of x, and a bound on the distance from it in units of 2^scale.
func (x Double) Split(scale int) (Double, float64) {
	return x.Mid(), scaledUp(x.rad, -clampScale(scale))
}

// Widen adds r·2^scale to the radius. It is undefined unless r ≥ 0.
func (x Double) Widen(r float64, scale int) Double {
	if !(r >= 0) {
		return Undefined().Double()
	}
	return Double{x.hi, x.lo, addUp(x.rad, scaledUp(r, scale))}
}

// Neg encloses −x.
func (x Double) Neg() Double { return Double{-x.hi, -x.lo, x.rad} }

// Abs encloses |x|.
func (x Double) Abs() Double {
	switch {
	case x.wide():
		return x.Float().Abs().Double()
	case x.hi < 0:
		return x.Neg()
	}
	return x
}

// Add encloses x + y.
func (x Double) Add(y Double) Double {
	s, e := twoSum(x.hi, y.hi)
	low := x.lo + y.lo
	rest := e + low
	// If rest is the larger, the high parts have cancelled exactly. Then s is a multiple of the last place of the
	// smaller one. As rest is at most a few such places, s is a multiple of its last place too, which is all that quickSum needs.
	hi, lo := quickSum(s, rest)
	// Only low and rest were rounded. Their errors are floats, so underflow in u·|low| cannot fall below them.
	return Double{hi, lo, (x.rad + y.rad + roundoff*math.Abs(low) + roundoff*math.Abs(rest)) * slack}
}

// Sub encloses x − y.
func (x Double) Sub(y Double) Double { return x.Add(y.Neg()) }

// Mul encloses x·y.
func (x Double) Mul(y Double) Double {
	p, e := twoProduct(x.hi, y.hi)
	switch {
	case x.rad == 0 && y.rad == 0 && x.lo == 0 && y.lo == 0 && moderate(p): // two plain floats
		return Double{p, e, 0}
	case p == 0 && (x == Double{} && y.Defined() || y == Double{} && x.Defined()): // an exact zero
		return Double{p, e, 0}
	}
	hi, lo := quickSum(p, e+(x.hi*y.lo+x.lo*y.hi))
	// In units of u²·|p|: the two small products round by 1 each, their sum by 2, the next sum by 3, and
	// x.lo·y.lo, which is left out, is at most 1. The slack also covers the low parts in the spread.
	a, b := math.Abs(x.hi), math.Abs(y.hi)
	return Double{hi, lo, (a*b*(8*roundoff*roundoff)+x.rad*(b+y.rad)+y.rad*a)*slack + tiny}
}

// quickSum is twoSum for |a| ≥ |b| (Dekker), or more generally for an a that is a multiple of the last place of b.
func quickSum(a, b float64) (s, e float64) {
	s = a + b
	return s, b - (s - a)
}

// Inv encloses 1/x.
func (x Double) Inv() Double {
	q := 1 / x.hi
	size := math.Abs(q)
	spread := x.rad * size
	if !(spread < 0x1p-20 && size > 0x1p-500 && size < 0x1p500) {
		return x.Float().Inv().Double()
	}
	residual := math.FMA(-q, x.hi, 1) // exact, and at most u
	if residual == 0 && x.lo == 0 && x.rad == 0 {
		return Double{hi: q}
	}
	// With r = 1 − q·centre and |r| ≤ 2u, 1/centre = q + qr + qr²/(1 − r). In units of u²·|q|, the last term is
	// about 4, and computing qr rounds by 5. Moving off the centre by rad changes 1/x by at most
	// |q|·spread/(1 − spread), with the slack making up for q ≠ 1/centre.
	hi, lo := quickSum(q, float64(q*(residual-q*x.lo)))
	return Double{hi, lo, size*(10*roundoff*roundoff+spread*(1+0x1p-19))*slack + tiny}
}

// Div encloses x/y.
func (x Double) Div(y Double) Double { return x.Mul(y.Inv()) }

// Sqrt encloses √x.
func (x Double) Sqrt() Double {
	if !(moderate(x.hi) && x.rad < 0x1p-20*x.hi) {
		return x.Float().Sqrt().Double()
	}
	s := math.Sqrt(x.hi)
	residual := math.FMA(-s, s, x.hi) // exact, and at most about 2u·s²
	if residual == 0 && x.lo == 0 && x.rad == 0 {
		return Double{hi: s}
	}
	// The centre is s² + 2sd, with |d| at most about 1.5u·s, and its root is about d²/(2s) below s + d. In units of u²·s,
	// that is 1.125, and the two roundings in d are 1.5 each. Moving off the centre by rad changes the root by at most
	// rad/(2√(centre − rad)).
	hi, lo := quickSum(s, (residual+x.lo)/(2*s))
	return Double{hi, lo, (5*roundoff*roundoff*s+x.rad/(2*s)*(1+0x1p-20))*slack + tiny}
}

// Hull contains both x and y.
func (x Double) Hull(y Double) Double {
	mid := x.Add(y).Mul(Double{hi: 0.5}).Mid()
	hull := Double{mid.hi, mid.lo, max(x.Sub(mid).mag(), y.Sub(mid).mag()) * slack}
	if hull.wide() || !hull.Defined() {
		return x.Float().Hull(y.Float()).Double()
	}
	return hull
}

// Max encloses the larger of x and y.
func (x Double) Max(y Double) Double {
	switch x.Less(y) {
	case Yes:
		return y
	case No:
		return x
	default:
		if x.wide() || y.wide() {
			return x.Float().Max(y.Float()).Double()
		}
		return x.Hull(y)
	}
}

// Min encloses the smaller of x and y.
func (x Double) Min(y Double) Double { return x.Neg().Max(y.Neg()).Neg() }

// Less answers x < y.
func (x Double) Less(y Double) Truth {
	// The high parts decide if they differ by well over everything else.
	if d := y.hi - x.hi; moderate(d) && math.Abs(d) > 2*(math.Abs(x.lo)+math.Abs(y.lo)+x.rad+y.rad) {
		return Certainly(d > 0)
	}
	if x.wide() || y.wide() {
		return x.Float().Less(y.Float())
	}
	return x.Sub(y).Float().Less(Float{})
}

// LessEq answers x ≤ y.
func (x Double) LessEq(y Double) Truth { return y.Less(x).Not() }
