package theorem

import (
	"errors"
	"math"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The search for the constants of the sharper theorem. It works in floats and is not trusted: the hypotheses are read
// from the theorem and evaluated afresh at what it finds.

// swing is how far y's argument goes out and comes back, with the guess at the bottom of x's well, and the gap.
type swing struct {
	v, q, p, gap *big.Rat
	prec         uint // that G needed
}

const (
	// swingDigits is how many digits each constant keeps. The hypotheses get that much room, which float64 can resolve.
	swingDigits = 6
	swingRoom   = 1e-6
	// deepestWell keeps V² within float64. Any shallower guess at the well is valid too.
	deepestWell = 1e100
)

var (
	errDoesNotStay = errors.New("the deepest V that the hypothesis depth allows is too shallow for the hypothesis stays")
	errNoRebound   = errors.New("no Q < 0 meets the hypothesis rebound")
	errOutOfRange  = errors.New("the search for V and Q would take too many digits")
)

// findSwing takes the largest V, and then the least Q. k and z are the corner's K and Z.
func findSwing(reg *theory.Regularizer, lipschitz *big.Rat, k, z float64) (swing, error) {
	l, ok := enoughBits(reg, lipschitz)
	if !ok {
		return swing{}, errOutOfRange
	}
	enclose := potential(reg, l)
	at := func(s float64) (g, f float64) {
		gs, fs := enclose(l.FromFloat(s))
		return gs.Float().Center(), fs.Float().Center()
	}

	p, well := bottom(reg, l, z)
	deepest := farthest(func(v float64) bool {
		g, _ := at(v)
		return g+k*v*(1+4*z*v)+z <= well
	})
	v, _ := deepest.Float64()
	top, low := at(v)
	switch {
	case math.IsNaN(p + well + top):
		return swing{}, errOutOfRange
	case low+k*k+2*z > 0.5:
		return swing{}, errDoesNotStay
	}

	back := farthest(func(back float64) bool {
		g, _ := at(-back)
		return g+(z/2+2*k*z)*(v+back)+3*k*z <= top
	})
	q := new(big.Rat).Neg(back)
	_, high := at(float(q).Hi)
	if back.Sign() == 0 || !(high > 0.5) {
		return swing{}, errNoRebound
	}
	return swing{v: deepest, q: q, p: new(big.Rat).SetFloat64(p), gap: shortOf(high - 0.5), prec: l.Prec()}, nil
}

// enoughBits is L, at a precision that leaves G about the digits of a float64 where R is a difference of large terms.
func enoughBits(reg *theory.Regularizer, lipschitz *big.Rat) (l interval.Big, ok bool) {
	const keptBits = 45
	for _, prec := range []uint{64, 256, 1024} {
		l = interval.BigOf(lipschitz, prec)
		if g, _ := potential(reg, l)(l.FromFloat(1)); g.Narrow(keptBits, false) {
			return l, true
		}
	}
	return l, false
}

// bottom finds P, where f(P) = 1 − z, and −Φx(P).
func bottom(reg *theory.Regularizer, l interval.Big, z float64) (p, depth float64) {
	const shallowest = 0.25
	for level := z; level < shallowest; level = math.Sqrt(level) {
		x := theory.Strategy[interval.Big]{X: l.FromFloat(1).Sub(l.FromFloat(level)), Z: l.FromFloat(level)}
		rise := theory.Value(reg, x).Sub(theory.Value(reg, theory.StrategyOf(l.FromFloat(0.5))))
		p = l.Mul(theory.Threshold(reg, x)).Float().Center()
		depth = l.Mul(rise).Float().Center() - p*(level-z)
		if -p < deepestWell*deepestWell && depth < deepestWell {
			return p, depth
		}
	}
	return math.NaN(), math.NaN()
}

// farthest finds the end of the range from 0 on which a condition holds, and stops short of it. It is 0 if the range
// is shorter than swingRoom.
func farthest(holds func(float64) bool) *big.Rat {
	lo, hi := swingRoom, 1.0
	if !holds(lo) {
		return new(big.Rat)
	}
	for hi < deepestWell && holds(hi) {
		lo, hi = hi, 2*hi*hi
	}
	for hi > lo*(1+swingRoom) {
		if middle := math.Sqrt(lo) * math.Sqrt(hi); holds(middle) {
			lo = middle
		} else {
			hi = middle
		}
	}
	return shortOf(lo)
}

// shortOf is a short decimal below x > 0, with room to spare.
func shortOf(x float64) *big.Rat {
	return interval.Round(new(big.Rat).SetFloat64(x*(1-swingRoom)), swingDigits, interval.Down)
}
