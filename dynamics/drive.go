package dynamics

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// plainEngine is the engine that makes no attempt to limit the growth of enclosures.
func plainEngine[T interval.Arithmetic[T]](m Match, matrix theory.Matrix[T], like T) engine[T] {
	if rules, _ := m.rules(); m.scalar() {
		return newScalarEngine(foldedSeats(m.Game, rules), like)
	}
	return newSimplexEngine(m, matrix, like)
}

// drive plays the rounds, and calls visit on those to report and, every few milliseconds, on one in between.
// Such a row has no gaps. Rows up to skip were reported by an earlier attempt.
func drive[T interval.Arithmetic[T]](ctx context.Context, m Match, e engine[T], matrix theory.Matrix[T], opt Options, skip int64,
	visit func(row Row[T], report bool) error,
) error {
	every, sizes := max(opt.Every, 1), m.sizes()
	lx, ly := make([]T, sizes[0]), make([]T, sizes[1])
	var totals gapTotals[T]
	var pace pacer
	for t := int64(1); ; {
		x, y := e.play()
		if len(x) != sizes[0] || len(y) != sizes[1] {
			return fmt.Errorf("round %d: the learners played %d and %d actions in a %d×%d game", t, len(x), len(y), sizes[0], sizes[1])
		}
		row, report := Row[T]{T: t, X: x, Y: y}, t > skip && (t%every == 0 || t == opt.Rounds)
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
		stride := min((max(t, skip)/every+1)*every, opt.Rounds) - t
		if opt.AllGaps {
			stride = 1
		}
		stride, due := pace.limit(stride, t)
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

// pacer sizes the strides between looks at the clock so that each lasts a few milliseconds.
type pacer struct {
	size, left int64
	since      time.Time
}

func (p *pacer) limit(stride, t int64) (limited int64, due bool) {
	if due = p.left == 0; due {
		if time.Since(p.since) < 4*time.Millisecond {
			p.size *= 2
		} else {
			p.size /= 2
		}
		p.size = max(min(p.size, t/4), 1)
		p.left, p.since = p.size, time.Now()
	}
	stride = min(stride, p.left)
	p.left -= stride
	return stride, due
}

// gapTotals accumulates what the best and the average gap need.
type gapTotals[T interval.Arithmetic[T]] struct {
	best   T
	lx, ly []T
}

func (g *gapTotals[T]) add(row *Row[T], lx, ly []T, report bool) {
	if row.T == 1 {
		g.best, g.lx, g.ly = row.Gap, zeros(len(lx), row.Gap), zeros(len(ly), row.Gap)
	}
	g.best = g.best.Min(row.Gap)
	for i := range lx {
		g.lx[i] = g.lx[i].Add(lx[i])
	}
	for j := range ly {
		g.ly[j] = g.ly[j].Add(ly[j])
	}
	if report { // losses are linear in the strategies, so these are the losses of the averages times t
		row.Best, row.Average = g.best, theory.GapOfLosses(g.lx, g.ly).Div(row.Gap.FromFloat(float64(row.T)))
	}
}

// convert copies a row into another type.
func convert[T, U any](row Row[T], allGaps bool, to func(T) U) Row[U] {
	values := make([]U, 0, len(row.X)+len(row.Y))
	for _, strategy := range [2][]T{row.X, row.Y} {
		for _, p := range strategy {
			values = append(values, to(p))
		}
	}
	out := Row[U]{T: row.T, X: slices.Clip(values[:len(row.X)]), Y: values[len(row.X):], Gap: to(row.Gap)}
	if allGaps {
		out.Best, out.Average = to(row.Best), to(row.Average)
	}
	return out
}

var errStopped = errors.New("the caller stopped ranging")

// stream turns a run into an iterator. An error, if there is one, comes last.
func stream[T any](m Match, opt Options, run func(emit func(Row[T]) error) error) iter.Seq2[Row[T], error] {
	return func(yield func(Row[T], error) bool) {
		err := m.check(opt)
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
