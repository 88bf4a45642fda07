package lap

import (
	"math/big"

	"example.com/forgetful/interval"
)

// Round is a round named by its number, or from the start or the end of a stage, as in T2 + M. The state there can be
// known tightly even when the round's number is not. The zero Round is undefined.
type Round struct {
	leg      *Leg
	absolute bool
	fromEnd  bool
	offset   interval.Float
}

// Numbered is round t of the run.
func Numbered(t *big.Rat) Round { return Round{absolute: true}.Plus(t) }

// Start is the first round of the stage.
func (l *Leg) Start() Round { return Round{leg: l} }

// End is the round that ends the stage, which is the first one after it.
func (l *Leg) End() Round { return Round{leg: l, fromEnd: true} }

// Length is End − Start.
func (l *Leg) Length() interval.Float {
	if !l.walked() {
		return interval.Undefined()
	}
	return l.length
}

func (l *Leg) walked() bool { return l != nil && l.lap != nil }

// Plus is the round n later. It is undefined unless n is a whole number.
func (r Round) Plus(n *big.Rat) Round {
	if n == nil || !n.IsInt() {
		return Round{}
	}
	r.offset = r.offset.Add(interval.FloatOf(n))
	return r
}

// Previous is the round before.
func (r Round) Previous() Round { return r.Plus(big.NewRat(-1, 1)) }

// Number encloses the round's number, where the run starts with round 1.
func (r Round) Number() interval.Float {
	switch {
	case r.absolute:
		return r.offset
	case !r.leg.walked():
		return interval.Undefined()
	case r.fromEnd:
		return r.leg.end.round.Add(r.offset)
	}
	return r.leg.start.Add(r.offset)
}

// index counts a round from the start of the leg.
func (l *Leg) index(r Round) interval.Float {
	switch {
	case r.leg != l:
		return r.Number().Sub(l.start)
	case r.fromEnd:
		return l.length.Add(r.offset)
	}
	return r.offset
}
