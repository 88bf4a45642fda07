package interval

import (
	"math"
	"math/big"
)

// BigOf encloses r at a working precision of prec bits. It is undefined if r is nil.
func BigOf(r *big.Rat, prec uint) Big {
	if r == nil {
		return Big{}
	}
	return quotient(r.Num(), r.Denom(), prec)
}

// quotient encloses num/den, for den > 0.
func quotient(num, den *big.Int, prec uint) Big {
	if !validPrec(prec) {
		return Big{}
	}
	w := borrow()
	if den.TrailingZeroBits() == uint(den.BitLen()-1) { // short dyadics stay short, which makes products cheap
		w.hi.Set(w.lo.Set(num))
		return w.outward(int64(1-den.BitLen()), prec)
	}
	k := max(int(prec)+den.BitLen()-num.BitLen()+1, 0)
	numerator, remainder := &w.a, &w.b
	numerator.Lsh(num, uint(k))
	w.lo.DivMod(numerator, den, remainder)
	if w.hi.Set(&w.lo); remainder.Sign() != 0 {
		w.hi.Add(&w.hi, bigOne)
	}
	return w.outward(int64(-k), prec)
}

func bigPoint(f float64, prec uint) (z Big) {
	if !Point(f).Defined() || !validPrec(prec) {
		return z
	}
	m, exp := math.Frexp(f)
	z.neg = m < 0
	z.setRounded(nat{big.Word(math.Abs(m) * (1 << 53))}.trimmed(), reach{}, int64(exp-53), uint32(prec))
	return z
}

// FromRat encloses r at the precision of x.
func (x Big) FromRat(r *big.Rat) Big { return BigOf(r, max(x.Prec(), 1)) }

// FromFloat encloses f at the precision of x.
func (x Big) FromFloat(f float64) Big { return bigPoint(f, max(x.Prec(), 1)) }

// FromBig encloses b at the precision of x.
func (x Big) FromBig(b Big) Big { return b.Big(max(x.Prec(), 1)) }

// scaled is x·2ᵏ, for |k| ≤ 2⁶².
func (x Big) scaled(k int64) Big {
	if !x.Defined() {
		return x
	}
	return x.load().outward(x.exp+k, x.Prec())
}

// Float encloses x.
func (x Big) Float() Float {
	switch {
	case x.prec == 0:
		return Undefined()
	case x.inner != nil:
		return x.Lower().Float().Hull(x.Upper().Float())
	}
	// The far end is summed in full, so that an end such as 1 stays exact.
	var room [shortWords + 1]big.Word
	far := nat(room[:]).sized(len(x.near()) + 1)
	far.setPlus(x.near(), uint(x.out))
	n, exp := x.near().leading(int64(x.size))
	f := Float{
		Lo: -scaledUp(floatAbove(int64(x.back)-int64(n)), int(x.exp+exp)), // one of the two is 0
		Hi: far.above(far.trimmed().bitLen()).floatUp(x.exp),
	}
	if x.neg {
		return f.Neg()
	}
	return f
}

// Double encloses x.
func (x Big) Double() Double {
	if !x.Defined() || x.wide() {
		return x.Float().Double()
	}
	// near is cut into two floats of 53 bits each, and what is left below them joins the width.
	const floatBits = 53
	near := x.near()
	cut := int64(x.size) - 2*floatBits
	var kept [2]big.Word
	nat(kept[:]).fill(near, -cut)
	head := straddle(uint(kept[0]), uint(kept[1]), floatBits)
	tail := kept[0] % (1 << floatBits)
	width := reach{x.out, 0}
	if near.losesBits(cut) {
		width = width.plus(reach{1, cut})
	}
	part := func(n float64, exp int64) Float { return Float{-scaledUp(-n, int(exp)), scaledUp(n, int(exp))} }
	rest := part(float64(tail), x.exp+cut).Add(Float{0, width.floatUp(x.exp)})
	z := part(float64(head), x.exp+cut+floatBits).Double().Add(rest.Double())
	if x.neg {
		return z.Neg()
	}
	return z
}

// Big encloses x with prec bits.
func (x Double) Big(prec uint) Big {
	if !x.Defined() {
		return Big{}
	}
	// Near either end of the range of float64 the scaling below would leave it, and a wide ball has no digits to lose.
	size := x.mag()
	if x.wide() || size < 0x1p-800 || size > math.MaxFloat64 {
		return x.Float().Big(prec)
	}
	// In a unit 2^exp well below the 106 bits of x, the ends of hi and of lo ± rad are rounded outward to integers.
	const keptBits = 123
	_, top := math.Frexp(size)
	exp := top - keptBits
	scale := Point(twoTo(-exp))
	head := Point(x.hi).Mul(scale)
	tail := Float{addDown(x.lo, -x.rad), addUp(x.lo, x.rad)}.Mul(scale)
	w := borrow()
	w.lo.Add(setInteger(&w.a, math.Floor(head.Lo)), setInteger(&w.b, math.Floor(tail.Lo)))
	w.hi.Add(setInteger(&w.a, math.Ceil(head.Hi)), setInteger(&w.b, math.Ceil(tail.Hi)))
	return w.outward(int64(exp), prec)
}

// setInteger sets n to f, which is finite and has no fractional part.
func setInteger(n *big.Int, f float64) *big.Int {
	_, exp := math.Frexp(f)
	shift := max(exp-53, 0)
	return n.Lsh(n.SetInt64(int64(f*twoTo(-shift))), uint(shift))
}

// Split returns a point in x, and a bound on the distance from it in units of 2^scale.
func (x Big) Split(scale int) (centre Big, radius float64) {
	distance := x.out
	switch {
	case x.prec == 0:
		return x, math.NaN()
	case x.wide():
		centre, distance = x.Mid(), x.width()-x.width()/2
	default: // an end takes no arithmetic, and costs one bit
		centre = x
		centre.out = 0
	}
	return centre, reach{distance, 0}.floatUp(x.exp - int64(clampScale(scale)))
}

// Widen moves each endpoint outward by r·2^scale. It is undefined unless r ≥ 0.
func (x Big) Widen(r float64, scale int) Big {
	if !(r >= 0 && r <= math.MaxFloat64) {
		return Big{}
	}
	mantissa, exp := math.Frexp(r)
	var ball Big
	if n := uint64(mantissa * (1 << 53)); n == 0 {
		ball.prec = x.prec
	} else {
		ball.setAcrossZero(n, n, int64(clampScale(scale)+exp-53), x.prec)
	}
	return x.Add(ball)
}

// Rats returns fractions that enclose x. It fails if x is undefined, or so far from 1 that they would be huge.
func (x Big) Rats() (lo, hi *big.Rat, ok bool) {
	if !x.Defined() || max(x.exp, -x.exp) > 1<<22+int64(x.Prec()) {
		return nil, nil, false
	}
	w := borrow()
	defer workspaces.Put(w)
	exp := min(x.exp, 0)
	x.bounds(&w.lo, &w.hi, exp)
	w.a.Lsh(bigOne, uint(-exp))
	return new(big.Rat).SetFrac(&w.lo, &w.a), new(big.Rat).SetFrac(&w.hi, &w.a), true
}
