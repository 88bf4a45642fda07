package formula

import (
	"math"
	"math/big"
	"slices"

	"example.com/forgetful/interval"
)

// Form describes an expression on all of (0, ε], where plain intervals would meet 0·∞. At each z there, the value
// is z^p·(−ln z)ᵏ times a number in factor, and it lies in Range. Either may be undefined.
type Form struct {
	order
	factor, Range interval.Float
}

func formWithin(values interval.Float) Form { return Form{constantOrder, values, values} }

// Vanishes reports whether the expression certainly tends to 0.
func (f Form) Vanishes() bool { return f.growth() == vanishing && f.factor.Bounded() }

// Diverges reports whether the expression certainly tends to +∞ or to −∞.
func (f Form) Diverges() bool { return f.growth() == diverging && f.factor.Abs().Lo > 0 }

// Below is at or above the size of the expression on (0, top], for a top ≤ ε that float64 need not hold. It is
// undefined unless the order is a power of z that does not diverge.
func (f Form) Below(top interval.Real) interval.Real {
	if g := f.growth(); !f.logs.isZero() || g != vanishing && g != level {
		return interval.Real{}
	}
	return Value(raise(Z, f.power.expr()), top).Mul(top.FromFloat(f.factor.Mag())).Upper()
}

const (
	// maxEpsilon keeps ℓ above e, where (ln ℓ)/ℓ decreases.
	maxEpsilon = 1.0 / 16
	// Tiny is where limits are read off: far enough in that the leading term has taken over.
	Tiny = 0x1p-900
)

// Near describes e on (0, ε], for 0 < ε ≤ 1/16. The guards of its subexpressions must hold.
func (e *Expr) Near(epsilon float64) Form { return forms(epsilon)(e) }

// Leading describes e very close to 0.
func (e *Expr) Leading() Form { return e.Near(Tiny) }

// boundary works out forms for one ε.
type boundary struct {
	epsilon, ell interval.Float // ε, and ℓ at ε
	limit        func(*Expr) *Expr
	depth, spent int // of integrate, which differentiates, and so is limited in both
}

// maxIntegrated is the total size of the derivatives that one form may use.
const maxIntegrated = 2000

func forms(epsilon float64) func(*Expr) Form {
	b := &boundary{epsilon: interval.Point(epsilon), ell: interval.Point(epsilon).Log().Neg()}
	b.limit = limits(memoize(b.form))
	return memoize(func(e *Expr, of func(*Expr) Form) Form { return b.integrate(e, b.form(e, of), of) })
}

// both intersects two enclosures of one value, either of which may be undefined.
func both(x, y interval.Float) interval.Float {
	switch {
	case !x.Defined():
		return y
	case !y.Defined():
		return x
	}
	return x.Clamp(y)
}

func (b *boundary) form(e *Expr, of func(*Expr) Form) Form {
	f := formWithin(interval.Undefined())
	switch e.op {
	case variable:
		f = Form{orderOfZ, interval.Point(1), unitRange.Mul(b.epsilon)}
	case pi:
		f = formWithin(Value(e, f.Range))
	case sum:
		f = b.sum(e, of)
	case product:
		f = formWithin(interval.Point(1))
		for _, p := range e.parts {
			f = f.timesPower(of(p.e), exponent{fraction: p.q}, interval.Power(f.Range, p.q))
		}
	case realPower:
		c := exponentOf(e.exponent)
		f = formWithin(interval.Point(1)).timesPower(of(e.argument()), c, powerFor(c.enclose()))
	case logarithm:
		f = b.log(of(e.argument()))
	case exponential:
		f = b.exp(of(e.argument()))
	case arsinh:
		f = b.asinh(e.argument(), of)
	case expTail, logTail:
		f = formWithin(tailFor(e.op, e.offset.Num().Int64(), f.Range)(of(e.argument()).Range))
	default:
	}
	f.Range = both(f.Range, f.factor.Mul(f.span(b.ell)))
	if g := f.growth(); g == level || g == unsettled || !f.factor.Defined() {
		return formWithin(f.Range)
	}
	return f
}

// timesPower is f·g^c, given that power as a function too.
func (f Form) timesPower(g Form, c exponent, power func(interval.Float) interval.Float) Form {
	return Form{f.times(g.order, c), f.factor.Mul(power(g.factor)), f.Range.Mul(power(g.Range))}
}

