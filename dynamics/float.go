package dynamics

import (
	"context"
	"fmt"
	"iter"
	"math"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/theory"
)

// maxFloatEntry keeps squares of cumulative losses within the range of float64.
const maxFloatEntry = 1e100

// Float plays in plain float64. It is fast, and nothing about it is certified.
// A learner of your own is fast only if it is a [FloatLearner].
func (m Match) Float(ctx context.Context, opt Options) iter.Seq2[Row[float64], error] {
	return stream(m, opt, func(emit func(Row[float64]) error) error {
		matrix := theory.BindGame(m.Game, num.Plain(0), m.centred())
		if !(matrix.Magnitude() <= maxFloatEntry) {
			return fmt.Errorf("in float64, entries are limited to ±%g", maxFloatEntry)
		}
		var reported int64
		visit := func(row Row[num.Plain], report bool) error {
			switch {
			case !row.X[0].Add(row.Y[0]).Add(row.Gap).Defined():
				return fmt.Errorf("%w: round %d is out of the range of float64", theory.ErrUndecided, row.T)
			case !report:
				return nil
			}
			reported = row.T
			return emit(convert(row, opt.AllGaps, math.NaN(), withoutNegativeZero))
		}
		// A learner that computes with enclosures may lose its digits, and then the run starts again with more.
		const firstPrec, growth = 128, 4
		prec := uint(firstPrec)
		for ; prec <= MaxPrecision; prec *= growth {
			tooWide := false
			err := drive(ctx, plainEngine(m, matrix, 0, ownInFloats(prec, &tooWide)), matrix, opt, reported, visit)
			if !tooWide {
				return err
			}
		}
		return fmt.Errorf("%w: the learner's strategy is still undefined or wide at %d bits; make it a FloatLearner", theory.ErrUndecided, prec/growth)
	})
}

func withoutNegativeZero(p num.Plain) float64 { return float64(p) + 0 }
