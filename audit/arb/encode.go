package main

import (
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// A number is written exactly, as "NpE" or "N/DpE" for N/D·2^E, with N and D in hexadecimal. An interval is "lo,hi".
const undefined = "nan"

// showScaled writes r·2^exp.
func showScaled(r *big.Rat, exp int64) string {
	down := r.Denom().TrailingZeroBits()
	if int(down) != r.Denom().BitLen()-1 {
		return fmt.Sprintf("%x/%xp%d", r.Num(), r.Denom(), exp)
	}
	up := r.Num().TrailingZeroBits()
	return fmt.Sprintf("%xp%d", new(big.Int).Rsh(r.Num(), up), exp+int64(up)-int64(down))
}

func showBinary(f *big.Float) string {
	if f.IsInf() {
		return f.String()
	}
	shift := int(f.MinPrec()) - f.MantExp(nil)
	whole, _ := new(big.Float).SetMantExp(f, shift).Rat(nil)
	return showScaled(whole, int64(-shift))
}

func showFloat(x interval.Float) string {
	if !x.Defined() {
		return undefined
	}
	return showBinary(big.NewFloat(x.Lo)) + "," + showBinary(big.NewFloat(x.Hi))
}

// showDouble takes the three words apart, since Double.Big rounds outward and could hide a small miss.
func showDouble(x interval.Double) string {
	if !x.Defined() {
		return undefined
	}
	hi := x.Nearest()
	lo := x.Mid().Sub(x.FromFloat(hi)).Nearest()
	// Split adds 2⁻¹⁰⁰⁰ to the radius. That is rounded away unless the radius is tiny, and then it is once scaled up.
	_, radius := x.Split(0)
	if radius < 1 {
		_, radius = x.Split(-1000)
		radius = math.Ldexp(radius, -1000)
	}
	end := func(offset float64) string {
		sum := big.NewFloat(hi).SetPrec(2200) // more than the range of float64, so nothing is rounded
		return showBinary(sum.Add(sum, big.NewFloat(lo)).Add(sum, big.NewFloat(offset)))
	}
	return end(-radius) + "," + end(radius)
}

func showBig(x interval.Big) string {
	if !x.Defined() {
		return undefined
	}
	return showPoint(x.Lower()) + "," + showPoint(x.Upper())
}

// showPoint first moves a far point near 1, where Rats can take it. With spare precision that is exact.
func showPoint(x interval.Big) string {
	exp := x.Log2Above()
	if max(exp, -exp) < 2000 {
		exp = 0
	} else {
		const ample = 1 << 20 // an end can keep all the bits that it had at a higher precision
		x = shifted(x.Big(ample), -exp)
	}
	lo, hi, ok := x.Rats()
	if !ok || lo.Cmp(hi) != 0 {
		panic("an endpoint could not be read exactly")
	}
	return showScaled(lo, exp)
}

func showReal(x interval.Real) string {
	if r := x.Rat(); r != nil {
		return showExact(r, 0)
	}
	return showBig(x.Big(x.Prec()))
}

// showExact writes the interval that holds only r·2^exp.
func showExact(r *big.Rat, exp int64) string {
	end := showScaled(r, exp)
	return end + "," + end
}

// shifted encloses x·2^exp. It takes two factors, as 2^exp itself may be out of range.
func shifted(x interval.Big, exp int64) interval.Big {
	twoTo := func(k int64) interval.Big { return interval.Float{}.Big(64).Widen(1, int(k)).Upper().Big(1) }
	return x.Mul(twoTo(exp / 2)).Mul(twoTo(exp - exp/2))
}
