package interval

import "math"

// coarsePowers[j] encloses 2^(j/256), and finePowers[j] encloses 2^(j/65536).
var coarsePowers, finePowers = rootsOfTwo(8), rootsOfTwo(16)

// rootsOfTwo tabulates 2^(j/2ⁿ) from square roots and products alone.
func rootsOfTwo(n int) (table [256]Double) {
	root, power := bigPoint(2, 128), bigPoint(1, 128)
	for range n {
		root = root.Sqrt()
	}
	for j := range table {
		table[j] = power.Double()
		power = power.Mul(root)
	}
	return table
}

// fineStep encloses ln 2/65536. Go evaluates the constant differences exactly, from 63 digits of ln 2.
var fineStep = Double{0x1.62e42fefa39efp-17, (math.Ln2 - 0x1.62e42fefa39efp-1) / 65536, 0x1p-124}

// Exp encloses eˣ.
func (x Double) Exp() Double {
	if m := x.mag(); m == 0 || !(m < 600 && x.rad < 0x1p-20) {
		return x.Float().Exp().Double()
	}
	n := nearestInteger(x.hi * (65536 / math.Ln2))
	r := x.Sub(Double{hi: n}.Mul(fineStep))
	// |r| < 2⁻¹⁷, so the terms from r³ on fit in one float. Taking them at t = r.hi and rounding them moves
	// them by under |t|³·2⁻⁵², the terms from r⁷ on are below |t|³·2⁻⁸⁰, and the rest of r moves them by under
	// m²·(|r.lo| + r.rad).
	t, m := r.hi, r.mag()
	cube := t * t * t
	tail := Double{hi: cube * (1.0/6 + t*(1.0/24+t*(1.0/120+t*(1.0/720))))}.
		plusMinus(math.Abs(cube)*0x1p-51 + m*m*(math.Abs(r.lo)+r.rad))
	expm1 := r.Add(r.Mul(r).scaled(0.5).Add(tail))
	k := int(n)
	power := coarsePowers[k>>8&255].Mul(finePowers[k&255])
	return power.Add(power.Mul(expm1)).scaled(twoTo(k >> 16))
}

// scaled multiplies by a power of two, which is exact but for underflow.
func (x Double) scaled(p float64) Double {
	return Double{float64(x.hi * p), float64(x.lo * p), x.rad*p + tiny}
}

// Log encloses ln x.
func (x Double) Log() Double {
	rough := x.Float().Log()
	if !(rough.Mag() < 590 && rough.Width() < 0x1p-20) || rough.Mag() == 0 {
		return rough.Double()
	}
	y := Double{hi: rough.Lo}
	e := y.Exp()
	// ln x = y + 2·atanh(s) for any y, and 2·atanh(s) is within |s|³ of 2s when |s| ≤ ½. Here |s| < 2⁻¹⁹.
	s := x.Sub(e).Div(x.Add(e))
	m := s.mag()
	return y.Add(s.Add(s)).plusMinus(m * m * m)
}
