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

// Player is a learner part of the way through a run. Play and Observe alternate, starting with Play.
type Player[T any] interface {
	// Play returns this round's strategy. The caller does not change or keep the slice.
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

func (a Algorithm) String() string   { return algorithmNames[a] }
func (a Algorithm) optimistic() bool { return a == OFTRL || a == OOMD }
func (a Algorithm) mirror() bool     { return a == OOMD || a == OMD }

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

// Step is a step size. Make one with [Constant] or [Adaptive].
type Step struct {
	value    *big.Rat
	adaptive bool
}

// Constant is the step η.
func Constant(eta *big.Rat) Step { return Step{eta, false} }

// Adaptive is the step ηₜ = 1/√(ε + Σ_{k<t} ‖ℓᵏ‖₂²), from the player's own losses.
func Adaptive(epsilon *big.Rat) Step { return Step{epsilon, true} }

// Eta returns a copy of a constant step, and nil for any other.
func (s Step) Eta() *big.Rat {
	if s.adaptive || s.value == nil {
		return nil
	}
	return new(big.Rat).Set(s.value)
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
	case !s.adaptive:
		return theory.EtaRange.Check(s.value)
	case s.value == nil || s.value.Sign() <= 0:
		return errors.New("an adaptive step needs ε > 0")
	}
	return nil
}

// Rule is a learner from the talk.
type Rule struct {
	Algorithm   Algorithm
	Regularizer *theory.Regularizer
	Step        Step
}

// OMWU is OFTRL with entropy.
func OMWU(step Step) Rule { return Rule{OFTRL, theory.Entropy(), step} }

// OGDA is OOMD with the Euclidean regularizer, which is not the same as Euclidean OFTRL.
func OGDA(step Step) Rule { return Rule{OOMD, theory.Euclidean(), step} }

// Start implements [Learner].
func (r Rule) Start(actions int, like interval.Real) Player[interval.Real] {
	return newSimplexPlayer(r, actions, like)
}

func (r Rule) check(actions int) error {
	if r.Regularizer == nil || int(r.Algorithm) >= len(algorithmNames) {
		return errors.New("a rule needs a regularizer and one of the four algorithms")
	}
	if err := r.Regularizer.Plays(actions); err != nil {
		return err
	}
	if r.Algorithm.mirror() && actions > 1 && r.Regularizer.Forgets(actions) == interval.Unknown {
		return fmt.Errorf("%w: mirror descent needs the slope of the regularizer at the boundary", theory.ErrUndecided)
	}
	return r.Step.check()
}
