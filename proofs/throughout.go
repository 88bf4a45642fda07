package proofs

import (
	"errors"
	"fmt"
	"math"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
)

// Limits on stepping. A round takes some microseconds.
const (
	// maxSteps is the longest range that is stepped where there are no leaps.
	maxSteps = 100_000_000
	// maxFallbackSteps is how far steps go to settle what the finest leaps could not.
	maxFallbackSteps = 10_000_000
	// maxSearchSteps is how far they go to find a round: a stage time, or the first that fails.
	maxSearchSteps = 1_000_000
	// maxRetryWork limits the rounds times the bits at which a round is still tried at a higher precision.
	maxRetryWork = 10_000_000
)

// Throughout checks every round from one mark to another, both included. It leaps where it can and steps where it must.
//
// The check gets blocks of rounds, and smaller or sharper ones where it cannot decide. It must be a comparison of
// their enclosures, which then holds or fails for each round in the block. Where a mark is uncertain, the result holds
// only if the check does on every round that may be in the range, and fails only in a round that certainly is.
func (tr *Trajectory) Throughout(from, until Mark, check func(Rounds) Comparison) Comparison {
	s := &sweep{Trajectory: tr, from: from, until: until, check: check}
	var c Comparison
	if first := tr.firstEffort(); first != nil {
		c = s.leapOrStep(*first)
	} else {
		c = s.stepAll()
	}
	switch {
	case s.inhabited:
	case c.state == held:
		return Undecided(errMayBeEmpty)
	case c.state == empty:
		c.reason = "no round is in its range, as " + s.whyEmpty
	}
	return c
}

var errMayBeEmpty = errors.New("the ends of the range are too close to tell whether it has a round")

// sweep is one call of Throughout.
type sweep struct {
	*Trajectory
	from, until Mark
	check       func(Rounds) Comparison
	inhabited   bool   // the range has been shown to have a round
	whyEmpty    string // if it turns out to have none
}

// locate places the range, given the stage times for each end. A range that starts before round 1 starts there.
func (s *sweep) locate(from, until func(lap.Stage) interval.Float) stretch {
	rounds := stretch{s.from.locate(s.like, from, interval.Up), s.until.locate(s.like, until, interval.Down)}
	if rounds.from.number.Hi < 1 {
		rounds.from = Round(s.like.Frac(1, 1)).locate(s.like, from, interval.Up)
	}
	s.inhabited = s.inhabited || rounds.inhabited() == interval.Yes
	s.whyEmpty = fmt.Sprintf("that would run from %s until %s", rounds.from.text(), rounds.until.text())
	return rounds
}

// timesBy finds the stage times by steps, as far as they come within the limit.
func (s *sweep) timesBy(limit float64) func(lap.Stage) interval.Float {
	return func(stage lap.Stage) interval.Float { return s.steppedTime(stage, int64(limit)) }
}

// timesFor finds them as far as it takes to tell whether the mark is past the last round. For a computed mark, such as
// T2/2, how far that is can only be guessed.
func (s *sweep) timesFor(m Mark, last float64) func(lap.Stage) interval.Float {
	limit := max(2*last, Horizon)
	if m.staged {
		limit = last - m.locate(s.like, s.timesBy(0), interval.Down).offset.Float().Lo
	}
	return s.timesBy(min(max(limit, 0), maxSteps))
}

// stepAll is for a play that cannot be leaped. A range that is too long can still be refuted in its first rounds.
func (s *sweep) stepAll() Comparison {
	untilTimes := s.timesBy(maxSearchSteps)
	last := s.until.locate(s.like, untilTimes, interval.Down).number.Hi
	if last > maxSteps {
		rounds := s.locate(s.timesBy(Horizon), untilTimes)
		if c := s.step(rounds, Horizon); c.state == failed || rounds.inhabited() == interval.No {
			return c
		}
		limit := maxSteps
		if math.IsInf(last, 1) {
			limit = maxSearchSteps
		}
		return Undecided(fmt.Errorf("this play cannot be leaped, and the range does not end within the %d rounds that are stepped", limit))
	}
	return s.step(s.locate(s.timesFor(s.from, last), untilTimes), maxSteps)
}

// stepBy checks those rounds of the range that are no later than the limit.
func (s *sweep) stepBy(limit float64) Comparison {
	return s.step(s.locate(s.timesFor(s.from, limit), s.timesFor(s.until, limit)), limit)
}

// step stops at the first round that fails, or at the limit.
func (s *sweep) step(rounds stretch, limit float64) Comparison {
	first, last := max(rounds.from.number.Lo, 1), min(rounds.until.number.Hi, limit)
	all := And()
	if first > last || rounds.inhabited() == interval.No {
		return all
	}
	for round, err := range s.steps(int64(first), int64(last)) {
		if err != nil {
			return And(all, unreached(err))
		}
		c := s.check(round.rough)
		if c.imprecise && all.state != unknown { // after one doubt, only a failure can change the answer
			round.lookCloser(func(r Rounds) bool {
				c = s.check(r)
				return !c.imprecise
			})
		}
		t := float64(round.t)
		certain := rounds.from.number.Hi <= t && t <= rounds.until.number.Lo
		s.inhabited = s.inhabited || certain
		c.imprecise = c.imprecise && all.state != unknown && t*float64(s.like.Prec()) <= maxRetryWork
		if c.state == held && !all.tightenedBy(c) { // most rounds, which need no name
			c.parts = nil
		} else {
			c = c.in(s.like.FromFloat(t), certain)
		}
		if all.include(c); all.state == failed {
			break
		}
	}
	return all
}

// in is what a comparison in round t means for a range, which may or may not have that round.
func (c Comparison) in(t interval.Real, certain bool) Comparison {
	switch {
	case c.undefined && certain:
		refuse("in round %s, %s", roundText(t), c.reason)
	case c.state == failed && !certain:
		return Comparison{reason: fmt.Sprintf("it fails in round %s, which may or may not be in the range", roundText(t))}
	case c.state == unknown:
		c.reason, c.undefined = fmt.Sprintf("in round %s, %s", roundText(t), c.Reason()), false
	}
	return c.At(t)
}

func roundText(t interval.Real) string {
	const shownDigits = 7
	if t.IsExact() {
		return interval.Text(t.Rat())
	}
	return t.Enclosure(shownDigits).String()
}
