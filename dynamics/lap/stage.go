package lap

import (
	"errors"
	"fmt"
	"math/big"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/theory"
)

// Stage is a part of a lap. Each ends at the first round that qualifies.
type Stage uint8

// The stages, and the times that end them.
const (
	Warmup   Stage = iota // from round 1 until Ts, when x ≥ ¾
	StageI                // from round 1 until T1, when x ≥ 1/(1 + δ)
	StageII               // from T1 until T2 > T1, when y ≥ 1/(2(1 + δ))
	StageIII              // from T2 until Texit > T2, when x < 1/(1 + δ)
	Return                // from Texit until the next lap's T1, when x ≥ 1/(1 + δ) again
	Sketch                // StageI again, for a first look: it is walked with care until Ts, and places T1 only to a factor of 2
	stageCount
)

// String names the time that ends the stage.
func (s Stage) String() string {
	if s >= stageCount {
		return fmt.Sprintf("Stage(%d)", uint8(s))
	}
	return [...]string{"Ts", "T1", "T2", "Texit", "the next T1", "T1"}[s]
}

// Gate is the condition that ends the stage on A_δ.
func (s Stage) Gate(delta *big.Rat) leap.Gate {
	const warm = 0.75
	if s == Warmup {
		return leap.Gate{Player: dynamics.X, Level: new(big.Rat).SetFloat64(warm)}
	}
	x, y := theory.Equilibrium(delta)
	if s == StageII {
		return leap.Gate{Player: dynamics.Y, Level: y}
	}
	gate := leap.Gate{Player: dynamics.X, Level: x, Below: s == StageIII}
	if s == Sketch {
		gate.SketchFrom = warm
	}
	return gate
}

// Pair is two learners on A_δ. Their steps must be constant.
type Pair struct {
	Delta *big.Rat
	X, Y  dynamics.Rule
}

// OFTRL is the pair of the theorem: both players use OFTRL, with one regularizer and one constant step.
func OFTRL(reg *theory.Regularizer, delta, eta *big.Rat) Pair {
	rule := dynamics.Rule{Algorithm: dynamics.OFTRL, Regularizer: reg, Step: dynamics.Constant(eta)}
	return Pair{delta, rule, rule}
}

var maxDelta = theory.DeltaRange.Hi()

// run takes [leap.New] or [leap.Outline].
func (p Pair) run(prepare func(dynamics.Match, float64) (*leap.Run, error), tolerance float64) (*leap.Run, error) {
	if p.Delta == nil || p.Delta.Sign() <= 0 || p.Delta.Cmp(maxDelta) > 0 {
		return nil, errors.New("a lap needs 0 < δ ≤ 1/2")
	}
	return prepare(dynamics.Match{Game: theory.HardGame(p.Delta), X: p.X, Y: p.Y}, tolerance)
}
