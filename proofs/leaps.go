package proofs

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
)

// leapOrStep leaps at rising effort. Steps settle the early rounds that leaps leave in doubt, as they can tell a tie,
// and in the end any later ones that they can reach.
func (s *sweep) leapOrStep(first effort) Comparison {
	if c := s.recheck(first); c.state == failed {
		return c
	}
	var (
		scanned *scan
		failure Comparison // the best so far
		early   = And()    // of the rounds up to stepped
		stepped float64
		opening = firstOpeningSteps
	)
	first.refine(func(e effort) (again bool) {
		scanned = s.scan(e, stepped)
		finer := float64(opening + scanned.blocks*stepsPerFinerBlock) // what the next effort would cost, in steps
		opening *= openingGrowth
		if scanned.failing() {
			failure, again = s.witness(scanned)
			return again && finer <= namingEffort || failure.blurred() && finer <= sharpeningEffort
		}
		if stepped == 0 && scanned.doubts.Lo <= Horizon {
			stepped = scanned.lastEarlyDoubt
			early = s.stepBy(stepped)
		}
		inDoubt := early.Holds() == interval.Yes && scanned.doubts.Hi > stepped
		return inDoubt && !scanned.hopeless && finer <= min(scanned.doubts.Hi, greatestEffort)
	})
	switch {
	case failure.state == failed || scanned.failing():
		return failure
	case early.Holds() != interval.Yes || scanned.doubts.Hi <= stepped:
		return And(early, scanned.all)
	case scanned.doubts.Hi <= maxFallbackSteps:
		return And(s.stepBy(scanned.doubts.Hi), scanned.all)
	}
	return scanned.doubt
}

// The cost of finer leaps, in steps. It only decides which way is tried.
const (
	// They take about three times the blocks, and a block costs about three steps.
	stepsPerFinerBlock = 10
	// They also take six times as many of the first rounds at high precision.
	firstOpeningSteps, openingGrowth = 2000, 6
	// What it is worth to give a witness more digits, to give it an exact round, and to settle a doubt.
	sharpeningEffort, namingEffort, greatestEffort = 10_000, 100_000, 2_000_000
)

// blurred reports whether the comparison fails, with an observed value that is not known to three digits.
func (c Comparison) blurred() bool {
	const threeDigits = 1e-3
	observed := c.broken().observed.rough
	return c.state == failed && observed.Width() > threeDigits*observed.Mag()
}

// recheck looks first at the round of a stored witness. That need not be the first that fails, and another machine
// or version may leap in other blocks.
func (s *sweep) recheck(first effort) (c Comparison) {
	if !s.recorded.Present() || !s.recorded.IsInt() || interval.FloatOf(s.recorded.Rat).Lo <= Horizon {
		return c
	}
	first.refine(func(e effort) (again bool) {
		r, err := s.route(e)
		if err != nil {
			return errors.Is(err, dynamics.ErrTooWide)
		}
		c = r.numbered(s.recorded.Rat)
		return c.state == unknown && c.imprecise
	})
	return c
}

// witness turns the failure that a scan found into one in an exact round, which a run can show. If it cannot, it
// reports whether finer leaps may.
func (s *sweep) witness(scanned *scan) (failure Comparison, again bool) {
	first, last := scanned.failures.first, scanned.failures.last
	if first.Hi > Horizon {
		if t := roundBetween(first.Hi, last.Lo); t != nil {
			if c := scanned.numbered(t); c.state == failed {
				return c, false
			}
		}
	}
	if first.Hi <= maxSearchSteps {
		switch c := s.stepBy(first.Hi); {
		case c.state == failed:
			return c, false
		case c.Holds() == interval.Yes:
			return Undecided(fmt.Errorf("leaps and steps disagree by round %.0f", first.Hi)), false
		}
	}
	const finestResolution = 1e-8 // of a time, relative to it
	return scanned.failure, last.Center() > first.Center()*(1+finestResolution)
}

// roundBetween is a short whole number near the middle of a range, or nil.
func roundBetween(lo, hi float64) *big.Rat {
	const floatDigits = 17
	if !(lo <= hi) {
		return nil
	}
	quarter := (hi - lo) / 4
	middleHalf := interval.Float{Lo: math.Floor(lo + quarter), Hi: math.Ceil(hi - quarter)}
	end := new(big.Rat).SetFloat64(middleHalf.Hi)
	for digits := 1; digits <= floatDigits; digits++ {
		if t := interval.Round(end, digits, interval.Down); interval.FloatOf(t).Hi >= middleHalf.Lo {
			return t
		}
	}
	return end
}

// route is the range at one effort.
type route struct {
	*sweep
	rounds      stretch
	run         *leap.Run
	first, last leap.Round
	endless     error // if the stage that would end it never does
}

// endlessRounds is how far a range that never ends is searched for a failure.
const endlessRounds = 1e110

// route walks the stages that the marks name. If the range never starts, its error is errNeverStarts.
func (s *sweep) route(e effort) (r route, err error) {
	r = route{sweep: s, run: e.run}
	legs := map[lap.Stage]*lap.Leg{}
	var missing error
	time := func(stage lap.Stage) interval.Float {
		s.needStage(stage)
		leg, failure := e.lap.Leg(s.ctx, stage)
		legs[stage] = leg
		switch {
		case failure == nil:
			return leg.End().Number()
		case errors.Is(failure, lap.ErrNever):
			missing = failure
			return never
		}
		err = failure
		return interval.Float{Lo: 1, Hi: math.Inf(1)}
	}
	r.rounds = s.locate(time, time)
	from, until := r.rounds.from, r.rounds.until
	switch {
	case err != nil:
		return r, err
	case from.staged && legs[from.stage] == nil:
		s.whyEmpty = missing.Error()
		return r, errNeverStarts
	case !from.offset.Defined() || !until.offset.Defined():
		return r, missing
	}
	round := func(p place) leap.Round {
		if p.staged {
			return legs[p.stage].End().Shifted(p.offset.Float())
		}
		return leap.Somewhere(p.number)
	}
	if r.first = round(from); until.staged && legs[until.stage] == nil {
		r.last, r.endless = leap.Somewhere(interval.Point(endlessRounds)), fmt.Errorf("%w, so the range has no end", missing)
	} else {
		r.last = round(until)
	}
	return r, nil
}

var errNeverStarts = errors.New("the range never starts")

// numbered checks round t, if that is certainly in the range.
func (r route) numbered(t *big.Rat) Comparison {
	number := r.like.FromRat(t)
	if !r.rounds.holds(number) {
		return Comparison{}
	}
	return r.single(leap.Numbered(t), number)
}

// single checks one round that is certainly in the range, however many blocks may hold it.
func (r route) single(round leap.Round, number interval.Real) Comparison {
	var blocks []leap.Block
	for b, err := range r.run.Blocks(r.ctx, round, round) {
		if err != nil {
			return Undecided(err)
		}
		blocks = append(blocks, b)
	}
	if len(blocks) == 0 {
		return Comparison{}
	}
	hull := func(q leap.Quantity) interval.Float {
		if q == leap.T {
			return number.Float()
		}
		all := blocks[0].At(q)
		for _, b := range blocks[1:] {
			all = all.Hull(b.At(q))
		}
		return all
	}
	precise := func(q leap.Quantity) interval.Real {
		if q == leap.T {
			return number
		}
		return realOf(Rounds{bounds: hull}.Bounds(q), r.like)
	}
	return r.check(Rounds{like: r.like, bounds: hull, precise: precise}).in(number, true)
}
