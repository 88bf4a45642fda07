package interval

import "math"

// Exp encloses eˣ.
func (x Float) Exp() Float {
	if !x.Defined() {
		return x
	}
	if w, size := x.Hi-x.Lo, math.Abs(x.Lo); 0 < w && w <= narrow*size && size < 700 {
		// As w < 2⁻²⁰, eʷ ≤ 1 + w(1 + 2⁻²⁰), with room for the small roundings. Of the 1.5u, one is for that of the last
		// sum, and the rest for an underflow in the product.
		lo, hi := expBounds(x.Lo)
		return Float{lo, hi + hi*(w*(1+0x1p-20)+1.5*roundoff)}
	}
	return x.increasing(expBounds)
}

// narrow is the relative width up to which a bound on the slope takes the place of a second evaluation.
const narrow = 0x1p-30

// ln 2 = ln2Head + ln2Tail. The head has 32 bits, so its product with an integer below 2²¹ is exact.
const (
	ln2Head = 0x1.62e42feep-1
	ln2Tail = math.Ln2 - ln2Head
)

// expParts returns t, p and k such that (t + t·p)·2ᵏ, as rounded, is within a relative 2.1u of eˣ, for |x| ≤ 750.
func expParts(x float64) (t, p float64, k int) {
	// x = n·ln2/256 + r, where |r| < 2⁻⁹ is computed to within 2⁻⁶⁰.
	n := nearestInteger(x * (256 / math.Ln2))
	r := (x - n*(ln2Head/256)) - n*(ln2Tail/256)
	// p is within 2⁻⁵⁹ of eʳ − 1: the series' tail is below |r|⁶/700 < 2⁻⁶³, and the rest is rounding.
	r2 := r * r
	p = (r + r2*(0.5+r*(1.0/6))) + (r2*r2)*(1.0/24+r*(1.0/120))
	// The table entry and the last sum each add a relative u, and all else less than u/10.
	return coarsePowers[int(n)&255].hi, p, int(n) >> 8
}

// nearestInteger needs |f| < 2⁵¹: the sum has no bits left for a fraction.
func nearestInteger(f float64) float64 { return float64(f+0x1.8p52) - 0x1.8p52 }

// ApproxExp is eˣ to about two units in the last place. It is the same kernel as [Float.Exp], without bounds.
func ApproxExp(x float64) float64 {
	if -700 < x && x < 700 {
		t, p, k := expParts(x)
		t *= twoTo(k)
		return t + t*p
	}
	if x < -750 {
		return 0
	}
	return Point(min(x, 750)).Exp().Center()
}

func expBounds(x float64) (lo, hi float64) {
	switch {
	case x == 0:
		return 1, 1
	case x < -750:
		return 0, math.SmallestNonzeroFloat64
	case x > 750:
		return math.MaxFloat64, math.Inf(1)
	}
	t, p, k := expParts(x)
	v := t + t*p
	// Moving by 4u, less u for the product's own rounding, covers the 2.1u.
	lo, hi = v*(1-0x1p-51), v*(1+0x1p-51)
	if math.Abs(x) < 700 {
		return lo * twoTo(k), hi * twoTo(k)
	}
	return -scaledUp(-lo, k), scaledUp(hi, k)
}
