package proofs

import (
	"context"
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

const equivalenceDigits = 30

type rows = []dynamics.Row[interval.Big]

func play(ctx context.Context, game *theory.Game, learner dynamics.Learner, rounds int64) (all rows, err error) {
	for row, err := range dynamics.SelfPlay(game, learner).Certified(ctx, equivalenceDigits, dynamics.Options{Rounds: rounds}) {
		if err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, nil
}

var (
	twoActionGames = games("two-action", "cut or padded to 2×2, and a built-in regularizer", 30, 20, func(s Source, c *Case) {
		first, last := c.Game[0], c.Game[len(c.Game)-1]
		c.Subject, c.Game = anyBuiltin(s), [][]Number{{first[0], first[len(first)-1]}, {last[0], last[len(last)-1]}}
	})
	entropyGames  = games("entropy", "with entropy", 30, 20, func(_ Source, c *Case) { c.Subject = entropy() })
	legendreGames = games("legendre", "with entropy, log barrier or Tsallis", 8, 12, func(s Source, c *Case) {
		c.Subject = oneOf(s, "regularizer", entropy(), builtins()[2], builtins()[3])
	})
	liftedGames = games("lift", "2 to 4 copies, and a built-in regularizer", 10, 16, func(s Source, c *Case) {
		if c.Subject, c.Copies = anyBuiltin(s), int64(2+s.Choose("copies", 3)); c.Subject.Beta() != nil {
			c.Copies = 4 // so that n^(1−β) is rational
		}
	})
)

var (
	equivReformulation = solvesArgmin("equiv.reformulation", "OFTRL on the simplex equals the scalar recursion in F", twoActionGames, dynamics.OFTRL)
	equivClosedForm    = solvesArgmin("equiv.closed-form", "OMWU's closed form solves the OFTRL argmin", entropyGames, dynamics.OFTRL)
)

// solvesArgmin tests a run against OFTRL's definition. Its strategy is the argmin exactly when ψ′(xᵢ) + η(Lᵢ + ℓᵢ)
// is least at every action in use. A 2×2 run takes the scalar recursion, and entropy takes the closed form.
func solvesArgmin(name, statement string, space *Space, algorithm dynamics.Algorithm) *Claim {
	return &Claim{Name: name, Statement: statement, Expected: theory.Tested, Space: space, check: func(in *Instance) Outcome {
		run, err := play(in.ctx, in.game(), in.rule(algorithm), in.Rounds)
		if err != nil {
			return undecided(err)
		}
		zero := run[0].Gap.FromFloat(0)
		eta, matrix := zero.FromRat(in.Eta.Rat), theory.BindGame(in.game(), zero, false)
		var sum, last [2][]interval.Big
		for p, strategy := range [2][]interval.Big{run[0].X, run[0].Y} {
			sum[p], last[p] = slices.Repeat([]interval.Big{zero}, len(strategy)), slices.Repeat([]interval.Big{zero}, len(strategy))
		}
		return conjunction(ForAll(1, len(run), func(t int) Comparison {
			row, residual := run[t-1], zero
			for p, strategy := range [2][]interval.Big{row.X, row.Y} {
				cost := func(i int) interval.Big {
					return theory.Gradient(in.Subject.Regularizer, strategy[i]).Add(eta.Mul(sum[p][i].Add(last[p][i])))
				}
				for i := range strategy {
					for j := range strategy {
						if i != j && zero.Less(strategy[i]) == interval.Yes {
							residual = residual.Max(cost(i).Sub(cost(j)))
						}
					}
				}
			}
			matrix.Losses(row.X, row.Y, last[x], last[y])
			for p := range sum {
				for i := range sum[p] {
					sum[p][i] = sum[p][i].Add(last[p][i])
				}
			}
			return vanishes("optimality residual", residual)
		}))
	}}
}

// distance is the largest difference between two lists of the same length.
func distance(a, b []interval.Big) interval.Big {
	d := a[0].FromFloat(0)
	for i := range a {
		d = d.Max(a[i].Sub(b[i]).Abs())
	}
	return d
}

var equivOMDFTRL = &Claim{
	Name: "equiv.omd-ftrl", Statement: "with a constant step, OMD = FTRL and OOMD = OFTRL for Legendre regularizers",
	Expected: theory.Tested, Space: legendreGames,
	check: func(in *Instance) Outcome {
		if in.Subject.Forgets(max(len(in.Game), len(in.Game[0]))) != interval.No {
			return inapplicable("the regularizer is not Legendre")
		}
		return mirrorEqualsLeader(in)
	},
}

func mirrorEqualsLeader(in *Instance) Outcome {
	var parts []Comparison
	for _, algorithm := range []dynamics.Algorithm{dynamics.FTRL, dynamics.OFTRL} {
		mirror := literalMirror{reg: in.Subject.Regularizer, eta: in.Eta.Rat, optimistic: algorithm == dynamics.OFTRL}
		c, err := sameRuns(in, in.rule(algorithm), in.game(), mirror, flat)
		if err != nil {
			return undecided(err)
		}
		parts = append(parts, c)
	}
	return conjunction(parts...)
}

func flat(row dynamics.Row[interval.Big]) []interval.Big {
	return slices.Concat(row.X, row.Y, []interval.Big{row.Gap})
}

// sameRuns compares a run on the case's game with a view of a run on another.
func sameRuns(in *Instance, learner dynamics.Learner, otherGame *theory.Game, other dynamics.Learner,
	view func(dynamics.Row[interval.Big]) []interval.Big,
) (Comparison, error) {
	first, err := play(in.ctx, in.game(), learner, in.Rounds)
	if err != nil {
		return Comparison{}, err
	}
	second, err := play(in.ctx, otherGame, other, in.Rounds)
	if err != nil {
		return Comparison{}, err
	}
	return ForAll(1, len(first), func(t int) Comparison {
		return vanishes("difference", distance(flat(first[t-1]), view(second[t-1])))
	}), nil
}

var equivEuclideanDiffers = differ(dynamics.OOMD, dynamics.OFTRL)

func differ(first, second dynamics.Algorithm) *Claim {
	return &Claim{
		Name: "equiv.euclidean-differs", Statement: "Euclidean OOMD (OGDA) is not Euclidean OFTRL", Expected: theory.Certified,
		prove: func(ctx context.Context, _ *Subject, _ Request) Result {
			in := NewInstance(ctx, Case{Subject: euclidean(), Eta: number("0.1"), Rounds: 1000,
				Game: [][]Number{{number("0.51"), number("0.5")}, {number("0"), number("1")}}})
			switch c, err := sameRuns(in, in.rule(first), in.game(), in.rule(second), flat); {
			case err != nil:
				return Result{Reason: err.Error()}
			case c.Holds != interval.No:
				return Result{Reason: "no difference was seen in 1,000 rounds"}
			default:
				return Result{Verdict: theory.Certified, Domain: "δ = 0.01, η = 0.1", Figures: []Figure{{"first round that differs", c.Round.Enclosure(12), Same}}}
			}
		},
	}
}

// liftExponent is α, or nil for a regularizer that is not built in.
func liftExponent(s *Subject) *big.Rat {
	if s.Beta() != nil {
		return new(big.Rat).Sub(s.Beta(), big.NewRat(1, 1))
	}
	return map[string]*big.Rat{"entropy": new(big.Rat), "euclidean": big.NewRat(1, 1), "logbarrier": big.NewRat(-1, 1)}[s.String()]
}

var equivLift = lift(liftExponent)

func lift(exponent func(*Subject) *big.Rat) *Claim {
	check := func(in *Instance) Outcome {
		alpha, n := exponent(in.Subject), int(in.Copies)
		if alpha == nil || n == 0 {
			return inapplicable("the case needs copies and a built-in regularizer")
		}
		shrink := interval.Pow(frac(in.Copies, 1), alpha)
		if !shrink.IsExact() {
			return inapplicable("n^α is not rational")
		}
		lifted := Case{Game: make([][]Number, n*len(in.Game))}
		for i := range lifted.Game {
			for j := range n * len(in.Game[0]) {
				lifted.Game[i] = append(lifted.Game[i], times(in.Game[i/n][j/n], Number{shrink.Inv().Rat()}))
			}
		}
		c, err := sameRuns(in, in.rule(dynamics.OFTRL), lifted.game(), in.rule(dynamics.OFTRL), func(row dynamics.Row[interval.Big]) (sums []interval.Big) {
			for block := range slices.Chunk(slices.Concat(row.X, row.Y), n) {
				sum := block[0]
				for _, p := range block[1:] {
					sum = sum.Add(p)
				}
				sums = append(sums, sum)
			}
			return append(sums, row.Gap.Mul(shrink.Big(row.Gap.Prec())))
		})
		if err != nil {
			return undecided(err)
		}
		return conjunction(c)
	}
	return &Claim{Name: "equiv.lift", Expected: theory.Tested, Space: liftedGames, check: check,
		Statement: "copying each action n times and scaling A by n^(−α) keeps OFTRL's block sums, and scales the gap by n^(−α)"}
}
