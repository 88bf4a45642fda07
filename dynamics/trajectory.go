package dynamics

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Round is one round of OFTRL on A_δ. The pairs are indexed by [X] and [Y].
type Round struct {
	T    int
	Play [2]theory.Strategy[interval.Real]
	A    [2]interval.Real // aᵗ = Eᵗ⁻¹ + eᵗ⁻¹
	Loss [2]interval.Real // eᵗ
	Sum  [2]interval.Real // Eᵗ
}

// Trajectory is OFTRL on A_δ, stepped as far as it is asked for, and exact where it can be.
type Trajectory struct {
	engine *scalarEngine[interval.Real]
	rounds []*Round
}

// NewTrajectory works with prec bits.
func NewTrajectory(reg *theory.Regularizer, delta, eta *big.Rat, prec uint) *Trajectory {
	rule := Rule{Algorithm: OFTRL, Regularizer: reg, Step: Constant(eta)}
	like := interval.Exact(delta, prec)
	return &Trajectory{engine: newScalarEngine(seats(theory.HardGame(delta), [2]Rule{rule, rule}), like)}
}

// At returns round t ≥ 1.
func (tr *Trajectory) At(t int) *Round {
	for len(tr.rounds) < t {
		r := &Round{T: len(tr.rounds) + 1}
		for i, p := range tr.engine.players {
			r.A[i] = p.sum[0].Add(p.e[0])
		}
		x, y, _ := tr.engine.play() // a rule never fails
		tr.engine.observe()
		for i, p := range tr.engine.players {
			played := [2][]interval.Real{x, y}[i]
			r.Play[i] = theory.Strategy[interval.Real]{X: played[0], Z: played[1]}
			r.Loss[i], r.Sum[i] = p.e[0], p.sum[0]
		}
		tr.rounds = append(tr.rounds, r)
	}
	return tr.rounds[t-1]
}
