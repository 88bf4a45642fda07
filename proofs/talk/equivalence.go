package talk

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

var (
	twoActionGames = games("two-action", "all 2×2, and a built-in regularizer", 20, func(s *proofs.Source) run {
		return drawAnyStep(s, []int{2}, 30, builtins()...)
	})
	entropyGames = games("entropy", "with entropy", 20, func(s *proofs.Source) run {
		return drawAnyStep(s, anySize, 30, entropy())
	})
	legendreGames = games("legendre", "with entropy, log barrier or Tsallis", 12, func(s *proofs.Source) run {
		return drawAnyStep(s, anySize, 8, entropy(), logBarrier(), tsallis())
	})
)

// solvesArgmin tests a run against OFTRL's definition. A 2×2 run takes the scalar recursion, and entropy takes the
// closed form.
func solvesArgmin(name, statement string, space *proofs.Space[run], algorithm dynamics.Algorithm) *proofs.Claim {
	return proofs.Property(name, statement, space, func(r run) proofs.Comparison {
		rows, err := r.play(r.game, r.rule(algorithm))
		if err != nil {
			return proofs.Undecided(err)
		}
		like := rows[0].Gap
		matrix := theory.BindGame(r.game, like, false)
		xs, ys := newHistory(len(rows[0].X), like), newHistory(len(rows[0].Y), like)
		return proofs.ForAll(1, len(rows), func(t int) proofs.Comparison {
			row := rows[t-1]
			residual := r.residual(row.X, xs).Max(r.residual(row.Y, ys))
			matrix.Losses(row.X, row.Y, xs.last, ys.last)
			xs.addLast()
			ys.addLast()
			return proofs.Vanishes("optimality residual", residual)
		})
	})
}

// history is a player's sum of losses L, and its last loss ℓ.
type history struct{ sum, last []interval.Big }

func newHistory(actions int, like interval.Big) history {
	zeros := slices.Repeat([]interval.Big{like.FromFloat(0)}, actions)
	return history{zeros, slices.Clone(zeros)}
}

func (h history) addLast() {
	for i := range h.sum {
		h.sum[i] = h.sum[i].Add(h.last[i])
	}
}

// residual is 0 exactly when the strategy is the argmin, that is when ψ′(xᵢ) + η(Lᵢ + ℓᵢ) is least at every action in use.
func (r run) residual(strategy []interval.Big, h history) interval.Big {
	zero := strategy[0].FromFloat(0)
	eta := zero.FromRat(r.eta.Rat)
	costs := make([]interval.Big, len(strategy))
	for i, p := range strategy {
		costs[i] = theory.Gradient(r.reg, p).Add(eta.Mul(h.sum[i].Add(h.last[i])))
	}
	residual := zero
	for i, p := range strategy {
		for j := range strategy {
			if i != j && zero.Less(p) == interval.Yes {
				residual = residual.Max(costs[i].Sub(costs[j]))
			}
		}
	}
	return residual
}

// distance is the largest difference between two rounds, in a probability or in the gap.
func distance(a, b row) interval.Big {
	d := a.Gap.Sub(b.Gap).Abs()
	other := slices.Concat(b.X, b.Y)
	for i, p := range slices.Concat(a.X, a.Y) {
		d = d.Max(p.Sub(other[i]).Abs())
	}
	return d
}

func sameRuns(first, second []row) proofs.Comparison {
	return proofs.ForAll(1, len(first), func(t int) proofs.Comparison {
		return proofs.Vanishes("difference", distance(first[t-1], second[t-1]))
	})
}

func mirrorIsLeader(space *proofs.Space[run]) *proofs.Claim {
	return proofs.Property("equiv.omd-ftrl", "with a constant step, OMD = FTRL and OOMD = OFTRL for Legendre regularizers", space,
		func(r run) proofs.Comparison { return proofs.And(r.mirrors(dynamics.FTRL), r.mirrors(dynamics.OFTRL)) })
}

