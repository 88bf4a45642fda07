package dynamics

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Learner is a way to choose strategies. [Rule] covers those of the talk; implement it for one of your own.
type Learner interface {
	// Start returns a player at round 1. Make its constants from like, which carries the working precision.
	// A run starts again, with a new player, whenever it needs more precision.
	Start(actions int, like interval.Real) Player[interval.Real]
}

// FloatLearner is a learner of your own that can also play in plain float64, which [Match.Float] then uses.
// Any other learner works there too, at the speed of [interval.Real].
type FloatLearner interface {
	Learner
	// StartFloat returns a player at round 1. Its probabilities must sum to within 1e-9 of 1.
	StartFloat(actions int) Player[float64]
}

// Player is a learner part of the way through a run. Play and Observe alternate, starting with Play.
type Player[T any] interface {
	// Play returns this round's strategy: a probability for each action, with sum 1. Anything else ends the run
	// with an error. The caller does not change or keep the slice.
	Play() []T
	// Observe receives this round's loss for each action. The player must not keep the slice.
	Observe(loss []T)
}

// Algorithm is one of the talk's four update rules.
type Algorithm uint8

// The rules: following the regularized leader and online mirror descent, each with or without optimism.
const (
	OFTRL Algorithm = iota
	FTRL
	OOMD
	OMD
)

var algorithmNames = []string{"oftrl", "ftrl", "oomd", "omd"}

func (a Algorithm) String() string {
	if a > OMD {
		return fmt.Sprintf("Algorithm(%d)", a)
	}
	return algorithmNames[a]
}

// Optimistic reports whether the algorithm counts the latest loss twice.
func (a Algorithm) Optimistic() bool { return a == OFTRL || a == OOMD }

// Mirror reports whether the algorithm is mirror descent, as opposed to following the leader.
func (a Algorithm) Mirror() bool { return a == OOMD || a == OMD }

// ParseAlgorithm reads an algorithm's name. For the shorthands omwu and ogda it also returns the regularizer.
func ParseAlgorithm(text string) (Algorithm, *theory.Regularizer, error) {
	switch name := strings.ToLower(text); {
	case name == "omwu":
		return OFTRL, theory.Entropy(), nil
	case name == "ogda":
		return OOMD, theory.Euclidean(), nil
	case slices.Contains(algorithmNames, name):
		return Algorithm(slices.Index(algorithmNames, name)), nil, nil
	}
	return 0, nil, suggest.Unknown("algorithm", text, append([]string{"omwu", "ogda"}, algorithmNames...))
}

// Step is a step size. Make one with [Constant] or [Adaptive]; a run refuses the zero value.
type Step struct {
	value    *big.Rat
	adaptive bool
}

// Constant is the step η.
func Constant(eta *big.Rat) Step { return Step{copyOf(eta), false} }

// Adaptive is the step ηₜ = 1/√(ε + Σ_{k<t} ‖ℓᵏ‖₂²), from the player's own losses.
func Adaptive(epsilon *big.Rat) Step { return Step{copyOf(epsilon), true} }

// Eta returns a copy of a constant step, and nil for any other.
func (s Step) Eta() *big.Rat {
	if s.adaptive {
		return nil
	}
	return copyOf(s.value)
}

// String is the text that [ParseStep] reads back.
func (s Step) String() string {
	switch {
	case s.value == nil:
		return "no step"
	case s.adaptive:
		return "adaptive:" + interval.Text(s.value)
	}
	return interval.Text(s.value)
}

func copyOf(r *big.Rat) *big.Rat {
	if r == nil {
		return nil
	}
	return new(big.Rat).Set(r)
}

// ParseStep reads a number η or adaptive:ε.
func ParseStep(text string) (Step, error) {
	number, adaptive := strings.CutPrefix(text, "adaptive:")
	value, err := interval.Parse(number)
	if err != nil {
		return Step{}, fmt.Errorf("%w; give a number or adaptive:ε", err)
	}
	s := Step{value, adaptive}
	return s, s.check()
}

func (s Step) check() error {
	switch {
	case s.value == nil:
		return errors.New("a rule needs a step, made by Constant or Adaptive from a number")
	case !s.adaptive:
		return theory.EtaRange.Check(s.value)
	case s.value.Sign() <= 0:
		return errors.New("an adaptive step needs ε > 0")
	}
	return nil
}
