package formula

import "example.com/forgetful/interval"

// Closure encloses e on the part of z that lies in [0, ½], where its value at 0 is its limit. That is undefined
// unless the limit is shown to be finite.
func Closure[T interval.Arithmetic[T]](e *Expr, z T) T {
	// Each operation is continuous wherever it is defined, so a direct value holds the limit too.
	if direct := Value(e, z); direct.Defined() {
		return direct
	}
	zero := z.FromFloat(0)
	limit := e.Limit()
	if limit == nil || !z.Defined() {
		return zero.Inv()
	}
	atZero := Value(limit, zero)
	if z.LessEq(zero) == interval.Yes {
		return atZero
	}
	// Terms are taken one by one, so that those which need no limit keep their precision.
	if e.op == sum {
		total := z.FromRat(e.offset)
		for _, p := range e.parts {
			total = total.Add(Closure(p.e, z).Mul(z.FromRat(p.q)))
		}
		if total.Defined() {
			return total
		}
	}
	top := min(max(z.Float().Hi, Tiny), 0.5)
	values := e.Near(min(top, maxEpsilon)).Range
	if top > maxEpsilon {
		values = values.Hull(Value(e, interval.Float{Lo: maxEpsilon, Hi: top}))
	}
	return atZero.Hull(z.FromBig(values.Big(53)))
}
