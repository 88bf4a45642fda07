package proofs

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Statements that name no constant. Each is measured on certified runs, over the horizon that its domain gives.

func measurement(name, statement, domain string, measure func(context.Context) ([]Figure, error)) *Claim {
	return &Claim{Name: name, Statement: statement, Expected: theory.Measured, prove: func(ctx context.Context, _ *Subject, _ Request) Result {
		figures, err := measure(ctx)
		if err != nil {
			return Result{Reason: err.Error()}
		}
		return Result{Verdict: theory.Measured, Domain: domain, Figures: figures, Observed: &figures[0].Value}
	}}
}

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

// suprema measures the largest score over the rounds of each experiment. A new score is made for each.
func suprema(ctx context.Context, experiments []experiment, opt dynamics.Options,
	newScore func(experiment) func(dynamics.Row[interval.Float]) interval.Float,
) (figures []Figure, _ error) {
	for _, e := range experiments {
		var sup interval.Float
		score := newScore(e)
		for row, err := range e.match().Bounds(ctx, opt) {
			if err != nil {
				return nil, err
			}
			sup = sup.Max(score(row))
		}
		figures = append(figures, Figure{e.label, sup.Enclosure(6), Lower})
	}
	return figures, nil
}

func timeOf(row dynamics.Row[interval.Float]) interval.Float { return interval.Point(float64(row.T)) }

var rateLastOGDA = measurement("rate.last-ogda", "OGDA's last gap is O(1/√T), whatever δ", "sup √T·gap over T ≤ 20,000, η = 0.1",
	func(ctx context.Context) ([]Figure, error) {
		experiments := append(overDeltas("OGDA, ", dynamics.OGDA(constant("0.1")), "0.01", "0.03", "0.1"),
			overDeltas("OMWU, ", dynamics.OMWU(constant("0.1")), "0.01", "0.03", "0.1")...)
		return suprema(ctx, experiments, dynamics.Options{Rounds: 20_000}, func(experiment) func(dynamics.Row[interval.Float]) interval.Float {
			return func(row dynamics.Row[interval.Float]) interval.Float { return timeOf(row).Sqrt().Mul(row.Gap) }
		})
	})

var rateBestIterate = measurement("rate.best-iterate", "for δ < 1/32 and η ≤ ⅛, OMWU's best gap is O(1/(η ln T))",
	"sup η·ln T·(best gap) over T ≤ 20,000, η = ⅛", func(ctx context.Context) ([]Figure, error) {
		experiments := overDeltas("", dynamics.OMWU(constant("1/8")), "0.03", "0.01", "0.001")
		return suprema(ctx, experiments, dynamics.Options{Rounds: 20_000}, func(experiment) func(dynamics.Row[interval.Float]) interval.Float {
			best := interval.Point(1)
			return func(row dynamics.Row[interval.Float]) interval.Float {
				best = best.Min(row.Gap)
				return timeOf(row).Log().Mul(best).Div(interval.Point(8))
			}
		})
	})

// gapAfterT1 scores a round by its gap once x has reached x*, and by 0 before.
func gapAfterT1(e experiment) func(dynamics.Row[interval.Float]) interval.Float {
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

var experimentAdaptive = measurement("experiment.adaptive", "adaptive steps",
	"the largest gap after T1 in 100,000 rounds, with entropy, δ = 0.01, ε = 0.1", func(ctx context.Context) ([]Figure, error) {
		leader := dynamics.OMWU(dynamics.Adaptive(number("0.1").Rat))
		mirror := leader
		mirror.Algorithm = dynamics.OOMD
		return suprema(ctx, []experiment{{"OFTRL", "0.01", leader, leader}, {"OOMD", "0.01", mirror, mirror}}, dynamics.Options{Rounds: 100_000}, gapAfterT1)
	})

var experimentMixing = measurement("experiment.mixing", "one player on OGD, the other on OMWU",
	"the largest gap after T1 in 100,000 rounds, δ = 0.01, η = 0.1", func(ctx context.Context) ([]Figure, error) {
		ogd, omwu := dynamics.OGDA(constant("0.1")), dynamics.OMWU(constant("0.1"))
		return suprema(ctx, []experiment{{"x uses OGD", "0.01", ogd, omwu}, {"y uses OGD", "0.01", omwu, ogd}}, dynamics.Options{Rounds: 100_000}, gapAfterT1)
	})

// fitted is the slope of a least-squares line. A fit is no enclosure, so it is given to three digits.
func fitted(label string, xs, ys []float64, better Better) Figure {
	_, slope := stat.LinearRegression(xs, ys, nil, false)
	return Figure{label, interval.Float{Lo: slope - math.Abs(slope)/1e6, Hi: slope + math.Abs(slope)/1e6}.Enclosure(3), better}
}

var rateLinear = measurement("rate.linear", "OGDA and OMWU end up converging linearly",
	"−ln gap per round, fitted over the second half of 10,000 (OGDA) or 200,000 (OMWU) rounds, η = 0.1",
	func(ctx context.Context) (figures []Figure, _ error) {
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
			figures = append(figures, fitted(e.label, times, logs, Higher))
		}
		return figures, nil
	})

var experimentFlatRegion = measurement("experiment.flat-region", "T2 − T1 scales as 1/δ",
	"the exponent of 1/δ, fitted over δ = 1e-6, 1e-12, …, 1e-30, η = 0.1", func(ctx context.Context) (figures []Figure, _ error) {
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
			figures = append(figures, fitted(reg.String(), exponents, logs, Same))
		}
		return figures, nil
	})

// rateCorollary is vacuous while its bound exceeds 1, as no gap on A_δ does. The bound falls as δ and η rise.
var rateCorollary = corollary(frac(1200, 1))

func corollary(factor interval.Real) *Claim {
	return &Claim{
		Name: "rate.corollary", Statement: "for δ < ½ and η ≤ ⅛, OMWU's gap is at most 1200·e^(10/δ)/(η√T)", Expected: theory.Vacuous,
		prove: func(context.Context, *Subject, Request) Result {
			until := func(delta interval.Real) interval.Real {
				root := factor.Mul(frac(8, 1)).Mul(frac(10, 1).Div(delta).Exp())
				return root.Mul(root)
			}
			earliest := until(frac(1, 2))
			result := Result{Domain: "the T up to which the bound exceeds 1, at η = ⅛",
				Figures: []Figure{{"δ = 0.5", earliest.Enclosure(6), Same}, {"δ = 0.01", until(frac(1, 100)).Enclosure(6), Same}}}
			if result.Observed = &result.Figures[0].Value; frac(1e6*dynamics.MaxRounds, 1).Less(earliest) == interval.Yes {
				result.Verdict = theory.Vacuous
			} else {
				result.Reason = "the bound falls below 1 within reach"
			}
			return result
		},
	}
}
