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
		// One spare bit is for the ½, one for rounding down here, and one for the logarithm's own error.
		need := uint(float64(digits)*math.Log2(10)) + 3
		c := certifier{Match: m, opt: opt, emit: emit, need: need}
		for i, learner := range m.learners() {
			rule, ok := asRule(learner)
			actions := m.sizes()[i]
			for action := range actions {
				neverZero := ok && actions > 1 && !rule.Regularizer.Clips(action, actions)
				c.relative[i] = append(c.relative[i], neverZero)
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
		c := certifier{Match: m, opt: opt, emitBounds: emit, need: 32} // 2⁻³² is below BoundsWidth
		return c.run(ctx)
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

// The working precision is the bits that are needed, and some extra ones to lose.
const (
	// doubleBits is the need from which double words, with 104 bits, have too few to lose.
	doubleBits = 90
	// The first attempt in big numbers has this many extra bits: fewer with the ellipsoid, unless double words
	// have already failed.
	firstExtra, firstTrackedExtra = 128, 64
	// kinkTries is how many attempts in big numbers use the ellipsoid if a regularizer clips. At a kink that the
	// iterates approach for ever, it does worse than plain intervals.
	kinkTries = 2
)

func (c *certifier) run(ctx context.Context) error {
	rules, builtin := c.Rules()
	tracked := c.trackable()
	if builtin && c.need < doubleBits {
		err := ErrTooWide
		if !tracked || !c.scalar() { // on a larger game, plain intervals are much quicker for as long as they last
			err = attemptRules(ctx, c, interval.Double{}, false)
		}
		if tracked && errors.Is(err, ErrTooWide) {
			err = attemptRules(ctx, c, interval.Double{}, true)
		}
		if !errors.Is(err, ErrTooWide) {
			return err
		}
	}
	extra := uint(firstExtra)
	if tracked && c.need >= doubleBits {
		extra = firstTrackedExtra
	}
	for tries := 0; c.need+extra <= MaxPrecision; tries++ {
		like := interval.BigOf(new(big.Rat), c.need+extra)
		var err error
		if builtin {
			kinked := rules[X].Regularizer.Forgets(2) != interval.No || rules[Y].Regularizer.Forgets(2) != interval.No
			err = attemptRules(ctx, c, like, tracked && (!kinked || tries < kinkTries))
		} else {
			matrix := theory.BindGame(c.Game, like.Real(), false)
			err = attempt(ctx, c, plainEngine(c.Match, matrix, like.Real(), ownInReals(like.Real())), matrix)
		}
		if !errors.Is(err, ErrTooWide) {
			return err
		}
		extra = uint(float64(extra) * c.growth())
	}
	return fmt.Errorf("%w: round %d needs more than the limit of %d bits; ask for fewer rounds", theory.ErrUndecided, c.failedAt, MaxPrecision)
}

// growth is the factor by which the next attempt needs more extra bits. Where bits are lost, they are lost at a
// steady rate. The limits keep the attempts few, and one early failure from costing too much.
func (c *certifier) growth() float64 {
	const margin, least, most = 1.2, 1.5, 6
	return max(least, min(margin*float64(c.opt.Rounds)/float64(c.failedAt), most))
}

// moderate holds the entries, steps and curvatures whose product, a slope, the ellipsoid can square in float64.
var moderate = interval.Float{Lo: 1e-30, Hi: 1e30}

// trackable reports whether the ellipsoid can follow the match.
func (c *certifier) trackable() bool {
	rules, builtin := c.Rules()
	if !builtin || c.coordinates() > maxCoordinates || !(theory.BindGame(c.Game, interval.Float{}, c.centred()).Magnitude() < moderate.Hi) {
		return false
	}
	for i, rule := range rules {
		if !differentiable(rule.Regularizer, c.sizes()[i]) || !moderate.Contains(interval.FloatOf(rule.Step.value)) {
			return false
		}
	}
	return true
}

func attemptRules[T ball[T]](ctx context.Context, c *certifier, like T, tracked bool) error {
	matrix := theory.BindGame(c.Game, like, c.centred())
	if tracked {
		return attempt(ctx, c, newTrackedEngine(c.Match, matrix, like), matrix)
	}
	return attempt(ctx, c, plainEngine(c.Match, matrix, like, ownLearners[T]{}), matrix)
}
