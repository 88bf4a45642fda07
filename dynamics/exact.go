package dynamics

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Exact plays in fractions. The dynamics must be rational: a quadratic regularizer and a constant step.
func (m Match) Exact(ctx context.Context, opt Options) iter.Seq2[Row[*big.Rat], error] {
	return stream(m, opt, func(emit func(Row[*big.Rat]) error) error {
		for i, learner := range m.learners() {
			rule, ok := asRule(learner)
			actions := m.sizes()[i]
			if ok && actions > 1 && (rule.Step.adaptive || !rule.Regularizer.Rational(actions)) {
				return playerError(i, errors.New("exact play needs a quadratic regularizer and a constant step"))
			}
		}
		return m.driveReals(ctx, MaxExactBits/interval.ExactFactor, opt, func(row Row[interval.Real], report bool) error {
			values := slices.Concat(row.X, row.Y)
			if report {
				values = append(values, row.gaps(opt.AllGaps)...)
			}
			switch {
			case slices.ContainsFunc(values, func(v interval.Real) bool { return !v.IsExact() }):
				return fmt.Errorf("%w: by round %d a value passed the limit of %d bits, or is not a fraction", theory.ErrUndecided, row.T, MaxExactBits)
			case !report:
				return nil
			}
			return emit(convert(row, opt.AllGaps, nil, interval.Real.Rat))
		})
	})
}

// Reals plays at one precision, and keeps each value as a fraction for as long as it can, which decides ties. Its
// enclosures are sound, but may grow to any width.
func (m Match) Reals(ctx context.Context, prec uint, opt Options) iter.Seq2[Row[interval.Real], error] {
	return stream(m, opt, func(emit func(Row[interval.Real]) error) error {
		if prec < 1 || prec > MaxPrecision {
			return fmt.Errorf("the precision is limited to 1 ≤ bits ≤ %d", MaxPrecision)
		}
		return m.driveReals(ctx, prec, opt, func(row Row[interval.Real], report bool) error {
			if !report {
				return nil
			}
			return emit(convert(row, opt.AllGaps, interval.Real{}, func(v interval.Real) interval.Real { return v }))
		})
	})
}

func (m Match) driveReals(ctx context.Context, prec uint, opt Options, visit func(row Row[interval.Real], report bool) error) error {
	like := interval.Exact(new(big.Rat), prec)
	matrix := theory.BindGame(m.Game, like, m.centred())
	return drive(ctx, plainEngine(m, matrix, like, ownInReals(like)), matrix, opt, 0, visit)
}
