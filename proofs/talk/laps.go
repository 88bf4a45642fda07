package talk

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Two questions that the talk leaves open, and that only leaps reach.

// meanGap goes beyond arXiv 2503.02825, which bounds OMWU's mean gap below by Ω(1/log T). The mean is taken at Texit,
// where the gap has just been at its highest.
func meanGap(least string) *proofs.Claim {
	statement := "OFTRL's mean gap is still at least " + least + " at Texit, at each δ listed"
	domain := "δ = 1e-2, 1e-6, 1e-12, 1e-30 and 1e-100, for the four regularizers, η = 0.1; the figures are at 1e-100"
	return proofs.Fact("rate.mean-gap", statement, domain, func(ctx context.Context) proofs.Comparison {
		var terms []proofs.Comparison
		var figures []proofs.Figure
		for _, reg := range theory.Builtins() {
			var mean interval.Float
			for _, delta := range []string{"1e-2", "1e-6", "1e-12", "1e-30", "1e-100"} {
				var err error
				if mean, err = meanAtTexit(ctx, lap.OFTRL(reg, number(delta).Rat, number("0.1").Rat)); err != nil {
					return proofs.Undecided(fmt.Errorf("%v at δ = %s: %w", reg, delta, err))
				}
				terms = append(terms, proofs.AtLeast("mean gap", mean, interval.FloatOf(number(least).Rat)))
			}
			figures = append(figures, proofs.Figure{Name: reg.String(), Value: mean.Enclosure(3), Better: proofs.Same})
		}
		return proofs.And(terms...).Showing(figures...)
	})
}

// meanAtTexit is good to a few per cent.
func meanAtTexit(ctx context.Context, pair lap.Pair) (mean interval.Float, err error) {
	const tolerance, width = 1e-5, 0.05
	err = lap.New(pair, tolerance).Refine(func(l *lap.Lap) error {
		stage, err := l.Leg(ctx, lap.StageIII)
		if err != nil {
			return err
		}
		if mean = stage.At(leap.MeanGap, stage.End()); !(mean.Width() <= width*mean.Lo) {
			return dynamics.ErrTooWide
		}
		return nil
	})
	return mean, err
}

// forgetting measures how the rebound falls as the sum of losses is discounted.
func forgetting() *proofs.Claim {
	return proofs.Measurement("experiment.forgetting", "how much forgetting is enough",
		"the first lap's peak against (1 − γ)/δ, with entropy, δ = 1e-30, η = 0.1", func(ctx context.Context) (figures []proofs.Figure, _ error) {
			delta := number("1e-30").Rat
			for _, ratio := range []string{"0.001", "0.01", "0.1", "1"} {
				rule := dynamics.OMWU(constant("0.1"))
				rule.Discount = new(big.Rat).Sub(big.NewRat(1, 1), new(big.Rat).Mul(number(ratio).Rat, delta))
				_, laps, err := lap.Laps(ctx, lap.Pair{Delta: delta, X: rule, Y: rule}, 1)
				if err == nil && len(laps) == 0 {
					err = errors.New("the pair makes no lap")
				}
				if err != nil {
					return nil, fmt.Errorf("(1 − γ)/δ = %s: %w", ratio, err)
				}
				figures = append(figures, proofs.Figure{Name: "(1 − γ)/δ = " + ratio, Value: laps[0].Peak.Enclosure(3), Better: proofs.Lower})
			}
			return figures, nil
		})
}
