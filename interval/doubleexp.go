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

// ln 2/65536 in three parts. The first two have at most 27 bits, so that their products with an
// integer below 2²⁶ are exact. Go evaluates the constant difference exactly, from 63 digits of ln 2.
const (
	fineHead   = 0x1.62e42fcp-17
	fineMiddle = 0x1.7d1cf78p-44
	fineTail   = math.Ln2/65536 - fineHead - fineMiddle
)

// Exp encloses eˣ.
func (x Double) Exp() Double {
	size := math.Abs(x.hi)
	if !(size < 600 && x.rad < 0x1p-20) || x == (Double{}) {
		return x.Float().Exp().Double()
	}
	// The centre is n·ln2/65536 + r + rest, with |r| < 2⁻¹⁷ and |rest| ≤ u·|r|. The first difference is exact by
	// cancellation. The tail's product and the two small sums are off by under 2⁻¹⁰³·(1 + |x|) together.
	n := nearestInteger(x.hi * (65536 / math.Ln2))
	r, rest := twoSum(x.hi-n*fineHead, -n*fineMiddle)
	r, rest = twoSum(r, rest+(x.lo-n*fineTail))

	// e^(r + rest) − 1 = r + r²/2 + small, where small is below 2⁻⁵³ and is computed to within 2⁻¹⁰³. The terms
	// left out, from r⁶/720 and rest·r³/6 on, are below 2⁻¹¹⁰.
	square, squareRest := twoProduct(r, r)
	small := rest + squareRest/2 + rest*(r+square/2) + square*r*(1.0/6+r*(1.0/24+r*(1.0/120)))
	head, headRest := quickSum(r, square/2)
	one, oneRest := quickSum(1, head)
	one, oneRest = quickSum(one, oneRest+(headRest+small)) // each of these two sums is below 2⁻⁵¹, and rounds by 2⁻¹⁰⁵

	// Moving off the centre by rad changes the result by a relative e^rad − 1.
	factor := Double{one, oneRest, (0x1p-103*(3+size) + x.rad*(1+0x1p-19)) * (1 + 0x1p-16)}
	return rootOfTwo(int(n)).Mul(factor).timesTwoTo(int(n) >> 16)
}

// rootOfTwo is 2^(n/65536), without the whole part of the exponent. The lowest byte of n picks a fine power, and the next
// a coarse one.
func rootOfTwo(n int) Double { return coarsePowers[n>>8&255].Mul(finePowers[n&255]) }

// timesTwoTo is x·2ᵏ, for a k within ±1022.
func (x Double) timesTwoTo(k int) Double {
	scale := twoTo(k)
	return Double{float64(x.hi * scale), float64(x.lo * scale), x.rad*scale + tiny}
}

// Log encloses ln x.
func (x Double) Log() Double {
	if !(0x1p-850 < x.hi && x.hi < 0x1p850 && x.rad < 0x1p-22*x.hi) || x == (Double{hi: 1}) {
		return x.Float().Log().Double()
	}
	// x = 2^(n/65536)·(1 + r), where the centre of r and its radius are together below 2⁻¹⁷. The whole part of the
	// logarithm is exact but for the tail's product and one small sum, which are off by under 2⁻¹⁰⁴ times its size.
	steps, rise := logReduced(x.hi)
	n := nearestInteger(256*steps + (rise-rise*rise/2)*(65536/math.Ln2))
	whole, wholeRest := twoSum(n*fineHead, n*fineMiddle)
	whole, wholeRest = quickSum(whole, wholeRest+n*fineTail)
	r := x.timesTwoTo(-int(n) >> 16).Mul(rootOfTwo(-int(n)))
	r.hi, r.lo = quickSum(r.hi-1, r.lo) // both are exact, as r.hi − 1 is a multiple of the last place of r.lo

	// ln(1 + r) = hi − hi²/2 + small at the centre, where small is below 2⁻⁵²·⁵ and is computed to within 2⁻¹⁰³. The
	// terms left out, from hi⁷/7, lo·hi³ and lo²/2 on, are below 2⁻¹²⁰.
	square, squareRest := twoProduct(r.hi, r.hi)
	small := r.lo*(1-r.hi+square) - squareRest/2 + square*r.hi*(1.0/3+r.hi*(-1.0/4+r.hi*(1.0/5-r.hi*(1.0/6))))
	head, headRest := quickSum(r.hi, -square/2)

	// The whole part is 0 or nearly twice the series, so hi is far above the small parts. Their three sums round by
	// under 2⁻¹⁰⁵ each, and by under 2⁻¹⁰⁴ times the whole part together.
	hi, lo := quickSum(whole, head)
	hi, lo = quickSum(hi, lo+(wholeRest+(headRest+small)))

	// Moving off the centre changes the result with a slope of at most 1/(1 − 2⁻¹⁷).
	return Double{hi, lo, (0x1p-103*math.Abs(whole) + 0x1p-102 + r.rad) * (1 + 0x1p-16)}
}
