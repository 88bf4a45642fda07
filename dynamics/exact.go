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
		like := interval.Exact(new(big.Rat), MaxExactBits/interval.ExactFactor)
		matrix := theory.BindGame(m.Game, like, m.centred())
		e := plainEngine(m, matrix, like, ownInReals(like))
		return drive(ctx, e, matrix, opt, 0, func(row Row[interval.Real], report bool) error {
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
