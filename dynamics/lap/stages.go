package lap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The relative widths that [First] achieves.
const (
	TimeWidth = 1e-4
	GapWidth  = 1e-3
)

// Stages summarises the first lap.
type Stages struct {
	// Ts is undefined if x stays below ¾ for the whole lap, which needs δ > ⅓.
	Ts, T1, T2, Texit interval.Float
	// PeakGap is the largest duality gap over T2 ≤ t < Texit.
	PeakGap interval.Float
}

// First certifies the stage times of the first lap, in the theorem's regime or not, in constant memory.
func First(ctx context.Context, pair Pair) (Stages, error) {
	if err := cmp.Or(theory.DeltaRange.Check(pair.Delta), theory.EtaRange.Check(pair.X.Step.Eta()), pair.check()); err != nil {
		return Stages{}, err
	}
	var s Stages
	err := newLap(pair, effort{Tolerance: 1e-8, Blocks: 2_000_000}).Refine(func(l *Lap) (err error) {
		if s, err = l.stages(ctx); err != nil || s.narrow() {
			return err
		}
		return fmt.Errorf("%w: %w at the greatest effort: T1 ∈ %v, T2 ∈ %v, Texit ∈ %v", theory.ErrUndecided, dynamics.ErrTooWide, s.T1, s.T2, s.Texit)
	})
	if err != nil {
		return Stages{}, err
	}
	return s, nil
}

// narrow leaves a little room for printing outward.
func (s Stages) narrow() bool {
	within := func(v interval.Float, width float64) bool { return v.Width() <= 0.95*width*v.Lo }
	return (!s.Ts.Defined() || within(s.Ts, TimeWidth)) &&
		within(s.T1, TimeWidth) && within(s.T2, TimeWidth) && within(s.Texit, TimeWidth) && within(s.PeakGap, GapWidth)
}

func (l *Lap) stages(ctx context.Context) (Stages, error) {
	var s Stages
	ignore := func(*block, interval.Float, bool) {}
	peak := func(b *block, _ interval.Float, certain bool) {
		gap := l.gap(b.Loss)
		if !certain {
			gap.Lo = 0
		}
		s.PeakGap = s.PeakGap.Max(gap)
	}
	at := l.start()
	for i, time := range []*interval.Float{&s.T1, &s.T2, &s.Texit} {
		var err error
		if _, at, err = l.walk(ctx, StageI+Stage(i), at, math.Inf(1), []visitor{ignore, ignore, peak}[i]); err != nil {
			return s, err
		}
		*time = at.round
	}
	_, at, err := l.walk(ctx, Warmup, l.start(), s.Texit.Hi, ignore)
	if s.Ts = at.round; errors.Is(err, errHorizon) {
		s.Ts, err = interval.Undefined(), nil
	}
	return s, err
}

// gap is the duality gap of A_δ from the losses, which measure the distance to equilibrium: eₓ = (1 + δ)(y − y*)
// and eᵧ = (1 + δ)(x* − x). Each variable appears once in each branch, so a box gives a tight enclosure.
func (l *Lap) gap(e both) interval.Float {
	half := interval.Point(0.5)
	column := half.Mul(e[py]).Max(half.Add(l.delta).Mul(e[py]).Neg())
	row := e[px].Max(l.delta.Mul(e[px]).Neg())
	return column.Add(row).Div(l.delta.Add(interval.Point(1)))
}
