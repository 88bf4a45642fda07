package lap

import (
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Quantity is a number that every round has.
type Quantity uint8

// The quantities.
const (
	X         Quantity = iota // the x-player's probability of its first action
	Y                         // the same for the y-player
	OneMinusX                 // 1 − x, with full relative accuracy where x is close to 1
	OneMinusY                 // 1 − y, likewise
	LossX                     // eₓ, the x-player's first loss minus its second
	LossY                     // eᵧ
	ArgumentX                 // aₓ, where x = F(ηaₓ)
	ArgumentY                 // aᵧ
	Gap                       // the duality gap
)

// Max encloses the greatest value of q in the rounds from..to, both included, on all of those rounds and never on a
// sample. They must lie from Start to End: if they may not, the result is unbounded above.
func (l *Leg) Max(q Quantity, from, to Round) interval.Float { return l.extreme(q, from, to, 1) }

// Min is like [Leg.Max], for the least value.
func (l *Leg) Min(q Quantity, from, to Round) interval.Float { return l.extreme(q, from, to, -1) }

// extreme is the maximum for a sign of 1, and the minimum for −1.
func (l *Leg) extreme(q Quantity, from, to Round, sign float64) interval.Float {
	if !l.walked() {
		return interval.Undefined()
	}
	switch q {
	case X, Y: // F falls as its argument rises
		return l.lap.f(l.extreme(ArgumentX+q-X, from, to, -sign)).X
	case OneMinusX, OneMinusY:
		return l.lap.f(l.extreme(ArgumentX+q-OneMinusX, from, to, sign)).Z
	default:
	}
	signed := func(r ranges) interval.Float { return l.lap.value(q, r).Mul(interval.Point(sign)) }
	var peak interval.Float
	switch first := l.index(from); {
	case from == l.End() && to == from:
		peak = signed(l.ending)
	case first.Lo < 0:
		peak = everything
	case to == l.End():
		peak = l.maxFrom(first, signed).Max(signed(l.ending))
	case to == l.End().Previous():
		peak = l.maxFrom(first, signed)
	default:
		peak = l.maxOver(first, l.index(to), signed)
	}
	return peak.Mul(interval.Point(sign))
}

// At encloses q in one round. It is undefined if the round may lie outside Start to End.
func (l *Leg) At(q Quantity, r Round) interval.Float {
	switch {
	case !l.walked():
		return interval.Undefined()
	case r == l.End():
		return l.lap.value(q, l.ending)
	}
	return l.lap.value(q, l.at(l.index(r)))
}

// Play encloses both strategies of a round, at the precision of like. That can tell y from ½ where float64 cannot.
func (l *Leg) Play(r Round, like interval.Real) (x, y []interval.Real) {
	if !l.walked() {
		return make([]interval.Real, 2), make([]interval.Real, 2)
	}
	rule := l.lap.pair.X
	eta := like.FromRat(rule.Step.Eta())
	f := theory.Bind(rule.Regularizer, eta)
	play := func(a interval.Float) []interval.Real {
		lo, hi := f(eta.Mul(eta.FromFloat(a.Lo))), f(eta.Mul(eta.FromFloat(a.Hi)))
		return []interval.Real{lo.X.Hull(hi.X), lo.Z.Hull(hi.Z)}
	}
	return play(l.At(ArgumentX, r)), play(l.At(ArgumentY, r))
}

func (l *Lap) value(q Quantity, r ranges) interval.Float {
	switch q {
	case X, Y:
		return l.f(r.A[q-X]).X
	case OneMinusX, OneMinusY:
		return l.f(r.A[q-OneMinusX]).Z
	case LossX, LossY:
		return r.Loss[q-LossX]
	case ArgumentX, ArgumentY:
		return r.A[q-ArgumentX]
	case Gap:
		narrowed, _ := l.play(r.A, &noFence)
		return l.gap(narrowed.Loss)
	}
	return interval.Undefined()
}

// f encloses F_η over a, which may be unbounded.
func (l *Lap) f(a interval.Float) theory.Strategy[interval.Float] {
	return l.response[py].F(l.eta.Mul(a))
}
