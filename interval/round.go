package interval

import "math"

// Go has no rounding modes. Each function here rounds to nearest, finds the sign of the error exactly, and
// moves one float if it fell on the wrong side. So an exact result stays exact.

// twoSum returns s = fl(a+b) and e with s+e = a+b exactly (Knuth). On overflow e is NaN.
func twoSum(a, b float64) (s, e float64) {
	s = a + b
	v := s - a
	return s, (a - (s - v)) + (b - v)
}

// twoProduct returns p = fl(ab) and e with p+e = ab, exactly if p is moderate.
func twoProduct(a, b float64) (p, e float64) {
	p = float64(a * b) // the conversion forbids fusing with a later sum
	return p, math.FMA(a, b, -p)
}

// above returns r if the error is known not to be positive, and otherwise the next float above r.
func above(r, err float64) float64 {
	bits := int64(math.Float64bits(r))
	step := bits>>63 | 1
	if err <= 0 {
		step = 0
	}
	return math.Float64frombits(uint64(bits + step))
}

// below is the mirror image of above.
func below(r, err float64) float64 {
	bits := int64(math.Float64bits(r))
	step := bits>>63 | 1
	if err >= 0 {
		step = 0
	}
	return math.Float64frombits(uint64(bits - step))
}

// aboveExtreme bounds from above a result of known sign whose nearest float r is near an end of the range.
func aboveExtreme(r float64, negative bool) float64 {
	r = math.Nextafter(r, math.Inf(1))
	if negative {
		return min(r, 0)
	}
	return r
}

// moderate reports whether 2⁻⁹⁰⁰ ≤ |r| < ∞, where the error of a product, quotient or root cannot underflow.
// Floats are ordered as their bits are, once the sign is shifted out.
func moderate(r float64) bool {
	const least, infinity = (1023 - 900) << 53, 2047 << 53
	return math.Float64bits(r)<<1-least < infinity-least
}

func addUp(a, b float64) float64 { return Float{a, a}.Add(Float{b, b}).Hi }

func mulUp(a, b float64) float64 {
	p, e := twoProduct(a, b)
	switch {
	case moderate(p):
		return above(p, e)
	case math.IsNaN(a) || math.IsNaN(b):
		return p
	case a == 0 || b == 0: // an infinite endpoint stands for finite numbers, so 0·∞ is 0
		return 0
	}
	return aboveExtreme(p, (a < 0) != (b < 0))
}

// divUp needs b > 0, and a and b not both infinite.
func divUp(a, b float64) float64 {
	q := a / b
	switch {
	case moderate(q) && moderate(a):
		return above(q, math.FMA(-q, b, a))
	case a == 0:
		return 0
	}
	return aboveExtreme(q, a < 0)
}

func addDown(a, b float64) float64 { return -addUp(-a, -b) }
func mulDown(a, b float64) float64 { return -mulUp(-a, b) }
func divDown(a, b float64) float64 { return -divUp(-a, b) }

// sqrtBounds needs a ≥ 0.
func sqrtBounds(a float64) (lo, hi float64) {
	s := math.Sqrt(a)
	switch {
	case moderate(a):
		err := math.FMA(-s, s, a)
		return below(s, err), above(s, err)
	case a == 0:
		return 0, 0
	}
	return math.Nextafter(s, 0), aboveExtreme(s, false)
}

// twoTo is 2ᵏ, and is only for a k that is known to lie within ±1022.
func twoTo(k int) float64 { return math.Float64frombits(uint64(k+1023) << 52) }

// scaledUp bounds f·2ᵏ from above, for any k.
func scaledUp(f float64, k int) float64 {
	if -1000 < k && k < 1000 {
		if p := f * twoTo(k); moderate(p) { // and so exact
			return p
		}
		return mulUp(f, twoTo(k))
	}
	// Beyond ±3000 every product has left the range of float64, on the same side as the true one.
	k = max(-3000, min(k, 3000))
	return mulUp(mulUp(mulUp(f, twoTo(k/3)), twoTo(k/3)), twoTo(k-k/3*2))
}