// sum factors out the order of the fastest-growing term.
func (b *boundary) sum(e *Expr, of func(*Expr) Form) Form {
	var terms []Form
	if e.offset.Sign() != 0 || len(e.parts) == 0 {
		terms = append(terms, formWithin(interval.FloatOf(e.offset)))
	}
	for _, p := range e.parts {
		g, q := of(p.e), interval.FloatOf(p.q)
		terms = append(terms, Form{g.order, g.factor.Mul(q), g.Range.Mul(q)})
	}
	fastest := slices.MaxFunc(terms, func(s, t Form) int { return int(s.over(t.order).growth()) })
	f := Form{order: fastest.order}
	for _, t := range terms {
		f.factor = f.factor.Add(t.factor.Mul(t.over(f.order).span(b.ell)))
		f.Range = f.Range.Add(t.Range)
	}
	return f
}

// log uses ln(z^p·ℓᵏ·c) = ℓ·(−p + k·(ln ℓ)/ℓ + (ln c)/ℓ).
func (b *boundary) log(g Form) Form {
	if g.growth() == level {
		return Form{constantOrder, g.factor.Log(), g.Range.Log()}
	}
	logs := g.logs.enclose().Mul(unitRange.Mul(b.ell.Log().Div(b.ell)))
	rest := g.factor.Log().Mul(unitRange.Div(b.ell))
	return Form{orderOfEll, logs.Add(rest).Sub(g.power.enclose()), g.Range.Log()}
}

// exp of an unbounded g uses g ≤ −cℓ, which gives 0 ≤ eᵍ ≤ z^c. Any smaller c will do, so it takes a short one.
func (b *boundary) exp(g Form) Form {
	const maxPower, grid = 64, 1024
	value := g.Range.Exp()
	c := -g.factor.Mul(g.over(orderOfEll).span(b.ell)).Hi
	if g.Range.Bounded() || !(c > -maxPower) {
		return formWithin(value)
	}
	short := big.NewRat(int64(math.Floor(min(c, maxPower)*grid)), grid)
	return Form{rationalOrder(short, zero), unitRange, value}
}

// asinh of a bounded u is u times its slope somewhere between 0 and u. Otherwise it is ±ln(|u| + √(1 + u²)).
func (b *boundary) asinh(u *Expr, of func(*Expr) Form) Form {
	g := of(u)
	switch {
	case g.Range.Bounded():
		slopes := of(hypotenuse(u)).Range.Inv().Hull(interval.Point(1))
		return Form{g.order, g.factor.Mul(slopes), asinhFor(g.Range)(g.Range)}
	case g.Range.Hi < 0:
		return of(Scale(minusOne, Log(Sub(hypotenuse(u), u))))
	}
	return of(Log(Add(hypotenuse(u), u)))
}

// integrate finds the order of an e whose leading terms cancel, as in ln(1 − z). If e → 0 and e′ = z^p·[c] with
// p > −1, then e = ∫e′ = z^(p+1)·[c/(p + 1)].
func (b *boundary) integrate(e *Expr, f Form, of func(*Expr) Form) Form {
	cancels := f.growth() != diverging && f.factor.Contains(interval.Float{}) && e.op != product && e.varies
	if !cancels || b.depth == maxCancelled || b.spent > maxIntegrated {
		return f
	}
	if limit := b.limit(e); limit == nil || !limit.IsZero() {
		return f
	}
	slope := e.Derivative()
	b.spent += slope.size() + 1
	b.depth++
	d := of(slope)
	b.depth--
	o := d.times(orderOfZ, exponent{fraction: one})
	factor := d.factor.Div(o.power.enclose())
	if !o.logs.isZero() || o.growth() != vanishing || !factor.Bounded() || o.over(f.order).growth() == diverging {
		return f
	}
	return Form{o, factor, both(f.Range, factor.Mul(o.span(b.ell)))}
}

// Limit is the constant that e tends to as z → 0, or nil if no finite limit can be shown.
func (e *Expr) Limit() *Expr { return limits(forms(Tiny))(e) }

// limits uses continuity: an operator commutes with limits wherever it is defined at them.
func limits(form func(*Expr) Form) func(*Expr) *Expr {
	return memoize(func(e *Expr, limit func(*Expr) *Expr) *Expr {
		if form(e).Vanishes() {
			return Const(zero)
		}
		outsideDomain := func(p part) bool {
			l := limit(p.e)
			switch {
			case l == nil:
				return true
			case e.op == logTail:
				return !l.IsZero()
			case e.op == logarithm || e.op == realPower:
				return !form(l).Range.Log().Defined()
			}
			return e.op == product && !interval.Pow(form(l).Range, p.q).Defined()
		}
		if e.op == variable || slices.ContainsFunc(e.parts, outsideDomain) {
			return nil
		}
		if l := e.rebuild(limit); l.Defined() {
			return l
		}
		return nil
	})
}
