package interval

import (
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
	// The radicand gets twice the words of the result, an even exponent, and a top word of 61 or 62 bits.
	words := wordsFor(max(int64(x.prec), int64(x.size)) + 2)
	shift := int64(2*words*wordBits-2) - int64(x.size)
	shift -= (x.exp - shift) & 1
	var radicandRoom, rootRoom [2*shortWords + 1]big.Word
	rest := nat(radicandRoom[:]).sized(2 * words)
	rest.fill(x.near(), shift)
	twice := nat(rootRoom[:]).twiceRoot(rest)
	rest = rest.trimmed()

	// The upper end is s² + rest + out. By concavity its root is at most s + (rest + out)/(2s).
	n, exp := twice.leading(int64(words * wordBits))
	rise := rest.above(rest.bitLen()).over(n, exp).plus(reach{x.out, shift}.over(n, exp))
	rise.exp++ // as the unit is a half
	var z Big
	z.setRounded(twice, rise, (x.exp-shift)/2-1, x.prec)
	return z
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
