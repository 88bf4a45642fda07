package proofs

import (
	"errors"
	"math"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
)

// scan is one pass over the blocks of a range. Each round that may be in the range ends up in all, or within doubts,
// unless the scan stops at a failure.
type scan struct {
	route
	skipped float64 // rounds up to this one have been stepped
	blocks  int     // that the leaps have given
	spare   int     // how many more blocks may be split to settle a doubt

	all Comparison // of the rounds in which the check holds

	doubt          Comparison     // the first
	doubts         interval.Float // holds every round in doubt; it runs from +∞ to −∞ if there are none
	lastEarlyDoubt float64        // the last of them within the horizon
	hopeless       bool           // finer leaps would not settle them

	failure  Comparison                           // the first, in a round that is certainly in the range
	failures struct{ first, last interval.Float } // the check fails from there on, until this last round
	done     bool
}

// Limits on splitting blocks.
const (
	// maxSplits keeps a scan to about a second. A block of 1e100 rounds takes some 50 to close in on one of them.
	maxSplits = 100_000
	// The least margin is sought to marginShare of itself, in pieces of 2^−marginDepth of a block. Below marginFloor,
	// float64 cannot tell one margin from another.
	marginFloor = 1e-12
	marginShare = 1e-3
	marginDepth = 6
)

func (s *sweep) scan(e effort, skipped float64) *scan {
	r, err := s.route(e)
	sc := &scan{route: r, skipped: skipped, spare: maxSplits, all: And(), doubts: interval.Float{Lo: math.Inf(1), Hi: math.Inf(-1)}}
	switch {
	case errors.Is(err, errNeverStarts), r.rounds.inhabited() == interval.No:
		return sc
	case err != nil:
		sc.cutShort(1, err)
		return sc
	}
	reached := 1.0
	ends := []leap.Round{r.first, r.last}
	for b, err := range r.run.Blocks(s.ctx, r.first, r.last) {
		if err != nil {
			sc.cutShort(reached, err)
			ends = ends[:1] // the last round is out of reach
			break
		}
		reached = b.At(leap.T).Lo
		sc.blocks++
		if sc.visit(b); sc.done {
			break
		}
	}
	if !sc.failing() && sc.doubts.Hi > 0 {
		sc.tryEnds(ends)
	}
	if r.endless != nil {
		sc.hopeless = sc.hopeless || sc.doubts.Hi < 0
		sc.suspect(interval.Float{Lo: endlessRounds, Hi: math.Inf(1)}, Undecided(r.endless))
	}
	if sc.all.state == held && !s.inhabited {
		sc.suspect(r.rounds.from.number.Hull(r.rounds.until.number), Undecided(errMayBeEmpty))
	}
	return sc
}

func (sc *scan) failing() bool { return sc.failure.state == failed }

// cutShort leaves the rest of the range in doubt.
func (sc *scan) cutShort(reached float64, err error) {
	sc.hopeless = !errors.Is(err, dynamics.ErrTooWide)
	sc.suspect(interval.Float{Lo: reached, Hi: max(reached, sc.rounds.until.number.Hi)}, Undecided(err))
}

func (sc *scan) suspect(t interval.Float, c Comparison) {
	if sc.doubts.Hi < 0 || sc.doubts.Hi <= Horizon && t.Hi > Horizon { // steps will speak for the early rounds
		sc.doubt, sc.doubt.imprecise = c, false
	}
	if t.Lo <= Horizon {
		sc.lastEarlyDoubt = max(sc.lastEarlyDoubt, min(t.Hi, Horizon))
	}
	sc.doubts = interval.Float{Lo: min(sc.doubts.Lo, t.Lo), Hi: max(sc.doubts.Hi, t.Hi)}
}

// tryEnds is for a range so short that no block is certainly in it. Its ends are.
func (sc *scan) tryEnds(ends []leap.Round) {
	if sc.rounds.inhabited() != interval.Yes || sc.endless != nil {
		return
	}
	places := []place{sc.rounds.from, sc.rounds.until}
	for i, round := range ends {
		if t := places[i].number; t.Lo >= 1 && !sc.failing() {
			if c := sc.single(round, places[i].exactly(sc.like)); c.state == failed {
				sc.failure, sc.failures.first, sc.failures.last = c, t, t
			}
		}
	}
}

