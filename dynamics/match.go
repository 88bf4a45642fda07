package dynamics

import (
	"errors"
	"fmt"

	"example.com/forgetful/theory"
)

// Limits on a run.
const (
	MaxRounds    = 1_000_000_000_000
	MaxDigits    = 10_000
	MaxExactBits = 10_000_000
)

// The players, as indices.
const (
	X = iota
	Y
)

// Match is two learners on a game. A run refuses it unless all three are set.
type Match struct {
	Game *theory.Game
	X, Y Learner
}

// SelfPlay has both players use the same learner.
func SelfPlay(game *theory.Game, learner Learner) Match { return Match{game, learner, learner} }

// Options says how long to play and which rounds to report.
type Options struct {
	// Rounds is from 1 to [MaxRounds].
	Rounds int64
	// Every reports the multiples of this, and the last round. 0 reports every round.
	Every int64
	// AllGaps fills in Row.Best, Row.Average and Row.Mean, which costs a gap in every round.
	AllGaps bool
	// Progress, if set, is told the current round every few milliseconds. It goes back to 1 on a restart.
	Progress func(round int64)
}

// Row is one round of a run.
type Row[T any] struct {
	T    int64
	X, Y []T
	// Gap is the duality gap of this round.
	Gap T
	// Best is the least gap so far, Average the gap of the average strategies, and Mean the mean of the gaps so far.
	// Without [Options.AllGaps] they are undefined: NaN as a float64, and nil as a fraction.
	Best, Average, Mean T
}

// gaps lists the gaps that a reported row has.
func (r *Row[T]) gaps(allGaps bool) []T {
	if allGaps {
		return []T{r.Gap, r.Best, r.Average, r.Mean}
	}
	return []T{r.Gap}
}

func (m Match) learners() [2]Learner { return [2]Learner{m.X, m.Y} }

func (m Match) sizes() [2]int {
	rows, cols := m.Game.Size()
	return [2]int{rows, cols}
}

// Rules returns the learners, indexed by [X] and [Y], and whether each is a [Rule] or a pointer to one.
func (m Match) Rules() (rules [2]Rule, ok bool) {
	x, okX := asRule(m.X)
	y, okY := asRule(m.Y)
	return [2]Rule{x, y}, okX && okY
}

// asRule takes a nil pointer to be the zero Rule, which fails its check.
func asRule(learner Learner) (Rule, bool) {
	switch rule := learner.(type) {
	case Rule:
		return rule, true
	case *Rule:
		if rule == nil {
			return Rule{}, true
		}
		return *rule, true
	}
	return Rule{}, false
}

func playerError(player int, err error) error { return fmt.Errorf("%c-player: %w", "xy"[player], err) }

// scalar reports whether the talk's two-action reformulation applies.
func (m Match) scalar() bool {
	_, ok := m.Rules()
	return ok && m.sizes() == [2]int{2, 2}
}

// centred reports whether adding a constant to the game leaves the iterates as they are.
func (m Match) centred() bool {
	rules, ok := m.Rules()
	return ok && !rules[X].Step.adaptive && !rules[Y].Step.adaptive
}

// Check returns an error unless the match can be played. Every run calls it.
func (m Match) Check() error {
	if m.Game == nil || m.sizes()[X] == 0 || m.X == nil || m.Y == nil {
		return errors.New("a match needs a game and two learners")
	}
	for i, learner := range m.learners() {
		if rule, ok := asRule(learner); ok {
			if err := rule.Check(m.sizes()[i]); err != nil {
				return playerError(i, err)
			}
		}
	}
	return nil
}

func (opt Options) check() error {
	switch {
	case opt.Rounds < 1 || opt.Rounds > MaxRounds:
		return errors.New("the rounds are limited to 1 ≤ rounds ≤ 1e12")
	case opt.Every < 0:
		return errors.New("every must not be negative")
	}
	return nil
}
