package leap

import (
	"math/big"

	"example.com/forgetful/interval"
)

// Round is a round named by its number, or from the end of a leg, as in T2 + M. The state there can be known tightly
// even when the round's number is not. The zero Round is undefined.
type Round struct {
	after   *Leg           // nil for round 1
	offset  interval.Float // holds a whole number
	defined bool
}

// Numbered is round t of a run, which starts with round 1. It is undefined unless t is a whole number.
func Numbered(t *big.Rat) Round {
	if t == nil {
		return Round{}
	}
	return Round{defined: true}.Plus(new(big.Rat).Sub(t, big.NewRat(1, 1)))
}

// Somewhere is a round whose number is known only to lie in t.
func Somewhere(t interval.Float) Round { return Round{offset: t.Sub(one), defined: t.Bounded()} }

// Start is the first round of the leg.
func (l *Leg) Start() Round {
	if l == nil || l.run == nil {
		return Round{}
	}
	return Round{after: l.previous, defined: true}
}

// End is the round that meets the leg's condition, which is the first one after it.
func (l *Leg) End() Round { return Round{after: l, defined: l.Ends()} }

// Plus is the round n later. It is undefined unless n is a whole number.
func (r Round) Plus(n *big.Rat) Round {
	if n == nil || !n.IsInt() {
		return Round{}
	}
	return r.Shifted(interval.FloatOf(n))
}

// Shifted is the round that comes later by some whole number in n.
func (r Round) Shifted(n interval.Float) Round {
	r.offset = r.offset.Add(n)
	r.defined = r.defined && r.offset.Bounded()
	return r
}

// Previous is the round before.
func (r Round) Previous() Round { return r.Shifted(one.Neg()) }

// Number encloses the round's number.
func (r Round) Number() interval.Float {
	switch {
	case !r.defined:
		return interval.Undefined()
	case r.after == nil:
		return one.Add(r.offset)
	}
	return r.after.end.round.Add(r.offset)
}

// index counts the round from the end of a leg, or from round 1. It adds up only the legs between the two, if one of
// them follows the other.
func (r Round) index(origin *Leg) interval.Float {
	if length, ok := between(origin, r.after); ok {
		return r.offset.Add(length)
	}
	if length, ok := between(r.after, origin); ok {
		return r.offset.Sub(length)
	}
	return r.Number().Sub(Round{after: origin, defined: true}.Number())
}

// between is the number of rounds from the end of one leg to the end of another, if that follows it.
func between(early, late *Leg) (length interval.Float, follows bool) {
	for ; late != early; late = late.previous {
		if late == nil {
			return length, false
		}
		length = length.Add(late.length)
	}
	return length, true
}
