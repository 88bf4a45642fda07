package main

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

func pick[T any](a *audit, choices ...T) T { return choices[a.IntN(len(choices))] }

func (a *audit) oneIn(n int) bool { return a.IntN(n) == 0 }

// within is an integer from −n to n.
func (a *audit) within(n int) int { return a.IntN(2*n+1) - n }

// logUniform is spread evenly over the orders of magnitude from lo to hi.
func (a *audit) logUniform(lo, hi float64) float64 { return lo * math.Pow(hi/lo, a.Float64()) }

func (a *audit) precision() uint {
	if a.oneIn(40) {
		return uint(a.logUniform(300, 6000))
	}
	return pick(a, 2+a.UintN(8), 2+a.UintN(70), 2+a.UintN(300), 2+a.UintN(300), pick[uint](a, 52, 53, 62, 64, 116, 128))
}

// integer has about that many bits, often in long runs, which is where carries and ties happen.
func (a *audit) integer(bits uint) *big.Int {
	n := new(big.Int).Lsh(big.NewInt(1), bits)
	if a.oneIn(3) {
		n.Add(n, new(big.Int).Lsh(big.NewInt(int64(a.within(1))), pick(a, 0, a.UintN(bits))))
	} else {
		for n.SetInt64(1); uint(n.BitLen()) <= bits; {
			n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(a.Uint64()))
		}
		n.Rsh(n, uint(n.BitLen())-bits)
	}
	if a.oneIn(2) {
		n.Neg(n)
	}
	return n
}

func (a *audit) fraction() *big.Rat {
	if a.oneIn(2) {
		return big.NewRat(int64(a.within(12)), 1+a.Int64N(12))
	}
	r := new(big.Rat).SetFrac(a.integer(a.precision()), a.integer(a.precision()))
	if a.oneIn(5) {
		r.Mul(r, r) // so that some square roots are exact
	}
	return r
}

// edges are where the kernels change their method, and where float64 ends.
var edges = []float64{
	0, 0, 0.5, 1, 1, 1.5, 2, 4, math.Sqrt2 / 2, math.Ln2, math.Ln2 / 512, math.Ln2 / 131072, 0x1p-20,
	590, 600, 700, 708.3964185322641, 709.782712893384, 745.1332191019411, 750,
	0x1p-1074, 0x1p-1022, 0x1p-1000, 0x1p-900, 0x1p-800, 0x1p-537, 0x1p-500, 0x1p-450, 0x1p500, 0x1p512, 0x1p1023, math.MaxFloat64,
}

// float is finite.
func (a *audit) float() float64 {
	f := pick(a, edges...)
	if a.oneIn(4) {
		for range a.IntN(3) {
			f = math.Nextafter(f, pick(a, 0, math.MaxFloat64))
		}
	} else {
		exp := pick(a, a.within(3), a.within(10), a.within(10), a.within(60), a.within(1023), -1020-a.IntN(55))
		f = math.Ldexp(pick(a, 1+a.Float64(), 1+a.Float64(), 1+float64(a.IntN(16))/16), exp)
	}
	return min(f, math.MaxFloat64) * pick(a, 1.0, -1.0)
}

// below is a random float between 2^−bits and 2 times the size of f.
func (a *audit) below(f float64, bits int) float64 {
	return math.Ldexp(math.Abs(f)*(1+a.Float64()), -a.IntN(bits))
}

func (a *audit) floatInterval() interval.Float {
	f := a.float()
	g := pick(a, f, f, f, f+a.below(f, 55), f+a.below(f, 55), a.float())
	if a.oneIn(30) {
		g = math.Inf(a.within(1))
	}
	if a.oneIn(300) {
		return pick(a, interval.Undefined(), interval.Float{Lo: math.Inf(-1), Hi: math.Inf(1)})
	}
	return interval.Float{Lo: min(f, g), Hi: max(f, g)}
}

func (a *audit) double() interval.Double {
	if a.oneIn(6) {
		return a.floatInterval().Double()
	}
	hi := a.float()
	// The errors of Mul and Inv are largest when the low word is nearly half a unit of the high one.
	half := math.Abs(hi-math.Nextafter(hi, 0)) / 2
	lo := pick(a, 0, half, half*(1-a.below(0x1p-4, 40)), half*a.Float64(), a.below(half, 200)) * pick(a, 1.0, -1.0)
	x := interval.Point(hi).Double().Add(interval.Point(lo).Double()).Mid()
	return x.Widen(pick(a, 0, 0, a.below(hi, 130)), 0)
}

// exponent reaches the limits of big.Float, of exp's argument, and of Big.
func (a *audit) exponent() int64 {
	if a.oneIn(5) {
		far := pick[int64](a, 1<<12, 1<<22, 1<<30, 1<<31, 1<<59, 1<<60, 1<<61, a.Int64N(1<<61))
		return far*pick[int64](a, 1, -1) + int64(a.within(pick(a, 3, 200)))
	}
	return int64(a.within(pick(a, 1, 3, 10, 10, 64, 64, 300, 1100)))
}

// bigNear is about 2^exp in size.
func (a *audit) bigNear(exp int64, prec uint) interval.Big {
	bits := pick(a, prec, prec, 1+a.UintN(prec))
	x := interval.BigOf(new(big.Rat).SetInt(a.integer(bits)), prec)
	if a.oneIn(2) {
		x = x.Widen(1+a.Float64(), int(bits)+1-a.IntN(pick(a, 4, 40, int(prec)+4)))
	}
	return shifted(x, exp-int64(bits))
}

func (a *audit) bigInterval() interval.Big {
	prec := a.precision()
	switch a.IntN(12) {
	case 0:
		return a.floatInterval().Big(prec)
	case 1:
		return a.bigNear(a.exponent(), prec).Hull(pick(a, interval.Float{}.Big(prec), a.bigNear(a.exponent(), prec)))
	}
	return a.bigNear(a.exponent(), prec)
}

func (a *audit) real() interval.Real {
	if a.oneIn(3) {
		return a.bigInterval().Real()
	}
	return interval.Exact(a.fraction(), a.precision())
}
