package proofs

import (
	"iter"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
)

// step is one round of a stepped run. It lasts until the next.
type step struct {
	t     int64
	rough Rounds

	like      interval.Real
	fractions cursor[interval.Real]
	digits    cursor[interval.Big]
}

// tieRounds is how far a run in fractions is followed. They have outgrown any working precision long before.
const tieRounds = 10_000

// steps gives the rounds from first to last in float64 intervals. Two slower runs follow only as far as they are needed.
func (tr *Trajectory) steps(first, last int64) iter.Seq2[*step, error] {
	return func(yield func(*step, error) bool) {
		if last < max(first, 1) {
			return
		}
		const bitsPerDigit = 4 // rounded up, so that there are bits to spare
		opt, prec := dynamics.Options{Rounds: last, AllGaps: true}, tr.like.Prec()
		s := &step{like: tr.like}
		s.fractions.rows = tr.match.Reals(tr.ctx, prec, opt)
		s.digits.rows = tr.match.Certified(tr.ctx, min(int(prec/bitsPerDigit), dynamics.MaxDigits), opt)
		defer s.fractions.close()
		defer s.digits.close()

		var row dynamics.Row[interval.Float]
		var err error
		s.rough = Rounds{like: tr.like, bounds: func(q leap.Quantity) interval.Float { return quantityOf(&row, q) }}
		for row, err = range tr.match.Bounds(tr.ctx, opt) {
			if s.t = row.T; (err != nil || row.T >= first) && !yield(s, err) {
				return
			}
		}
	}
}

// lookCloser shows the round in fractions, which decide ties, and then to the working precision, until that is enough.
func (s *step) lookCloser(enough func(Rounds) bool) {
	if s.t <= tieRounds && s.fractions.reach(s.t) {
		if enough(preciseRound(s.like, func(q leap.Quantity) interval.Real { return quantityOf(&s.fractions.row, q) })) {
			return
		}
	}
	if s.digits.reach(s.t) {
		enough(preciseRound(s.like, func(q leap.Quantity) interval.Real { return quantityOf(&s.digits.row, q).Real() }))
	}
}

// cursor reads a run on demand.
type cursor[T any] struct {
	rows iter.Seq2[dynamics.Row[T], error]
	row  dynamics.Row[T]
	next func() (dynamics.Row[T], error, bool)
	stop func()
}

// reach moves on to round t, and reports whether the run got there.
func (c *cursor[T]) reach(t int64) bool {
	if c.next == nil {
		c.next, c.stop = iter.Pull2(c.rows)
	}
	for c.row.T < t {
		row, err, ok := c.next()
		if err != nil || !ok {
			return false
		}
		c.row = row
	}
	return true
}

func (c *cursor[T]) close() {
	if c.stop != nil {
		c.stop()
	}
}