func (r run) mirrors(leader dynamics.Algorithm) proofs.Comparison {
	led, errLed := r.play(r.game, r.rule(leader))
	mirrored, errMirrored := r.play(r.game, literalMirror{reg: r.reg, eta: r.eta.Rat, optimistic: leader == dynamics.OFTRL})
	if err := cmp.Or(errLed, errMirrored); err != nil {
		return proofs.Undecided(err)
	}
	return sameRuns(led, mirrored)
}

// differ says that a round exists, so finding none leaves it undecided.
func differ(first, second dynamics.Algorithm) *proofs.Claim {
	return proofs.Fact("equiv.euclidean-differs", "Euclidean OOMD (OGDA) is not Euclidean OFTRL", "δ = 0.01, η = 0.1", func(ctx context.Context) proofs.Comparison {
		r := run{ctx: ctx, reg: theory.Euclidean(), game: theory.HardGame(number("0.01").Rat), eta: number("0.1"), rounds: 1000}
		a, errA := r.play(r.game, r.rule(first))
		b, errB := r.play(r.game, r.rule(second))
		if err := cmp.Or(errA, errB); err != nil {
			return proofs.Undecided(err)
		}
		for i := range a {
			d := distance(a[i], b[i])
			if c := proofs.Above("difference", d, d.FromFloat(0)); c.Holds() == interval.Yes {
				return c.Showing(proofs.Figure{Name: "first round that differs", Value: frac(a[i].T, 1).Enclosure(12), Better: proofs.Same})
			}
		}
		return proofs.Undecided(errors.New("no difference was seen in 1,000 rounds"))
	})
}

// lifted is a run, and how many copies to make of each action.
type lifted struct {
	run
	copies int
}

var liftedGames = games("lift", "2 to 4 copies, and a built-in regularizer", 16, func(s *proofs.Source) lifted {
	r, fewest := drawAnyStep(s, anySize, 10, builtins()...), int64(2)
	if r.reg.Beta() != nil {
		fewest = 4 // so that n^(1−β) is rational
	}
	return lifted{r, int(s.Whole("copies", fewest, 4))}
})

// liftExponent is α, for a built-in regularizer.
func liftExponent(reg *theory.Regularizer) *big.Rat {
	if reg.Beta() != nil {
		return new(big.Rat).Sub(reg.Beta(), big.NewRat(1, 1))
	}
	return big.NewRat(map[string]int64{"entropy": 0, "euclidean": 1, "logbarrier": -1}[reg.String()], 1)
}

func lift(exponent func(*theory.Regularizer) *big.Rat) *proofs.Claim {
	const statement = "copying each action n times and scaling A by n^(−α) keeps OFTRL's block sums, and scales the gap by n^(−α)"
	return proofs.Property("equiv.lift", statement, liftedGames, func(l lifted) proofs.Comparison {
		factor := interval.Pow(frac(int64(l.copies), 1), exponent(l.reg)) // n^α
		if !factor.IsExact() {
			return proofs.Inapplicable("n^α is not rational")
		}
		game, err := l.copied(exact(factor.Inv().Rat())).Game()
		if err != nil {
			return proofs.Undecided(err)
		}
		small, errSmall := l.play(l.game, l.rule(dynamics.OFTRL))
		large, errLarge := l.play(game, l.rule(dynamics.OFTRL))
		if err := cmp.Or(errSmall, errLarge); err != nil {
			return proofs.Undecided(err)
		}
		for i, r := range large {
			large[i] = row{X: l.blockSums(r.X), Y: l.blockSums(r.Y), Gap: r.Gap.Mul(factor.Big(r.Gap.Prec()))}
		}
		return sameRuns(small, large)
	})
}

func (l lifted) copied(scale proofs.Number) proofs.Matrix {
	n := l.copies
	m := make(proofs.Matrix, n*len(l.entries))
	for i := range m {
		for j := range n * len(l.entries[0]) {
			m[i] = append(m[i], l.entries[i/n][j/n].Times(scale))
		}
	}
	return m
}

func (l lifted) blockSums(strategy []interval.Big) (sums []interval.Big) {
	for block := range slices.Chunk(strategy, l.copies) {
		sum := block[0]
		for _, p := range block[1:] {
			sum = sum.Add(p)
		}
		sums = append(sums, sum)
	}
	return sums
}
