package interval

import "math"

// Log encloses ln x. It is undefined unless x > 0.
func (x Float) Log() Float {
	if !(0 < x.Lo && x.Lo <= x.Hi) {
		return Undefined()
	}
	low, lowError := logParts(min(x.Lo, math.MaxFloat64))
	if x.Hi > math.MaxFloat64 {
		return Float{low - lowError, x.Hi}
	}
	// The logarithm is concave, so it rises by at most (Hi − Lo)/Lo. The factor covers the five roundings that this meets.
	if rise := (x.Hi - x.Lo) / x.Lo; rise <= narrow*math.Abs(low) {
		return Float{low - lowError, low + (lowError + rise*(1+8*roundoff))}
	}
	high, highError := logParts(x.Hi)
	return Float{low - lowError, high + highError}
}

// ApproxLog is ln x to a few units in the last place. It is the same kernel as [Float.Log], without bounds.
func ApproxLog(x float64) float64 {
	if !(0 < x && x <= math.MaxFloat64) {
		return math.Log(x)
	}
	v, _ := logParts(x)
	return v
}

// logSlotBits is how many leading bits of a fraction pick its part of [1, 2).
const logSlotBits = 9

// nearestRoots holds, for each part of [1, 2), the j from 0 to 256 for which 2^(j/256) is nearest to its middle.
var nearestRoots = func() (nearest [1 << logSlotBits]uint16) {
	j := 0
	for slot := range nearest {
		middle := 1 + (float64(slot)+0.5)/(1<<logSlotBits)
		for j < 256 && middle > coarsePowers[j].hi*finePowers[128].hi { // half way to the next root
			j++
		}
		nearest[slot] = uint16(j)
	}
	return nearest
}()

// logReduced writes a finite x > 0 as 2^(n/256)·(1 + r), for a whole n.
func logReduced(x float64) (n, r float64) {
	// x = m·2ᵏ, with m in [1, 2).
	const fractionBits, bias, subnormalBits = 52, 1023, 64
	k := -bias
	if x < 0x1p-1022 {
		x, k = x*(1<<subnormalBits), k-subnormalBits
	}
	bits := math.Float64bits(x)
	fraction := bits % (1 << fractionBits)
	k += int(bits >> fractionBits)
	m := math.Float64frombits(bias<<fractionBits | fraction)

	// m = 2^(j/256)·(1 + r), where |r| < 2⁻⁸·⁷ as half a part and half a step between roots come to less.
	// The inverse root is exact if j is 0 or 256, and so then is r. Otherwise r is off by u·|r| twice and 2⁻¹⁰³.
	j := int(nearestRoots[fraction>>(fractionBits-logSlotBits)])
	inverse := &coarsePowers[-j&255] // 2^(−j/256), or twice that
	if j != 0 {
		m /= 2
	}
	return float64(256*k + j), math.FMA(m, inverse.hi, -1) + m*inverse.lo
}

// logParts returns v near ln x, for a finite x > 0. The bound on its error also covers rounding v ± bound.
func logParts(x float64) (v, bound float64) {
	n, r := logReduced(x)
	// The series of ln(1 + r) − r is below |r|/800. What it leaves out, from r⁷/7 on, is below u·|r|/4.
	r2 := r * r
	rest := r2 * ((-1.0/2 + r*(1.0/3)) + r2*((-1.0/4+r*(1.0/5))+r2*(-1.0/6)))
	v = n*(ln2Head/256) + (r + (rest + n*(ln2Tail/256)))
	// In units of u·|r|, the errors are 2 in r, 1 in the sum with it, and under ½ in the series. In units of u·|v|, they
	// are 1 in the last sum, 1 in the caller's, and far less in the tail of ln 2 and the 2⁻¹⁰³, as |v| > 2⁻¹¹ unless n is 0.
	return v, (3.5*math.Abs(r) + 2.125*math.Abs(v)) * roundoff
}
