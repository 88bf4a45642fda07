package interval

import (
	"math"
	"math/big"
	"math/bits"
)

// wide reports whether the width of x may exceed a relative 2⁻²⁰. A function of a wide interval is taken at both
// ends; for a narrow one, a bound on the derivative saves the second evaluation.
func (x *Big) wide() bool {
	return x.width() != 0 && int64(bits.Len64(x.width()))+21 > int64(x.size)
}

// Sqrt encloses √x.
func (x Big) Sqrt() Big {
	switch lower, _ := x.signs(); {
	case !x.Defined() || lower < 0:
		return Big{}
	case x.isZero():
		return x
	case x.wide():
		return x.Lower().Sqrt().Hull(x.Upper().Sqrt())
	}
	// The radicand gets twice the digits of the result, and an even exponent.
	padding := max(2*int64(x.prec)+4-int64(x.size), 0)
	exp := (x.exp - padding) &^ 1
	w := borrow()
	a, b, square, twice := &w.a, &w.b, &w.c, &w.d
	x.bounds(a, b, exp)
	// Any s > 0 with s² ≤ a is a lower bound, and by concavity √b ≤ s + (b − s²)/(2s).
	s := w.lo.Set(nearRoot(a))
	for square.Mul(s, s).Cmp(a) > 0 {
		s.Sub(s, bigOne)
	}
	b.Sub(b, square)
	twice.Lsh(s, 1)
	rise, remainder := w.hi.QuoRem(b, twice, a)
	w.hi.Add(s, roundUp(rise, remainder))
	return w.outward(exp/2, x.Prec())
}

// nearRoot is within 2 of √n: one Newton step from the root of the upper half of n.
func nearRoot(n *big.Int) *big.Int {
	if n.BitLen() <= 100 {
		f, _ := n.Float64()
		return big.NewInt(int64(math.Sqrt(f)))
	}
	k := uint(n.BitLen()/4 - 2)
	half := nearRoot(new(big.Int).Rsh(n, 2*k))
	s := new(big.Int).Rsh(n, k)
	s.Quo(s, half)
	return s.Rsh(s.Add(s, half.Lsh(half, k)), 1)
}

// Log encloses ln x. It is undefined unless x > 0.
func (x Big) Log() Big {
	if lower, _ := x.signs(); lower <= 0 {
		return Big{}
	}
	if x.wide() {
		return x.Lower().Log().Hull(x.Upper().Log())
	}
	prec := x.Prec() + 8
	if k := x.Log2Above(); max(k, -k) > 1<<8 {
		// ln x = ln(x/2ᵏ) + k·ln 2
		logTwo := bigPoint(2, 2).logNear(prec)
		whole := logTwo.Mul(BigOf(big.NewRat(k, 1), 64))
		return x.scaled(-k).logNear(prec).Add(whole).Big(x.Prec())
	}
	offset := x.Sub(x.FromFloat(1))
	if offset.isZero() {
		return offset
	}
	// Near 1 the logarithm is about x − 1, so it needs that many more bits after the point.
	return x.logNear(prec + uint(max(-offset.Log2Above(), 0))).Big(x.Prec())
}

// logNear encloses ln x to about 2^−prec, for a narrow x with |ln x| < 2⁸.
func (x Big) logNear(prec uint) Big {
	x = x.Big(max(prec+10, 64))
	var y Big // only a guess: the bound below holds for any y
	// The correction triples the bits that are right, and a Double gives over 93.
	if prec <= 280 {
		y = x.Double().Mid().Log().Mid().Big(x.Prec()).Lower()
	} else {
		y = x.Lower().logNear(prec/3 + 4).Lower().Big(x.Prec())
	}
	// ln x = y + ln(1 + r), and ln(1 + r) is within |r|³ of r − r²/2 when |r| ≤ ½.
	r := x.Mul(y.Neg().Exp()).Sub(x.FromFloat(1))
	if r.Log2Above() >= 0 {
		return Big{}
	}
	correction := r.Sub(r.Mul(r).scaled(-1))
	size := max(r.Log2Above(), -int64(x.Prec())) // |r| < 2^size
	return y.Add(correction).Widen(1, int(3*size))
}
