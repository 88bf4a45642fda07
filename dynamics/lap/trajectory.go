package lap

import (
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Trajectory is OFTRL on A_δ, stepped as far as it is asked for, and exact where it can be.
type Trajectory struct {
	*dynamics.Trajectory
	reg        *theory.Regularizer
	delta      *big.Rat
	eta        interval.Real
	gates      [stageCount]leap.Gate
	thresholds [stageCount]interval.Real
}

// NewTrajectory works with prec bits. It needs 0 < δ ≤ ½, η > 0, and a regularizer that plays two actions.
func NewTrajectory(reg *theory.Regularizer, delta, eta *big.Rat, prec uint) *Trajectory {
	return &Trajectory{Trajectory: dynamics.NewTrajectory(reg, delta, eta, prec),
		reg: reg, delta: delta, eta: interval.Exact(eta, prec)}
}

// Meets answers whether round t satisfies the inequality that ends the stage. It is unknown if there is no such
// round or stage.
func (tr *Trajectory) Meets(t int, stage Stage) interval.Truth {
	if t < 1 || stage >= stageCount || tr.Trajectory == nil {
		return interval.Unknown
	}
	gate := &tr.gates[stage]
	if gate.Level == nil {
		*gate = stage.Gate(tr.delta)
		level := theory.StrategyOf(tr.eta.FromRat(gate.Level))
		tr.thresholds[stage] = theory.Threshold(tr.reg, level).Div(tr.eta)
	}
	atLeast := tr.At(t).A[gate.Player].LessEq(tr.thresholds[stage])
	if gate.Below {
		return atLeast.Not()
	}
	return atLeast
}
