package lap

import (
	"math"

	"example.com/forgetful/interval"
)

// Leg is one stage of a lap. Whatever a nil or zero Leg is asked for is undefined.
type Leg struct {
	lap    *Lap
	start  interval.Float // the absolute round at which the stage starts; the leg counts its own rounds from 0
	length interval.Float
	ending ranges // the round that ends the stage, which is the first one after it

	blocks []timedBlock
	end    section
}

type timedBlock struct {
	block
	from interval.Float
}

// part encloses those rounds of the block that may lie between the leg's rounds from and to, if there are any.
func (b *timedBlock) part(from, to float64) (ranges, bool) {
	k := interval.Float{Lo: from, Hi: to}.Sub(b.from)
	last := interval.Point(b.n).Sub(interval.Point(1)).Hi
	if k.Hi < 0 || k.Lo > last {
		return ranges{}, false
	}
	box := b.ranges
	if k.Lo > 0 || k.Hi < last {
		for i := range box.A {
			box.A[i] = b.arguments(i, max(k.Lo, 0), min(k.Hi, last)).Clamp(b.A[i])
		}
	}
	return box, true
}

// at encloses every round of the leg that lies in the interval. It is undefined if one may be outside the leg.
func (l *Leg) at(rounds interval.Float) ranges {
	undefined := both{interval.Undefined(), interval.Undefined()}
	hull, found := ranges{undefined, undefined}, false
	if !(rounds.Lo >= 0 && rounds.Hi < l.length.Lo) {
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

// maxOver encloses the greatest value of f over the rounds from..to, where each end is known to lie in an interval.
// If the range may run past the leg, the result is unbounded above.
func (l *Leg) maxOver(from, to interval.Float, f func(ranges) interval.Float) interval.Float {
	peak := l.max(from, to, f)
	if !(to.Hi < l.length.Lo) && peak.Defined() {
		peak.Hi = math.Inf(1)
	}
	return peak
}

// maxFrom encloses the greatest value of f from that round to the last of the leg. It is −∞ if there is none.
func (l *Leg) maxFrom(from interval.Float, f func(ranges) interval.Float) interval.Float {
	return l.max(from, interval.Float{Lo: math.MaxFloat64, Hi: math.Inf(1)}, f)
}

func (l *Leg) max(from, to interval.Float, f func(ranges) interval.Float) interval.Float {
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
	first, last := math.Ceil(max(from.Hi, 0)), math.Floor(min(to.Lo, l.length.Sub(interval.Point(1)).Lo))
	if top == nil || first > last {
		return peak
	}
	for _, round := range []float64{first, last, top.from.Lo, math.Floor(top.from.Lo + top.n - 1)} {
		if v := f(l.at(interval.Point(max(first, min(round, last))))); v.Lo > peak.Lo {
			peak.Lo = v.Lo
		}
	}
	return peak
}
