package dynamics

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// drive plays the rounds, and calls visit on those to report and, every few milliseconds, on one in between.
// Such a row has no gaps. Rows up to skip were reported by an earlier attempt.
func drive[T interval.Arithmetic[T]](ctx context.Context, e engine[T], matrix theory.Matrix[T], opt Options, skip int64,
	visit func(row Row[T], report bool) error,
) error {
	every := max(opt.Every, 1)
	var lx, ly []T
	var totals gapTotals[T]
	var pace pacer
	for t := int64(1); ; {
		x, y, err := e.play()
		if err != nil {
			return err
		}
		if t == 1 {
			lx, ly = make([]T, len(x)), make([]T, len(y))
		}
		row := Row[T]{T: t, X: x, Y: y}
		report := t > skip && (t%every == 0 || t == opt.Rounds)
		if report || opt.AllGaps {
			matrix.Losses(x, y, lx, ly)
			row.Gap = theory.GapOfLosses(lx, ly)
		}
		if opt.AllGaps {
			totals.add(&row, lx, ly, report)
		}
		if err := visit(row, report); err != nil || t == opt.Rounds {
			return err
		}

		next := t + 1
		if !opt.AllGaps {
			nextMultiple := (max(t, skip)/every + 1) * every
			next = min(nextMultiple, opt.Rounds)
		}
		stride, due := pace.limit(next-t, t)
		if due && ctx.Err() != nil {
			return ctx.Err()
		}
		if due && opt.Progress != nil {
			opt.Progress(t)
		}
		e.advance(stride)
		t += stride
	}
}

// pacer sizes the stretches of rounds between looks at the clock so that each lasts about stretchTime.
type pacer struct {
	size, left int64
	since      time.Time
}

const stretchTime = 16 * time.Millisecond

// limit shortens a stride from round t to fit the stretch. due is set at the start of a new stretch.
func (p *pacer) limit(stride, t int64) (limited int64, due bool) {
	due = p.left == 0
	if due {
		if time.Since(p.since) < stretchTime {
			p.size *= 2
		} else {
			p.size /= 2
		}
		// A stretch is also short beside the run so far, so that an attempt that fails is caught near that round.
		p.size = max(min(p.size, t/4), 1)
		p.left, p.since = p.size, time.Now()
	}
	stride = min(stride, p.left)
	p.left -= stride
	return stride, due
}

// gapTotals accumulates what [Options.AllGaps] adds to a row.
type gapTotals[T interval.Arithmetic[T]] struct {
	best, sum T
	lx, ly    []T
}

func (g *gapTotals[T]) add(row *Row[T], lx, ly []T, report bool) {
	if row.T == 1 {
		g.best, g.sum = row.Gap, row.Gap.FromFloat(0)
		g.lx, g.ly = zeros(len(lx), row.Gap), zeros(len(ly), row.Gap)
	}
	g.best = g.best.Min(row.Gap)
	g.sum = g.sum.Add(row.Gap)
	for i := range lx {
		g.lx[i] = g.lx[i].Add(lx[i])
	}
	for j := range ly {
		g.ly[j] = g.ly[j].Add(ly[j])
	}
	if report {
		rounds := row.Gap.FromFloat(float64(row.T))
		row.Best = g.best
		// Losses are linear in the strategies, so the totals are the losses of the averages times t.
		row.Average = theory.GapOfLosses(g.lx, g.ly).Div(rounds)
		row.Mean = g.sum.Div(rounds)
	}
}

// convert copies a row into another type. Without allGaps, the gaps that it lacks are set to undefined.
func convert[T, U any](row Row[T], allGaps bool, undefined U, to func(T) U) Row[U] {
	split := len(row.X)
	both := make([]U, 0, split+len(row.Y))
	both = appendAs(both, row.X, to)
	both = appendAs(both, row.Y, to)
	out := Row[U]{T: row.T, X: slices.Clip(both[:split]), Y: both[split:], Gap: to(row.Gap)}
	out.Best, out.Average, out.Mean = undefined, undefined, undefined
	if allGaps {
		out.Best, out.Average, out.Mean = to(row.Best), to(row.Average), to(row.Mean)
	}
	return out
}

func appendAs[T, U any](out []U, values []T, to func(T) U) []U {
	for _, v := range values {
		out = append(out, to(v))
	}
	return out
}

var errStopped = errors.New("the caller stopped ranging")

// stream turns a run into an iterator. An error, if there is one, comes last.
func stream[T any](m Match, opt Options, run func(emit func(Row[T]) error) error) iter.Seq2[Row[T], error] {
	return func(yield func(Row[T], error) bool) {
		err := cmp.Or(opt.check(), m.Check())
		if err == nil {
			err = run(func(row Row[T]) error {
				if !yield(row, nil) {
					return errStopped
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Row[T]{}, err)
		}
	}
}
