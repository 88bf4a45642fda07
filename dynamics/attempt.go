package dynamics

import (
	"context"
	"errors"
	"fmt"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

const (
	// hopelessWidth ends an attempt between reports. A narrower enclosure may narrow again before the next one.
	hopelessWidth = 1e-3
	// leastReportBits holds a double word without loss.
	leastReportBits = 124
	// maxBoundsGap leaves room for rounding below the largest float64.
	maxBoundsGap = 1e300
)

// attempt runs at one precision, and reports rows until one is too wide.
func attempt[T interval.Arithmetic[T]](ctx context.Context, c *certifier, e engine[T], matrix theory.Matrix[T]) error {
	var argmins [2]theory.Argmin[interval.Big] // bound when first needed
	return drive(ctx, e, matrix, c.opt, c.reported, func(row Row[T], report bool) error {
		c.failedAt = row.T
		switch {
		case !report && (hopeless(row.X) || hopeless(row.Y)):
			return ErrTooWide
		case !report:
			return nil
		case c.emitBounds != nil:
			return reportBounds(c, row)
		}
		prec := max(row.Gap.Prec(), leastReportBits)
		toBig := func(v T) interval.Big { return v.Big(prec) }
		out := convert(row, c.opt.AllGaps, interval.Big{}, toBig)
		_, inDoubles := any(row.Gap).(interval.Double)
		for i, strategy := range [2][]interval.Big{out.X, out.Y} {
			if inDoubles && !c.narrowStrategy(i, strategy) {
				// A probability may only have underflowed, while the argument behind it is still sharp.
				if argmins[i] == nil {
					rules, _ := c.Rules()
					argmins[i] = theory.BindSimplex(rules[i].Regularizer, len(strategy), interval.Point(0).Big(prec))
				}
				argmins[i](appendAs(nil, e.arguments()[i], toBig), strategy, false)
			}
			if !c.narrowStrategy(i, strategy) {
				return c.diagnose(row.T, strategy)
			}
		}
		for _, gap := range out.gaps(c.opt.AllGaps) {
			if !gap.Narrow(c.need, false) {
				return ErrTooWide
			}
		}
		c.reported = row.T
		return c.emit(clamped(out))
	})
}

func hopeless[T interval.Arithmetic[T]](strategy []T) bool {
	for _, p := range strategy {
		if !(p.Float().Width() < hopelessWidth) {
			return true
		}
	}
	return false
}

func reportBounds[T interval.Arithmetic[T]](c *certifier, row Row[T]) error {
	if row.Gap.Float().Lo > maxBoundsGap {
		return errors.New("the gap is beyond the range of float64")
	}
	narrow := true
	out := convert(row, c.opt.AllGaps, interval.Undefined(), func(v T) interval.Float {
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
	for _, gap := range [...]*interval.Big{&row.Gap, &row.Best, &row.Average, &row.Mean} {
		if gap.Float().Lo < 0 {
			*gap = gap.Max(gap.FromFloat(0))
		}
	}
	return row
}
