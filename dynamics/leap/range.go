package leap

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"example.com/forgetful/interval"
)

// Blocks covers every round from one to another, both included, in the order in which they are played. Where an end is
// uncertain, the blocks cover all rounds that may be in the range; see [Block.Certain]. An error ends the sequence.
// It wraps [theory.ErrUndecided] if leaps cannot get that far, and [dynamics.ErrTooWide] too if a finer run may.
func (r *Run) Blocks(ctx context.Context, from, until Round) iter.Seq2[Block, error] {
	return func(yield func(Block, error) bool) {
		if !from.defined || !until.defined {
			yield(Block{}, errors.New("the range starts or ends at an undefined round"))
			return
		}
		if r.outline {
			yield(Block{}, errors.New("an outline has no blocks"))
			return
		}
		route := r.route(from, until)
		var origin *Leg
		for _, leg := range append(route, nil) { // the last part has no gate
			first, last := from.index(origin), until.index(origin)
			if leg != nil { // each round of the leg is before its end, even where neither is placed well
				if from.index(leg).Lo >= 0 {
					origin = leg
					continue
				}
				if until.index(leg).Lo >= -1 {
					last = interval.Point(math.MaxFloat64)
				}
			}
			start := Round{after: origin, defined: true}.Number()
			for p, err := range r.passages(ctx, origin, leg, last.Hi) {
				if err != nil {
					yield(Block{}, err)
					return
				}
				if b, ok := r.whole(p, start).between(first, last); ok && !yield(b, nil) {
					return
				}
			}
			origin = leg
		}
	}
}

// route lists the legs from round 1 to the later of those that the two rounds are named from.
func (r *Run) route(from, until Round) (route []*Leg) {
	last := until.after
	if _, follows := between(last, from.after); follows {
		last = from.after
	}
	for ; last != nil && last.run == r; last = last.previous {
		route = append(route, last)
	}
	slices.Reverse(route)
	return route
}

// passages are those of a leg that follows origin, or with no leg those of all later rounds. They stop after the round
// that is last, counted from the start.
func (r *Run) passages(ctx context.Context, origin, leg *Leg, last float64) iter.Seq2[*passage, error] {
	return func(yield func(*passage, error) bool) {
		if last < 0 {
			return
		}
		if leg != nil && leg.passages != nil {
			for _, p := range leg.passages {
				if p.clock.Lo > last || !yield(p, nil) {
					return
				}
			}
			return
		}
		var gate *Gate
		if leg != nil {
			gate = &leg.gate
		}
		w := r.walkAfter(origin, gate)
		w.single = leg == nil && last == 0
		for w.clock.Lo <= last {
			if p, err := w.next(ctx); p == nil && err == nil || !yield(p, err) || err != nil {
				return
			}
		}
	}
}

// At encloses a quantity in one round.
func (r *Run) At(ctx context.Context, q Quantity, round Round) (interval.Float, error) {
	hull, found := interval.Undefined(), false
	for b, err := range r.Blocks(ctx, round, round) {
		if err != nil {
			return interval.Undefined(), err
		}
		if !found {
			hull, found = b.At(q), true
		}
		hull = hull.Hull(b.At(q))
	}
	return hull, nil
}

// Max encloses the greatest value of a quantity from one round to another, on all of those rounds and never on a
// sample. It is −∞ if there are none.
func (r *Run) Max(ctx context.Context, q Quantity, from, until Round) (interval.Float, error) {
	return r.greatest(ctx, func(b Block) interval.Float { return b.At(q) }, from, until)
}

// Min is like [Run.Max], for the least value.
func (r *Run) Min(ctx context.Context, q Quantity, from, until Round) (interval.Float, error) {
	negated, err := r.greatest(ctx, func(b Block) interval.Float { return b.At(q).Neg() }, from, until)
	return negated.Neg(), err
}

// greatest is bounded from above by every block that may meet the range, and from below only by a round that is
// certainly in it.
func (r *Run) greatest(ctx context.Context, of func(Block) interval.Float, from, until Round) (interval.Float, error) {
	peak := interval.Float{Lo: math.Inf(-1), Hi: -math.MaxFloat64}
	for b, err := range r.Blocks(ctx, from, until) {
		if err != nil {
			return interval.Undefined(), err
		}
		value := of(b)
		if !value.Defined() {
			return value, nil
		}
		peak.Hi = max(peak.Hi, value.Hi)
		if certain, ok := b.Certain(); ok && value.Hi > peak.Lo {
			first, last := certain.Ends()
			peak.Lo = max(peak.Lo, of(first).Lo, of(last).Lo)
		}
	}
	return peak, nil
}
