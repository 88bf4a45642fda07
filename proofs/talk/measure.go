package talk

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Statements that name no constant. Each is measured on certified runs, over the horizon that its domain gives.

// experiment is one labelled match on A_δ.
type experiment struct {
	label string
	delta string
	x, y  dynamics.Rule
}

func (e experiment) match() dynamics.Match {
	return dynamics.Match{Game: theory.HardGame(number(e.delta).Rat), X: e.x, Y: e.y}
}

func constant(eta string) dynamics.Step { return dynamics.Constant(number(eta).Rat) }

// overDeltas is self-play at each δ.
func overDeltas(label string, rule dynamics.Rule, deltas ...string) (experiments []experiment) {
	for _, delta := range deltas {
		experiments = append(experiments, experiment{label + "δ = " + delta, delta, rule, rule})
	}
	return experiments
}

// score is given each round of a run, in order.
type score = func(dynamics.Row[interval.Float]) interval.Float

// suprema measures the largest score over the rounds of each experiment. A new score is made for each.
func suprema(ctx context.Context, experiments []experiment, opt dynamics.Options, newScore func(experiment) score) (figures []proofs.Figure, _ error) {
	for _, e := range experiments {
		var sup interval.Float
		score := newScore(e)
		for row, err := range e.match().Bounds(ctx, opt) {
			if err != nil {
				return nil, err
			}
			sup = sup.Max(score(row))
		}
		figures = append(figures, proofs.Figure{Name: e.label, Value: sup.Enclosure(6), Better: proofs.Lower})
	}
	return figures, nil
}

func timeOf(row dynamics.Row[interval.Float]) interval.Float { return interval.Point(float64(row.T)) }

func lastIterate() *proofs.Claim {
	return proofs.Measurement("rate.last-ogda", "OGDA's last gap is O(1/√T), whatever δ", "sup √T·gap over T ≤ 20,000, η = 0.1",
		func(ctx context.Context) ([]proofs.Figure, error) {
			experiments := append(overDeltas("OGDA, ", dynamics.OGDA(constant("0.1")), "0.01", "0.03", "0.1"),
				overDeltas("OMWU, ", dynamics.OMWU(constant("0.1")), "0.01", "0.03", "0.1")...)
			return suprema(ctx, experiments, dynamics.Options{Rounds: 20_000}, func(experiment) score {
				return func(row dynamics.Row[interval.Float]) interval.Float { return timeOf(row).Sqrt().Mul(row.Gap) }
			})
		})
}

func bestIterate() *proofs.Claim {
	return proofs.Measurement("rate.best-iterate", "for δ < 1/32 and η ≤ ⅛, OMWU's best gap is O(1/(η ln T))",
		"sup η·ln T·(best gap) over T ≤ 20,000, η = ⅛", func(ctx context.Context) ([]proofs.Figure, error) {
			experiments := overDeltas("", dynamics.OMWU(constant("1/8")), "0.03", "0.01", "0.001")
			return suprema(ctx, experiments, dynamics.Options{Rounds: 20_000}, func(experiment) score {
				best := interval.Point(1)
				return func(row dynamics.Row[interval.Float]) interval.Float {
					best = best.Min(row.Gap)
					return timeOf(row).Log().Mul(best).Div(interval.Point(8))
				}
			})
		})
}

// gapAfterT1 scores a round by its gap once x has reached x*, and by 0 before.
func gapAfterT1(e experiment) score {
	xStar, _ := theory.Equilibrium(number(e.delta).Rat)
	level, before := interval.FloatOf(xStar), interval.Yes
	return func(row dynamics.Row[interval.Float]) interval.Float {
		gap := row.Gap
		switch before {
		case interval.Yes:
			gap = interval.Float{}
		case interval.Unknown:
			gap.Lo = 0
		case interval.No:
		}
		before = before.And(row.X[0].Less(level))
		return gap
	}
}

func adaptiveSteps() *proofs.Claim {
	return proofs.Measurement("experiment.adaptive", "adaptive steps",
		"the largest gap after T1 in 100,000 rounds, with entropy, δ = 0.01, ε = 0.1", func(ctx context.Context) ([]proofs.Figure, error) {
			leader := dynamics.OMWU(dynamics.Adaptive(number("0.1").Rat))
			mirror := leader
			mirror.Algorithm = dynamics.OOMD
			return suprema(ctx, []experiment{{"OFTRL", "0.01", leader, leader}, {"OOMD", "0.01", mirror, mirror}}, dynamics.Options{Rounds: 100_000}, gapAfterT1)
		})
}

func mixedLearners() *proofs.Claim {
	return proofs.Measurement("experiment.mixing", "one player on OGD, the other on OMWU",
		"the largest gap after T1 in 100,000 rounds, δ = 0.01, η = 0.1", func(ctx context.Context) ([]proofs.Figure, error) {
			ogd, omwu := dynamics.OGDA(constant("0.1")), dynamics.OMWU(constant("0.1"))
			return suprema(ctx, []experiment{{"x uses OGD", "0.01", ogd, omwu}, {"y uses OGD", "0.01", omwu, ogd}}, dynamics.Options{Rounds: 100_000}, gapAfterT1)
		})
}