// number encloses the rounds of a block that are in the range.
func (sc *scan) number(b leap.Block) interval.Float {
	return b.At(leap.T).Clamp(interval.Float{Lo: sc.rounds.from.number.Lo, Hi: max(sc.rounds.from.number.Lo, sc.rounds.until.number.Hi)})
}

func (sc *scan) checkBlock(b leap.Block) Comparison {
	return sc.check(Rounds{like: sc.like, bounds: func(q leap.Quantity) interval.Float {
		if q == leap.T {
			return sc.number(b)
		}
		return b.At(q)
	}})
}

// visit settles a block, or else its halves, in the order of their rounds.
func (sc *scan) visit(b leap.Block) {
	if sc.done || b.At(leap.T).Hi <= sc.skipped {
		return
	}
	switch c := sc.checkBlock(b); {
	case c.state == failed || c.undefined && !sc.failing():
		sc.fails(b, c)
	case c.state == unknown && !c.undefined:
		sc.split(b, c)
	case sc.failing():
		sc.done = true
	default:
		_, certain := b.Certain()
		sc.inhabited = sc.inhabited || certain
		sc.tighten(b, c, 0)
	}
}

// split gives up on a block in which neither the ends nor the middle can be decided, as smaller pieces would be no sharper than those.
func (sc *scan) split(b leap.Block, c Comparison) {
	first, last := b.Ends()
	undecided := func(end leap.Block) bool {
		c := sc.checkBlock(end)
		return c.state == unknown && !c.undefined
	}
	early, late, ok := b.Halves()
	_, middle := early.Ends()
	if sc.spare--; !ok || sc.spare < 0 || undecided(first) && undecided(last) && undecided(middle) {
		sc.suspect(sc.number(b), c.in(realOf(sc.number(b), sc.like), false))
		return
	}
	sc.visit(early)
	sc.visit(late)
}

// fails records a block in which the check fails, or is undefined, in every round.
func (sc *scan) fails(b leap.Block, c Comparison) {
	certain, ok := b.Certain()
	if !ok {
		sc.suspect(sc.number(b), c.in(realOf(sc.number(b), sc.like), false))
		return
	}
	first, last := certain.Ends()
	if !sc.failing() {
		if sharper := sc.checkBlock(first); sharper.state == failed {
			c = sharper
		}
		sc.failure, sc.failures.first = c.in(realOf(sc.number(first), sc.like), true), sc.number(first)
	}
	// A round well inside the failures shows them best. Steps find an early one.
	sc.failures.last = sc.number(last)
	sc.done = sc.failures.first.Hi <= Horizon || sc.failures.last.Lo > 2*sc.failures.first.Hi
}

// tighten records a block in which the check holds. If that may have the least margin so far, it looks for the round.
func (sc *scan) tighten(b leap.Block, c Comparison, depth int) {
	include := func(b leap.Block, c Comparison) { sc.all.include(c.At(realOf(sc.number(b), sc.like))) }
	if !sc.all.mayTighten(c) {
		c.parts = nil
		sc.all.include(c)
		return
	}
	first, last := b.Ends()
	for _, end := range []leap.Block{first, last} {
		if sharper := sc.checkBlock(end); sharper.state == c.state {
			include(end, sharper)
		}
	}
	early, late, ok := b.Halves()
	if ok && depth < marginDepth && sc.all.mayTighten(c) {
		for _, half := range []leap.Block{early, late} {
			if sharper := sc.checkBlock(half); sharper.state == c.state {
				sc.tighten(half, sharper, depth+1)
			}
		}
	}
	if sc.all.state == held && c.state == held {
		c.parts = nil
	}
	include(b, c)
}

// mayTighten reports whether an inequality of the term may have noticeably less room than it has so far.
func (c Comparison) mayTighten(term Comparison) bool {
	return slices.ContainsFunc(term.parts, func(p part) bool {
		i := slices.IndexFunc(c.parts, p.sameInequality)
		return i < 0 || max(p.leastRoom(), marginFloor) < c.parts[i].leastRoom()*(1-marginShare)
	})
}

// leastRoom is the margin where the two enclosures are nearest.
func (p part) leastRoom() float64 {
	lower, upper := p.observed.rough, p.claimed.rough
	if p.relation == atLeast || p.relation == above {
		lower, upper = upper, lower
	}
	return (upper.Lo - lower.Hi) / max(math.Abs(upper.Lo), math.Abs(lower.Hi))
}
