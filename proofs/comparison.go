package proofs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Comparison is what a check found: one inequality, or several that are joined. Only this package's functions make
// one that holds, and they decide it from enclosures. The zero value is undecided.
type Comparison struct {
	state  state
	reason string
	parts  []part // each inequality, where it was tightest

	imprecise   bool // it is unknown, and more precision may settle it
	undefined   bool // it is unknown, because a formula certainly has no value
	approximate bool // it rests on a tolerance, so it is a test at best
	figures     []Figure
	suspects    []Case
}

type state uint8

const (
	unknown state = iota
	held
	failed
	empty        // true, with nothing compared: no round is in range, or a premise is false
	inapplicable // a hypothesis is not met
	stateCount
)

func stateOf(holds interval.Truth) state {
	return [...]state{interval.Unknown: unknown, interval.Yes: held, interval.No: failed}[holds]
}

// Relation is how the observed value should stand to the claimed one: "≤", "≥", "<", ">" or "=".
type Relation string

const (
	atMost  Relation = "≤"
	atLeast Relation = "≥"
	below   Relation = "<"
	above   Relation = ">"
	equal   Relation = "="
)

// part is one inequality.
type part struct {
	quantity          string // what was observed, such as "y" or "T2 − T1"
	relation          Relation
	observed, claimed side
	state             state
	margin            float64       // only for ranking and display
	round             interval.Real // where it was observed, if that is defined
}

// side is one side of an inequality. A range has a comparison for each round, so a float64 interval is kept as it is.
type side struct {
	rough   interval.Float
	precise *interval.Big // or nil
}

func (s side) big() interval.Big {
	if s.precise == nil {
		return s.rough.Big(floatBits)
	}
	return *s.precise
}

func sideOf[T interval.Arithmetic[T]](value T, prec uint) side {
	if rough, ok := any(value).(interval.Float); ok && rough.Bounded() {
		return side{rough: rough}
	}
	precise := value.Big(prec)
	return side{precise.Float(), &precise}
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

// Vanishes tests that a non-negative difference is 0, and fails only if it is certainly positive. Enclosures
// cannot show that two numbers are equal, so a claim that rests on this is never better than tested.
func Vanishes(quantity string, difference interval.Big) Comparison {
	zero := difference.FromFloat(0)
	holds := difference.LessEq(zero)
	if holds == interval.Unknown && difference.Narrow(agreementBits, false) {
		holds = interval.Yes
	}
	c := compare(quantity, difference, equal, zero, holds)
	c.approximate = true
	return c
}

const floatBits = 53

func compare[T interval.Arithmetic[T]](quantity string, observed T, relation Relation, claimed T, holds interval.Truth) Comparison {
	prec := max(observed.Prec(), claimed.Prec(), floatBits)
	p := part{quantity: quantity, relation: relation, observed: sideOf(observed, prec), claimed: sideOf(claimed, prec), state: stateOf(holds)}
	if prec == floatBits {
		p.margin = room(p, observed.Float(), claimed.Float())
	} else {
		p.margin = room(p, p.observed.big(), p.claimed.big())
	}
	c := Comparison{state: p.state, parts: []part{p}, imprecise: p.state == unknown}
	switch {
	case p.state != unknown:
	case !observed.Defined() || !claimed.Defined():
		c.reason = quantity + " or its bound is undefined"
	default:
		c.reason = quantity + " is too close to its bound to tell at the greatest precision"
	}
	return c
}

// roundingMargin is the margin below which an inequality that holds is an equality, but for rounding.
const roundingMargin = 0x1p-100

// room is how far the inequality is from failing, relative to its larger side.
func room[T interval.Arithmetic[T]](p part, observed, claimed T) float64 {
	room := claimed.Sub(observed)
	if p.relation == atLeast || p.relation == above {
		room = room.Neg()
	}
	larger := observed.Abs().Max(claimed.Abs()).Upper()
	margin := room.Mid().Div(larger).Float().Lo
	if p.relation == equal || math.IsNaN(margin) || p.state == held && margin < roundingMargin {
		return 0
	}
	return margin
}

// Undecided is the answer of a check that could not finish.
func Undecided(err error) Comparison {
	if err == nil {
		return Comparison{}
	}
	return Comparison{reason: strings.TrimPrefix(err.Error(), theory.ErrUndecided.Error()+": ")}
}

// Unsettled is the answer of a check that cannot tell, but may at a higher precision or on fewer rounds.
func Unsettled(reason string) Comparison { return Comparison{reason: reason, imprecise: true} }

// Undefined is the answer of a check whose formula certainly has no value. It is undecided, and for a round in the range
// of [Trajectory.Throughout] it is an error.
func Undefined(reason string) Comparison { return Comparison{reason: reason, undefined: true} }

// Inapplicable is the answer of a check whose hypothesis is not met.
func Inapplicable(reason string) Comparison { return Comparison{state: inapplicable, reason: reason} }

// Holds is yes or no only if that is certain. An empty range holds, and an inapplicable comparison is unknown.
func (c Comparison) Holds() interval.Truth {
	return [stateCount]interval.Truth{held: interval.Yes, empty: interval.Yes, failed: interval.No}[c.state]
}

// Reason says why the comparison does not hold, where its inequalities do not show it.
func (c Comparison) Reason() string {
	switch c.state {
	case unknown:
		return cmp.Or(c.reason, "the check compared nothing")
	case empty:
		return cmp.Or(c.reason, "no round is in its range")
	default:
		return c.reason
	}
}

// Inequalities gives each inequality where it was tightest, in decimals.
func (c Comparison) Inequalities() []Inequality {
	var all []Inequality
	for _, p := range c.parts {
		if q := p.inequality(); q != nil {
			all = append(all, *q)
		}
	}
	return all
}

// At says in which round the comparison was made. The round may be of any size, and exact or enclosed.
func (c Comparison) At(round interval.Real) Comparison {
	c.parts = slices.Clone(c.parts)
	for i := range c.parts {
		c.parts[i].round = round
	}
	return c
}

// Showing adds figures, which a baseline watches. A result shows those of the first case on which the claim holds.
func (c Comparison) Showing(figures ...Figure) Comparison {
	c.figures = slices.Concat(c.figures, figures)
	return c
}

// Suspecting names other cases of the claim's space on which it is thought to fail. They are checked in order, and
// the first that does fail becomes the witness. This is how an argument that breaks down leads to a refutation.
func (c Comparison) Suspecting(cases ...Case) Comparison {
	c.suspects = slices.Concat(c.suspects, cases)
	return c
}

// broken is the first inequality that fails, or the zero value.
func (c Comparison) broken() part {
	if i := slices.IndexFunc(c.parts, func(p part) bool { return p.state == failed }); i >= 0 {
		return c.parts[i]
	}
	return part{}
}
