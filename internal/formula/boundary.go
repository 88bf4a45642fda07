package formula

import (
	"math"
	"math/big"
	"slices"

	"example.com/forgetful/interval"
)

// Order is the function z^Power·ℓ^Logs, where ℓ = −ln z.
type Order struct{ Power, Logs *big.Rat }

var constantOrder = Order{zero, zero}

// Growth is +1 if the order tends to infinity as z → 0, −1 if it tends to 0, and 0 if it is constant.
func (o Order) Growth() int {
	if o.Power.Sign() != 0 {
		return -o.Power.Sign()
	}
	return o.Logs.Sign()
}

// times is o·p^q.
func (o Order) times(p Order, q *big.Rat) Order {
	return Order{new(big.Rat).Add(o.Power, times(p.Power, q)), new(big.Rat).Add(o.Logs, times(p.Logs, q))}
}

// Form describes an expression on all of (0, ε], where plain intervals would meet 0·∞. At each z there, the value
// is Order times a number in Factor, and it lies in Range. Either may be undefined.
type Form struct {
	Order
	Factor, Range interval.Float
}

// Vanishes reports whether the expression certainly tends to 0.
func (f Form) Vanishes() bool { return f.Growth() < 0 && f.Factor.Bounded() }

// Diverges reports whether the expression certainly tends to +∞ or to −∞.
func (f Form) Diverges() bool { return f.Growth() > 0 && f.Factor.Abs().Lo > 0 }

// maxEpsilon keeps ℓ above e, where (ln ℓ)/ℓ decreases.
const maxEpsilon = 1.0 / 16

// Near describes e on (0, ε], for 0 < ε ≤ maxEpsilon. The guards of its subexpressions must hold.
func (e *Expr) Near(epsilon float64) Form { return forms(epsilon)(e) }

func forms(epsilon float64) func(*Expr) Form {
	b := &boundary{epsilon: interval.Point(epsilon), ell: interval.Point(epsilon).Log().Neg(), rescues: 16}
	b.limit = limits(func(e *Expr) Form { return b.plain(e) })
	b.plain = memoize(b.form)
	return memoize(func(e *Expr, of func(*Expr) Form) Form { return b.integrate(e, b.form(e, of)) })
}

type boundary struct {
	epsilon, ell interval.Float // ε, and ℓ at ε
	plain        func(*Expr) Form
	limit        func(*Expr) *Expr
	rescues      int // integrate differentiates, so its use is limited
}

var unitRange = interval.Float{Lo: 0, Hi: 1}

// span encloses the values of an order on (0, ε].
func (b *boundary) span(o Order) interval.Float {
	switch o.Growth() {
	case 0:
		return interval.Point(1)
	case 1:
		return interval.Float{Lo: interval.Point(b.span(constantOrder.times(o, minusOne)).Hi).Inv().Lo, Hi: math.Inf(1)}
	}
	// z^p·ℓᵏ = e^(−pℓ)·ℓᵏ falls once ℓ ≥ k/p, and peaks there.
	p, ell := interval.FloatOf(o.Power), b.ell
	if o.Logs.Sign() > 0 {
		ell = ell.Max(interval.FloatOf(o.Logs).Div(p))
	}
	return unitRange.Mul(interval.FloatOf(o.Logs).Mul(ell.Log()).Sub(p.Mul(ell)).Exp())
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
	f := Form{constantOrder, interval.Undefined(), interval.Undefined()}
	switch e.op {
	case variable:
		f = Form{Order{one, zero}, interval.Point(1), unitRange.Mul(b.epsilon)}
	case sum:
		f = b.sum(e, of)
	case product:
		f.Factor, f.Range = interval.Point(1), interval.Point(1)
		for _, p := range e.parts {
			g := of(p.e)
			f = Form{f.times(g.Order, p.q), f.Factor.Mul(interval.Pow(g.Factor, p.q)), f.Range.Mul(interval.Pow(g.Range, p.q))}
		}
	case logarithm:
		f = b.log(of(e.parts[0].e))
	case exponential:
		f = b.exp(of(e.parts[0].e))
	case oversized:
	}
	f.Range = both(f.Range, f.Factor.Mul(b.span(f.Order)))
	if f.Growth() == 0 || !f.Factor.Defined() {
		f.Order, f.Factor = constantOrder, f.Range
	}
	return f
}

