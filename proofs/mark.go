package proofs

import (
	"math"
	"math/big"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
)

// Mark is an end of a range of rounds. It may be of any size, and need not be a whole number: the range holds the
// rounds that lie between its marks. The zero Mark is round 0.
type Mark struct {
	staged bool // it is counted from the end of a stage, and otherwise from round 0
	stage  lap.Stage
	terms  []func(Times) interval.Real
}

// Times encloses the round that ends a stage.
type Times func(lap.Stage) interval.Real

// The stage times on A_δ.
var (
	T1    = Mark{staged: true, stage: lap.StageI}
	T2    = Mark{staged: true, stage: lap.StageII}
	Texit = Mark{staged: true, stage: lap.StageIII}
)

// Round is the mark at t.
func Round(t interval.Real) Mark { return Mark{}.Plus(t) }

// RoundOf is a mark that is computed from stage times, such as 2·T2. For T2 + n use [Mark.Plus], because the play
// there is known far better than the time is.
func RoundOf(t func(Times) interval.Real) Mark { return Mark{terms: []func(Times) interval.Real{t}} }

// Plus is the mark n rounds later.
func (m Mark) Plus(n interval.Real) Mark {
	m.terms = append(m.terms[:len(m.terms):len(m.terms)], func(Times) interval.Real { return n })
	return m
}

// place is what is known of the first round of a range, or of the last.
type place struct {
	Mark
	offset interval.Real  // holds a whole number; it is undefined if a stage time that it needs is unknown
	number interval.Float // holds the round; it is unbounded where a stage time is
}

// lastRound is the latest round that a mark may name. It leaves room below the largest float64.
const lastRound = 1e290

// locate rounds the mark to a whole number.
func (m Mark) locate(like interval.Real, time func(lap.Stage) interval.Float, direction interval.Direction) place {
	bounded := true
	offset := like.Frac(0, 1)
	for _, term := range m.terms {
		offset = offset.Add(term(func(stage lap.Stage) interval.Real {
			t := time(stage)
			bounded = bounded && t.Bounded()
			return realOf(t, like)
		}))
	}
	switch {
	case !bounded:
		return place{Mark: m, number: interval.Float{Lo: math.Inf(-1), Hi: math.Inf(1)}}
	case !offset.Defined():
		side := map[interval.Direction]string{interval.Up: "start", interval.Down: "end"}[direction]
		refuse("the %s of the range of rounds is undefined, or too large", side)
	case offset.Float().Mag() > lastRound:
		refuse("a range of rounds is limited to 1e290")
	}
	p := place{Mark: m, offset: whole(offset, direction)}
	if p.number = p.offset.Float(); m.staged {
		p.number = time(m.stage).Add(p.number)
	}
	return p
}

// exactly is the number of the round, with all its digits if it is not counted from a stage.
func (p place) exactly(like interval.Real) interval.Real {
	if p.staged {
		return realOf(p.number, like)
	}
	return p.offset
}

func (p place) text() string {
	if p.number.Bounded() {
		return "round " + roundText(p.exactly(p.offset))
	}
	return "a later round"
}

// whole encloses the floor of v, or its ceiling.
func whole(v interval.Real, direction interval.Direction) interval.Real {
	if direction == interval.Up {
		return whole(v.Neg(), interval.Down).Neg()
	}
	floor := func(q *big.Rat) interval.Real {
		return v.FromRat(new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom())))
	}
	if v.IsExact() {
		return floor(v.Rat())
	}
	lo, hi, ok := v.Big(v.Prec()).Rats()
	if f := v.Float(); !ok { // it is tiny
		lo, hi = new(big.Rat).SetFloat64(f.Lo), new(big.Rat).SetFloat64(f.Hi)
	}
	return floor(lo).Hull(floor(hi))
}

// stretch is a range of rounds, whose ends may be uncertain.
type stretch struct{ from, until place }

// inhabited answers whether the range has a round.
func (s stretch) inhabited() interval.Truth {
	ordered := s.from.number.LessEq(s.until.number)
	if s.from.staged == s.until.staged && s.from.stage == s.until.stage {
		ordered = s.from.offset.LessEq(s.until.offset)
	}
	return ordered.And(interval.Point(1).LessEq(s.until.number))
}

// holds reports whether round t is certainly in the range.
func (s stretch) holds(t interval.Real) bool {
	started := s.from.exactly(t).LessEq(t) == interval.Yes
	// An end that never comes has no enclosure as a Real.
	return started && (t.LessEq(s.until.exactly(t)) == interval.Yes || t.Float().LessEq(s.until.number) == interval.Yes)
}
