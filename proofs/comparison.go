package proofs

import (
	"math"

	"example.com/forgetful/interval"
)

// Comparison is an inequality between an observed and a claimed value.
type Comparison struct {
	Quantity          string // what was observed, such as "y" or "T2 − T1"
	Relation          Relation
	Observed, Claimed interval.Big
	Holds             interval.Truth
	Round             interval.Float // where it was observed, or 0
}

// Relation is how the observed value should stand to the claimed one.
type Relation string

// The relations. Equality is only ever tested: enclosures can overlap, but cannot show that they are equal.
const (
	atMost  Relation = "≤"
	atLeast Relation = "≥"
	below   Relation = "<"
	above   Relation = ">"
	equal   Relation = "="
)

func compare[T interval.Arithmetic[T]](quantity string, observed T, relation Relation, claimed T, holds interval.Truth) Comparison {
	prec := max(observed.Prec(), claimed.Prec(), 53)
	return Comparison{Quantity: quantity, Relation: relation, Observed: observed.Big(prec), Claimed: claimed.Big(prec), Holds: holds}
}

// AtMost is observed ≤ claimed.
func AtMost[T interval.Arithmetic[T]](quantity string, observed, claimed T) Comparison {
	return compare(quantity, observed, atMost, claimed, observed.LessEq(claimed))
}

// AtLeast is observed ≥ claimed.
func AtLeast[T interval.Arithmetic[T]](quantity string, observed, claimed T) Comparison {
	return compare(quantity, observed, atLeast, claimed, claimed.LessEq(observed))
}

// Below is observed < claimed.
func Below[T interval.Arithmetic[T]](quantity string, observed, claimed T) Comparison {
	return compare(quantity, observed, below, claimed, observed.Less(claimed))
}

// Above is observed > claimed.
func Above[T interval.Arithmetic[T]](quantity string, observed, claimed T) Comparison {
	return compare(quantity, observed, above, claimed, claimed.Less(observed))
}

// agreementBits is how narrow a difference must be before "it may be 0" counts as a passed test.
const agreementBits = 50

// vanishes tests that a non-negative difference is 0. It fails only if the difference is certainly positive.
func vanishes(quantity string, difference interval.Big) Comparison {
	zero := difference.FromFloat(0)
	c := compare(quantity, difference, equal, zero, difference.LessEq(zero))
	if c.Holds == interval.Unknown && difference.Narrow(agreementBits, false) {
		c.Holds = interval.Yes
	}
	return c
}

func (c Comparison) at(round int64) Comparison {
	c.Round = interval.Point(float64(round))
	return c
}

// margin is the room that the inequality has, relative to the larger side. It is only for ranking and display.
func (c Comparison) margin() float64 {
	room := c.Claimed.Sub(c.Observed)
	if c.Relation == atLeast || c.Relation == above {
		room = room.Neg()
	}
	margin := room.Mid().Div(c.Observed.Abs().Max(c.Claimed.Abs()).Upper()).Float().Lo
	if c.Relation == equal || math.IsNaN(margin) || c.Holds == interval.Yes && margin < 0x1p-100 {
		return 0
	}
	return margin
}

// nothingToCheck holds, and compares nothing.
var nothingToCheck = Comparison{Holds: interval.Yes}

// worse picks the comparison to report for a conjunction: a false one, else an unknown one, else the tighter.
func worse(a, b Comparison) Comparison {
	rank := [...]int{interval.No: 0, interval.Unknown: 1, interval.Yes: 2}
	switch {
	case rank[b.Holds] < rank[a.Holds]:
		return b
	case a.Holds == interval.Yes && b.Relation != "" && (a.Relation == "" || b.margin() < a.margin()):
		return b
	}
	return a
}

// ForAll checks each round from first to last, and stops at the first that fails. An empty range holds.
func ForAll(first, last int, check func(t int) Comparison) Comparison {
	all := nothingToCheck
	for t := first; t <= last && all.Holds != interval.No; t++ {
		all = worse(all, check(t).at(int64(t)))
	}
	return all
}
