package interval

import "math"

// Exp encloses eˣ.
func (x Float) Exp() Float {
	if !x.Defined() {
		return x
	}
	return x.increasing(expBounds)
}

// Log encloses ln x. It is undefined unless x > 0.
func (x Float) Log() Float {
	if x.Lo > 0 {
		return x.increasing(logBounds)
	}
	return Undefined()
}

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

// ln2 encloses ln 2, whose nearest float lies below it.
var ln2 = Float{math.Ln2, math.Nextafter(math.Ln2, 1)}

// logParts returns v and k such that ln x = v + k·ln 2, but for 4u·|v|, for a finite x > 0.
func logParts(x float64) (v float64, k int) {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = 2*m, k-1
	}
	// ln m = 2s(1 + q), with |s| < 0.172 and q = s²/3 + s⁴/5 + … < 0.0101.
	s := (m - 1) / (m + 1)
	w := s * s
	w2 := w * w
	odd := 1.0/3 + w2*(1.0/7+w2*(1.0/11+w2*(1.0/15+w2*(1.0/19+w2*(1.0/23)))))
	even := 1.0/5 + w2*(1.0/9+w2*(1.0/13+w2*(1.0/17+w2*(1.0/21))))
	// s has relative error 2u. The tail of q is below u/1000, and its rounding below 30u·q < 0.31u. The last
	// sum adds u.
	return 2*s + 2*s*(w*odd+w2*even), k
}

func logBounds(x float64) (lo, hi float64) {
	if math.IsInf(x, 1) {
		return 709, x
	}
	v, k := logParts(x)
	err := math.Abs(v) * 0x1p-51
	sum := Float{addDown(v, -err), addUp(v, err)}.Add(Point(float64(k)).Mul(ln2))
	return sum.Lo, sum.Hi
}
