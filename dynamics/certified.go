package dynamics

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// MaxPrecision is the working precision, in bits, at which a certified run gives up.
const MaxPrecision = 1 << 18

// Certified plays in interval arithmetic, and finds the working precision itself. Each enclosure is at most
// ½·10^−digits wide: times its value for a probability, but outright for a gap and for a probability that
// the regularizer can clip to 0 or that comes from a learner of your own.
func (m Match) Certified(ctx context.Context, digits int, opt Options) iter.Seq2[Row[interval.Big], error] {
	return stream(m, opt, func(emit func(Row[interval.Big]) error) error {
		if digits < 1 || digits > MaxDigits {
			return fmt.Errorf("the digits are limited to 1 ≤ digits ≤ %d", MaxDigits)
		}
		c := certifier{Match: m, opt: opt, emit: emit, need: uint(float64(digits)*math.Log2(10)) + 3}
		for i, learner := range m.learners() {
			rule, ok := learner.(Rule)
			for action := range m.sizes()[i] {
				c.relative[i] = append(c.relative[i], ok && m.sizes()[i] > 1 && !rule.Regularizer.Clips(action, m.sizes()[i]))
			}
		}
		return c.run(ctx)
	})
}

// BoundsWidth is the greatest width of an enclosure from [Match.Bounds], relative for a gap above 1.
const BoundsWidth = 1e-9

// Bounds is like Certified, with float64 intervals no wider than [BoundsWidth]. It suits plots and measurements.
func (m Match) Bounds(ctx context.Context, opt Options) iter.Seq2[Row[interval.Float], error] {
	return stream(m, opt, func(emit func(Row[interval.Float]) error) error {
		return (&certifier{Match: m, opt: opt, emitBounds: emit, need: 32}).run(ctx)
	})
}

// certifier repeats a run at rising precision, and reports each row once.
type certifier struct {
	Match
	opt        Options
	emit       func(Row[interval.Big]) error
	emitBounds func(Row[interval.Float]) error // if set, it takes the place of emit
	need       uint                            // 2^−need is below the width asked for
	relative   [2][]bool                       // by player and action
	reported   int64
	failedAt   int64
}

// ErrTooWide is wrapped by errors that more effort or precision may cure.
var ErrTooWide = errors.New("an enclosure is too wide")

func (c *certifier) run(ctx context.Context) error {
	rules, builtin := c.rules()
	tracked := c.trackable()
	if builtin && c.need < 90 {
		if err := attemptBall(ctx, c, interval.Double{}, tracked); !errors.Is(err, ErrTooWide) {
			return err
		}
	}
	extra := uint(128)
	if tracked && c.need >= 90 {
		extra = 64 // the ellipsoid loses few bits
	}
	for tries := 0; c.need+extra <= MaxPrecision; tries++ {
		like := interval.BigOf(new(big.Rat), c.need+extra)
		var err error
		if builtin {
			// At a kink that the iterates approach for ever, the ellipsoid does worse than plain intervals.
			kinked := rules[0].Regularizer.Forgets(2) != interval.No || rules[1].Regularizer.Forgets(2) != interval.No
			err = attemptBall(ctx, c, like, tracked && (!kinked || tries < 2))
		} else {
			matrix := theory.BindGame(c.Game, like.Real(), false)
			err = attempt(ctx, c, plainEngine(c.Match, matrix, like.Real()), matrix)
		}
		if !errors.Is(err, ErrTooWide) {
			return err
		}
		// Where bits are lost, they are lost at a steady rate.
		growth := max(1.5, min(1.2*float64(c.opt.Rounds)/float64(c.failedAt), 6))
		extra = uint(float64(extra) * growth)
	}
	return fmt.Errorf("%w: round %d needs more than the limit of %d bits; ask for fewer rounds", theory.ErrUndecided, c.failedAt, MaxPrecision)
}

// trackable reports whether the slopes that the ellipsoid needs fit in float64.
func (c *certifier) trackable() bool {
	if !c.scalar() || !(theory.BindGame(c.Game, interval.Float{}, c.centred()).Magnitude() < 1e30) {
		return false
	}
	rules, _ := c.rules()
	for _, rule := range rules {
		curvature, step := rule.Regularizer.Curvature(), interval.FloatOf(rule.Step.value)
		if inf := curvature.Inf.Float(); curvature.Strong != interval.Yes || inf.Lo < 1e-30 || inf.Hi > 1e30 || step.Lo < 1e-30 || step.Hi > 1e30 {
			return false
		}
	}
	return true
}

