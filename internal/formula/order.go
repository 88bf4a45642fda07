package formula

import (
	"math"
	"math/big"

	"example.com/forgetful/interval"
)

// exponent is a constant, fraction + rest. The rest is an expression, so that irrational exponents cancel exactly.
type exponent struct {
	fraction *big.Rat
	rest     *Expr // nil for 0, which is usual and much quicker
}

func exponentOf(c *Expr) exponent {
	if q := c.rat(); q != nil {
		return exponent{fraction: q}
	}
	return exponent{zero, c}
}

func (a exponent) expr() *Expr {
	if a.rest == nil {
		return Const(a.fraction)
	}
	return Add(Const(a.fraction), a.rest)
}

func (a exponent) isZero() bool { return a.rest == nil && a.fraction.Sign() == 0 }

// plus is a + c·b.
func (a exponent) plus(c, b exponent) exponent {
	switch {
	case b.isZero():
		return a
	case a.rest == nil && b.rest == nil && c.rest == nil:
		return exponent{fraction: plus(a.fraction, times(c.fraction, b.fraction))}
	case b.rest == nil:
		return exponentOf(Add(a.expr(), Scale(b.fraction, c.expr())))
	}
	return exponentOf(Add(a.expr(), Distribute(c.expr(), b.expr())))
}

func (a exponent) enclose() interval.Float {
	if a.rest == nil {
		return interval.FloatOf(a.fraction)
	}
	return Value(a.expr(), interval.Float{})
}

// order is the function z^power·ℓ^logs, where ℓ = −ln z.
type order struct{ power, logs exponent }

func rationalOrder(power, logs *big.Rat) order {
	return order{exponent{fraction: power}, exponent{fraction: logs}}
}

var (
	constantOrder = rationalOrder(zero, zero)
	orderOfZ      = rationalOrder(one, zero)
	orderOfEll    = rationalOrder(zero, one)
)

// times is o·p^c.
func (o order) times(p order, c exponent) order {
	return order{o.power.plus(c, p.power), o.logs.plus(c, p.logs)}
}

// over is o/p.
func (o order) over(p order) order { return o.times(p, exponent{fraction: minusOne}) }

// growth says what an order does as z → 0.
type growth int

const (
	vanishing growth = iota - 1
	level
	diverging
	unsettled // an exponent is too close to 0 to tell
)

func (o order) growth() growth {
	if o.power.isZero() {
		return o.logs.sign()
	}
	if sign := o.power.sign(); sign != unsettled {
		return -sign
	}
	return unsettled
}

// sign is the growth of ℓᵃ.
func (a exponent) sign() growth {
	if a.rest == nil {
		return growth(a.fraction.Sign())
	}
	switch value := a.enclose(); {
	case value.Lo > 0:
		return diverging
	case value.Hi < 0:
		return vanishing
	}
	return unsettled
}

var unitRange = interval.Float{Lo: 0, Hi: 1}

// span encloses the values of the order on (0, ε], given ℓ at ε.
func (o order) span(ell interval.Float) interval.Float {
	switch o.growth() {
	case level:
		return interval.Point(1)
	case diverging:
		most := constantOrder.over(o).peak(ell).Upper()
		return interval.Float{Lo: most.Inv().Lo, Hi: math.Inf(1)}
	case vanishing:
		return unitRange.Mul(o.peak(ell))
	default:
		return interval.Undefined()
	}
}

// peak encloses the largest value on (0, ε] of a vanishing order, given ℓ at ε.
func (o order) peak(ell interval.Float) interval.Float {
	// z^p·ℓᵏ = e^(−pℓ)·ℓᵏ falls once ℓ ≥ k/p, and peaks there.
	p, k := o.power.enclose(), o.logs.enclose()
	if k.Hi > 0 {
		ell = ell.Max(k.Div(p))
	}
	return k.Mul(ell.Log()).Sub(p.Mul(ell)).Exp()
}
