package lap

import (
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Trajectory is OFTRL on A_δ, stepped as far as it is asked for, and exact where it can be.
type Trajectory struct {
	*dynamics.Trajectory
	reg        *theory.Regularizer
	delta, eta interval.Real
	thresholds [stageCount]interval.Real
}

// NewTrajectory works with prec bits. It needs 0 < δ ≤ ½, η > 0, and a regularizer that plays two actions.
func NewTrajectory(reg *theory.Regularizer, delta, eta *big.Rat, prec uint) *Trajectory {
	return &Trajectory{Trajectory: dynamics.NewTrajectory(reg, delta, eta, prec),
		reg: reg, delta: interval.Exact(delta, prec), eta: interval.Exact(eta, prec)}
}

// Meets answers whether round t satisfies the inequality that ends the stage. It is unknown if there is no such
// round or stage.
func (tr *Trajectory) Meets(t int, stage Stage) interval.Truth {
	if t < 1 || stage >= stageCount || tr.Trajectory == nil {
		return interval.Unknown
	}
	atLeast := tr.At(t).A[stage.player()].LessEq(tr.threshold(stage))
	if stage == StageIII {
		return atLeast.Not()
	}
	return atLeast
}

func (tr *Trajectory) threshold(stage Stage) interval.Real {
	if !tr.thresholds[stage].Defined() {
		tr.thresholds[stage] = threshold(tr.reg, stage, tr.delta, tr.eta)
	}
	return tr.thresholds[stage]
}
