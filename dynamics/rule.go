package dynamics

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Rule is a learner from the talk. It needs a regularizer and a step.
type Rule struct {
	Algorithm   Algorithm
	Regularizer *theory.Regularizer
	Step        Step
	// Discount is γ, with 0 < γ ≤ 1. FTRL and OFTRL multiply their sum of losses by it before they add each loss.
	// Nil means 1.
	Discount *big.Rat
	// First is the strategy of round 1, with a probability for each action. The sum of losses starts at
	// −∇R(First)/η, so the step must be constant. Nil means argmin R, and a sum that starts at 0.
	First []*big.Rat
}

var one = big.NewRat(1, 1)

// OMWU is OFTRL with entropy.
func OMWU(step Step) Rule { return Rule{Algorithm: OFTRL, Regularizer: theory.Entropy(), Step: step} }

// OGDA is OOMD with the Euclidean regularizer, which is not the same as Euclidean OFTRL.
func OGDA(step Step) Rule { return Rule{Algorithm: OOMD, Regularizer: theory.Euclidean(), Step: step} }

// Start implements [Learner]. It returns nil if the rule fails [Rule.Check].
func (r Rule) Start(actions int, like interval.Real) Player[interval.Real] {
	if r.Check(actions) != nil {
		return nil
	}
	return newSimplexPlayer(r, actions, like)
}

// Check returns an error unless the rule can play that many actions. Every run calls it.
func (r Rule) Check(actions int) error {
	switch {
	case r.Regularizer == nil || r.Algorithm > OMD:
		return errors.New("a rule needs a regularizer and one of the four algorithms")
	case actions < 1:
		return errors.New("a player needs an action")
	}
	if err := cmp.Or(r.Step.check(), r.checkDiscount(), r.Regularizer.Plays(actions)); err != nil {
		return err
	}
	if r.Algorithm.Mirror() && actions > 1 && r.Regularizer.Forgets(actions) == interval.Unknown {
		return fmt.Errorf("%w: mirror descent needs the slope of the regularizer at the boundary", theory.ErrUndecided)
	}
	return r.checkFirst(actions)
}

func (r Rule) discounted() bool { return r.Discount != nil && r.Discount.Cmp(one) != 0 }

func (r Rule) checkDiscount() error {
	switch {
	case !r.discounted():
		return nil
	case r.Discount.Sign() <= 0 || r.Discount.Cmp(one) > 0:
		return fmt.Errorf("the discount is limited to 0 < γ ≤ 1, and is %.40s", interval.Text(r.Discount))
	case r.Algorithm.Mirror():
		return fmt.Errorf("a discount is for ftrl and oftrl, as %v keeps no sum of losses", r.Algorithm)
	}
	return nil
}

func (r Rule) checkFirst(actions int) error {
	switch {
	case r.First == nil:
		return nil
	case r.Step.adaptive:
		return errors.New("a start needs a constant step")
	case len(r.First) != actions:
		return fmt.Errorf("the start needs one probability for each action: it has %d, for %d", len(r.First), actions)
	case slices.ContainsFunc(r.First, func(p *big.Rat) bool { return p == nil || p.Sign() < 0 }):
		return errors.New("each probability of the start must be a number from 0 to 1")
	}
	total := new(big.Rat)
	for _, p := range r.First {
		total.Add(total, p)
	}
	if total.Cmp(one) != 0 {
		return fmt.Errorf("the start must sum to exactly 1, not %.40s; a probability may be a fraction, such as 1/3", interval.Text(total))
	}
	_, err := r.Regularizer.Argument(r.First, 64)
	return err
}