func attemptBall[T ball[T]](ctx context.Context, c *certifier, like T, tracked bool) error {
	matrix := theory.BindGame(c.Game, like, c.centred())
	if rules, _ := c.rules(); tracked {
		return attempt(ctx, c, newTrackedEngine(foldedSeats(c.Game, rules), like), matrix)
	}
	return attempt(ctx, c, plainEngine(c.Match, matrix, like), matrix)
}

func attempt[T interval.Arithmetic[T]](ctx context.Context, c *certifier, e engine[T], matrix theory.Matrix[T]) error {
	var unbounded [2]theory.Argmin[interval.Big]
	return drive(ctx, c.Match, e, matrix, c.opt, c.reported, func(row Row[T], report bool) error {
		c.failedAt = row.T
		if !report {
			// An enclosure may narrow again before the next report, so only a hopeless one ends the attempt.
			for _, strategy := range [2][]T{row.X, row.Y} {
				for _, p := range strategy {
					if !(p.Float().Width() < 1e-3) {
						return ErrTooWide
					}
				}
			}
			return nil
		}
		if c.emitBounds != nil {
			return reportBounds(c, row)
		}
		prec := max(row.Gap.Prec(), 124)
		out := convert(row, c.opt.AllGaps, func(v T) interval.Big { return v.Big(prec) })
		for i, strategy := range [2][]interval.Big{out.X, out.Y} {
			if _, isDouble := any(row.Gap).(interval.Double); isDouble && !c.narrowStrategy(i, strategy) {
				// A probability may only have underflowed, while the argument behind it is still sharp.
				if rules, _ := c.rules(); unbounded[i] == nil {
					unbounded[i] = theory.BindSimplex(rules[i].Regularizer, len(strategy), out.Gap.FromFloat(0).Big(prec))
				}
				u := convert(Row[T]{X: e.arguments()[i]}, false, func(v T) interval.Big { return v.Big(prec) }).X
				unbounded[i](u, strategy, false)
			}
			if !c.narrowStrategy(i, strategy) {
				return c.diagnose(row.T, strategy)
			}
		}
		if !out.Gap.Narrow(c.need, false) || c.opt.AllGaps && (!out.Best.Narrow(c.need, false) || !out.Average.Narrow(c.need, false)) {
			return ErrTooWide
		}
		c.reported = row.T
		return c.emit(clamped(out))
	})
}

func reportBounds[T interval.Arithmetic[T]](c *certifier, row Row[T]) error {
	if row.Gap.Float().Lo > 1e300 {
		return errors.New("the gap is beyond the range of float64")
	}
	narrow := true
	out := convert(row, c.opt.AllGaps, func(v T) interval.Float {
		f := v.Float().Max(interval.Float{})
		narrow = narrow && f.Width() <= BoundsWidth*max(1, f.Lo)
		return f
	})
	if !narrow {
		return ErrTooWide
	}
	c.reported = row.T
	return c.emitBounds(out)
}

func (c *certifier) narrowStrategy(player int, strategy []interval.Big) bool {
	for action, p := range strategy {
		if !p.Narrow(c.need, c.relative[player][action]) {
			return false
		}
	}
	return true
}

// diagnose tells a probability that no precision can hold from one that needs more.
func (c *certifier) diagnose(t int64, strategy []interval.Big) error {
	for _, p := range strategy {
		if !p.Narrow(c.need, true) && p.Narrow(1<<56, false) {
			return fmt.Errorf("%w: in round %d a probability is below 2^−2⁵⁶, the least that can be held", theory.ErrUndecided, t)
		}
	}
	return ErrTooWide
}

// clamped cuts off the parts of enclosures that no probability or gap can reach.
func clamped(row Row[interval.Big]) Row[interval.Big] {
	for _, strategy := range [2][]interval.Big{row.X, row.Y} {
		for i, p := range strategy {
			if f := p.Float(); f.Lo < 0 || f.Hi > 1 {
				strategy[i] = p.Max(p.FromFloat(0)).Min(p.FromFloat(1))
			}
		}
	}
	for _, gap := range [3]*interval.Big{&row.Gap, &row.Best, &row.Average} {
		if gap.Float().Lo < 0 {
			*gap = gap.Max(gap.FromFloat(0))
		}
	}
	return row
}
