package dynamics

import (
	"math"

	"example.com/forgetful/interval"
)

// Leg is one stage of a lap. Its rounds are counted from 0 at Start, up to but not including Length.
type Leg struct {
	Start  interval.Float // the absolute round at which the stage starts
	Length interval.Float
	End    Box // the round that ends the stage, which is the first one after it

	blocks []timedBlock
	end    section
}

type timedBlock struct {
	block
	from interval.Float
}

// Time is the absolute round that ends the stage.
func (l *Leg) Time() interval.Float { return l.end.round }

// part encloses those rounds of the block that may lie between the leg's rounds from and to, if there are any.
func (b *timedBlock) part(from, to float64) (Box, bool) {
	k := interval.Float{Lo: from, Hi: to}.Sub(b.from)
	last := interval.Point(b.n).Sub(interval.Point(1)).Hi
	if k.Hi < 0 || k.Lo > last {
		return Box{}, false
	}
	box := b.Box
	if k.Lo > 0 || k.Hi < last {
		for i := range box.A {
			box.A[i] = b.arguments(i, max(k.Lo, 0), min(k.Hi, last)).Clamp(b.A[i])
		}
	}
	return box, true
}

// At encloses every round of the leg that lies in the interval. It is undefined if one may be outside the leg.
func (l *Leg) At(rounds interval.Float) Box {
	undefined := Pair{interval.Undefined(), interval.Undefined()}
	hull, found := Box{undefined, undefined}, false
	if !(rounds.Lo >= 0 && rounds.Hi < l.Length.Lo) {
		return hull
	}
	for i := range l.blocks {
		box, ok := l.blocks[i].part(rounds.Lo, rounds.Hi)
		if ok && !found {
			hull, found = box, true
		} else if ok {
			for p := range box.A {
				hull.A[p], hull.Loss[p] = hull.A[p].Hull(box.A[p]), hull.Loss[p].Hull(box.Loss[p])
			}
		}
	}
	return hull
}

// Max encloses the greatest value of f over the rounds from..to, where each end is known to lie in an interval.
// If the range may run past the leg, the result is unbounded above.
func (l *Leg) Max(from, to interval.Float, f func(Box) interval.Float) interval.Float {
	peak := l.max(from, to, f)
	if !(to.Hi < l.Length.Lo) && peak.Defined() {
		peak.Hi = math.Inf(1)
	}
	return peak
}

// MaxFrom encloses the greatest value of f from that round to the last of the leg. It is −∞ if there is none.
func (l *Leg) MaxFrom(from interval.Float, f func(Box) interval.Float) interval.Float {
	return l.max(from, interval.Float{Lo: math.MaxFloat64, Hi: math.Inf(1)}, f)
}

func (l *Leg) max(from, to interval.Float, f func(Box) interval.Float) interval.Float {
	if !from.Defined() || !to.Defined() {
		return interval.Undefined()
	}
	// Every block that may meet the range bounds the maximum from above. Only a round that is certainly in the
	// range, and in the leg, bounds it from below.
	peak := interval.Float{Lo: math.Inf(-1), Hi: -math.MaxFloat64}
	var top *timedBlock
	for i := range l.blocks {
		if box, ok := l.blocks[i].part(from.Lo, to.Hi); ok {
			v := f(box)
			if !v.Defined() {
				return v
			}
			if v.Hi >= peak.Hi {
				peak.Hi, top = v.Hi, &l.blocks[i]
			}
		}
	}
	first, last := math.Ceil(max(from.Hi, 0)), math.Floor(min(to.Lo, l.Length.Sub(interval.Point(1)).Lo))
	if top == nil || first > last {
		return peak
	}
	for _, round := range []float64{first, last, top.from.Lo, math.Floor(top.from.Lo + top.n - 1)} {
		if v := f(l.At(interval.Point(max(first, min(round, last))))); v.Lo > peak.Lo {
			peak.Lo = v.Lo
		}
	}
	return peak
}