// fitted is the slope of a least-squares line. A fit is no enclosure, so it is given to three digits.
func fitted(label string, xs, ys []float64, better proofs.Better) proofs.Figure {
	_, slope := stat.LinearRegression(xs, ys, nil, false)
	slack := math.Abs(slope) / 1e6 // for another machine's rounding
	return proofs.Figure{Name: label, Value: interval.Float{Lo: slope - slack, Hi: slope + slack}.Enclosure(3), Better: better}
}

func linearRate() *proofs.Claim {
	return proofs.Measurement("rate.linear", "OGDA and OMWU end up converging linearly",
		"−ln gap per round, fitted over the second half of 10,000 (OGDA) or 200,000 (OMWU) rounds, η = 0.1",
		func(ctx context.Context) (figures []proofs.Figure, _ error) {
			for _, e := range append(overDeltas("OGDA, ", dynamics.OGDA(constant("0.1")), "0.15", "0.1", "0.05"),
				overDeltas("OMWU, ", dynamics.OMWU(constant("0.1")), "0.15", "0.1", "0.05")...) {
				opt := dynamics.Options{Rounds: 200_000, Every: 500}
				if e.x.Algorithm == dynamics.OOMD {
					opt = dynamics.Options{Rounds: 10_000, Every: 25}
				}
				var times, logs []float64
				for row, err := range e.match().Certified(ctx, 20, opt) {
					if err != nil {
						return nil, err
					}
					if 2*row.T > opt.Rounds && row.Gap.Narrow(20, true) {
						times, logs = append(times, float64(row.T)), append(logs, -row.Gap.Log().Float().Center())
					}
				}
				if len(times) < 50 {
					return nil, fmt.Errorf("%s: the gap fell below the 20 digits certified", e.label)
				}
				figures = append(figures, fitted(e.label, times, logs, proofs.Higher))
			}
			return figures, nil
		})
}

func flatRegion() *proofs.Claim {
	return proofs.Measurement("experiment.flat-region", "T2 − T1 scales as 1/δ",
		"the exponent of 1/δ, fitted over δ = 1e-6, 1e-12, …, 1e-30, η = 0.1", func(ctx context.Context) (figures []proofs.Figure, _ error) {
			for _, reg := range theory.Builtins() {
				var exponents, logs []float64
				for k := 6; k <= 30; k += 6 {
					pair := lap.OFTRL(reg, number(fmt.Sprint("1e-", k)).Rat, number("0.1").Rat)
					leg, err := lap.New(pair, 0).Leg(ctx, lap.StageII)
					if err != nil {
						return nil, err
					}
					exponents, logs = append(exponents, float64(k)), append(logs, leg.Length().Log().Center()/math.Ln10)
				}
				figures = append(figures, fitted(reg.String(), exponents, logs, proofs.Same))
			}
			return figures, nil
		})
}

// subregularity rests on the gap being a function of x plus one of y, each linear on either side of the equilibrium.
// So gap/distance is least along one of the four axis directions.
func subregularity() *proofs.Claim {
	return proofs.Measurement("game.subregularity", "gap ≥ c·(distance to equilibrium), with c depending on the game",
		"the largest c on A_δ, with distance in (x[1], y[1])", func(context.Context) (figures []proofs.Figure, _ error) {
			mixed := func(first interval.Real) []interval.Real { return []interval.Real{first, frac(1, 1).Sub(first)} }
			for _, text := range []string{"0.1", "0.01", "1e-6", "1e-30"} {
				delta := number(text).Rat
				gap := theory.BindGame(theory.HardGame(delta), zero, false).Gap
				xRat, yRat := theory.Equilibrium(delta)
				xStar, yStar := zero.FromRat(xRat), zero.FromRat(yRat)
				c := frac(1, 1)
				for _, end := range []interval.Real{zero, frac(1, 1)} {
					c = c.Min(gap(mixed(end), mixed(yStar)).Div(end.Sub(xStar).Abs()))
					c = c.Min(gap(mixed(xStar), mixed(end)).Div(end.Sub(yStar).Abs()))
				}
				figures = append(figures, proofs.Figure{Name: "δ = " + text, Value: c.Enclosure(6), Better: proofs.Same})
			}
			return figures, nil
		})
}

// corollary is vacuous while its bound exceeds 1, as no gap on A_δ does. The bound falls as δ and η rise.
func corollary(factor interval.Real) *proofs.Claim {
	return proofs.Vacuity("rate.corollary", "for δ < ½ and η ≤ ⅛, OMWU's gap is at most 1200·e^(10/δ)/(η√T)",
		"the T up to which the bound exceeds 1, at η = ⅛", func(context.Context) proofs.Comparison {
			until := func(delta interval.Real) interval.Real {
				root := factor.Mul(frac(8, 1)).Mul(frac(10, 1).Div(delta).Exp())
				return root.Mul(root)
			}
			earliest, reach := until(frac(1, 2)), frac(1e6*dynamics.MaxRounds, 1)
			beyond := proofs.Above("T", earliest, reach)
			if beyond.Holds() != interval.Yes {
				return proofs.Undecided(errors.New("the bound falls below 1 within reach"))
			}
			return beyond.Showing(
				proofs.Figure{Name: "δ = 0.5", Value: earliest.Enclosure(6), Better: proofs.Same},
				proofs.Figure{Name: "δ = 0.01", Value: until(frac(1, 100)).Enclosure(6), Better: proofs.Same})
		})
}
