package dynamics_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func ExampleMatch_Certified() {
	match := dynamics.SelfPlay(theory.HardGame(big.NewRat(1, 100)), dynamics.OMWU(dynamics.Constant(big.NewRat(1, 10))))
	for row, err := range match.Certified(context.Background(), 6, dynamics.Options{Rounds: 5000, Every: 2500}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(row.T, row.X[1].Enclosure(3), row.Gap.Enclosure(2))
	}
	// Output:
	// 2500 [2.54e-30, 2.55e-30] [0.0053, 0.0054]
	// 5000 [8.28e-5, 8.29e-5] [0.42, 0.43]
}

// discounted is OFTRL that forgets: each round it multiplies its sum of losses by a factor below 1.
// Rule.Discount does the same.
type discounted struct {
	reg         *theory.Regularizer
	eta, factor *big.Rat

	argmin    theory.Argmin[interval.Real]
	sum, u, x []interval.Real
}

func (d discounted) Start(actions int, like interval.Real) dynamics.Player[interval.Real] {
	zeros := slices.Repeat([]interval.Real{like.Frac(0, 1)}, actions)
	d.argmin, d.sum, d.u, d.x = theory.BindSimplex(d.reg, actions, like), zeros, slices.Clone(zeros), slices.Clone(zeros)
	return &d
}

func (d *discounted) Play() []interval.Real {
	d.argmin(d.u, d.x, false)
	return d.x
}

func (d *discounted) Observe(loss []interval.Real) {
	for i, l := range loss {
		d.sum[i] = d.sum[i].Mul(l.FromRat(d.factor)).Add(l)
		d.u[i] = d.sum[i].Add(l).Mul(l.FromRat(d.eta))
	}
}

func ExampleLearner() {
	learner := discounted{reg: theory.Entropy(), eta: big.NewRat(1, 10), factor: big.NewRat(999, 1000)}
	match := dynamics.SelfPlay(theory.HardGame(big.NewRat(1, 100)), learner)
	for row, err := range match.Certified(context.Background(), 6, dynamics.Options{Rounds: 5000, Every: 5000}) {
		if err != nil {
			panic(err)
		}
		fmt.Println(row.Gap.Enclosure(2))
	}
	// Output: [0.00082, 0.00083]
}