// sum factors out the order of the fastest-growing term.
func (b *boundary) sum(e *Expr, of func(*Expr) Form) Form {
	var terms []Form
	if offset := interval.FloatOf(e.offset); e.offset.Sign() != 0 || len(e.parts) == 0 {
		terms = append(terms, Form{constantOrder, offset, offset})
	}
	for _, p := range e.parts {
		g, q := of(p.e), interval.FloatOf(p.q)
		terms = append(terms, Form{g.Order, g.Factor.Mul(q), g.Range.Mul(q)})
	}
	f := Form{Order: slices.MaxFunc(terms, func(s, t Form) int { return s.times(t.Order, minusOne).Growth() }).Order}
	for _, t := range terms {
		f.Factor = f.Factor.Add(t.Factor.Mul(b.span(t.times(f.Order, minusOne))))
		f.Range = f.Range.Add(t.Range)
	}
	return f
}

// log uses ln(z^p·ℓᵏ·c) = ℓ·(−p + k·(ln ℓ)/ℓ + (ln c)/ℓ).
func (b *boundary) log(g Form) Form {
	if g.Growth() == 0 {
		return Form{constantOrder, g.Factor.Log(), g.Range.Log()}
	}
	logs := interval.FloatOf(g.Logs).Mul(unitRange.Mul(b.ell.Log().Div(b.ell)))
	rest := g.Factor.Log().Mul(unitRange.Div(b.ell))
	return Form{Order{zero, one}, logs.Add(rest).Sub(interval.FloatOf(g.Power)), g.Range.Log()}
}

// exp of an unbounded g uses g ≤ −cℓ, which gives 0 ≤ eᵍ ≤ z^c.
func (b *boundary) exp(g Form) Form {
	value := g.Range.Exp()
	c := -g.Factor.Mul(b.span(g.times(Order{zero, one}, minusOne))).Hi
	if g.Range.Bounded() || !(c > -64) {
		return Form{constantOrder, value, value}
	}
	return Form{Order{big.NewRat(int64(math.Floor(min(c, 64)*1024)), 1024), zero}, unitRange, value}
}

// integrate finds the order of an e whose constant terms cancel, as in ln(1 − z). If e → 0 and e′ = z^p·[c] with
// p > −1, then e = ∫e′ = z^(p+1)·[c/(p + 1)].
func (b *boundary) integrate(e *Expr, f Form) Form {
	if f.Growth() != 0 || !f.Factor.Contains(interval.Float{}) || e.op == product || e.Rat() != nil || b.rescues == 0 {
		return f
	}
	if limit := b.limit(e); limit == nil || !limit.Equal(Const(zero)) {
		return f
	}
	b.rescues--
	d := b.plain(e.Derivative())
	p := new(big.Rat).Add(d.Power, one)
	if d.Logs.Sign() != 0 || p.Sign() <= 0 || !d.Factor.Bounded() {
		return f
	}
	o, factor := Order{p, zero}, d.Factor.Div(interval.FloatOf(p))
	return Form{o, factor, both(f.Range, factor.Mul(b.span(o)))}
}

// Tiny is where limits are read off: far enough in that the leading term has taken over.
const Tiny = 0x1p-900

// Leading describes e very close to 0.
func (e *Expr) Leading() Form { return e.Near(Tiny) }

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
			if l == nil {
				return true
			}
			v := form(l).Range
			return e.op == logarithm && !v.Log().Defined() || e.op == product && !interval.Pow(v, p.q).Defined()
		}
		if e.op == variable || slices.ContainsFunc(e.parts, outsideDomain) {
			return nil
		}
		return e.rebuild(limit)
	})
}
