package dynamics

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Limits on a run.
const (
	MaxRounds    = 1_000_000_000_000
	MaxDigits    = 10_000
	MaxExactBits = 10_000_000
)

// Match is two learners on a game.
type Match struct {
	Game *theory.Game
	X, Y Learner
}

// SelfPlay has both players use the same learner.
func SelfPlay(game *theory.Game, learner Learner) Match { return Match{game, learner, learner} }

// Options says how long to play and which rounds to report.
type Options struct {
	Rounds int64
	// Every reports the multiples of this, and the last round. 0 reports every round.
	Every int64
	// AllGaps fills in Row.Best and Row.Average, which costs a gap in every round.
	AllGaps bool
	// Progress, if set, is told the current round every few milliseconds. It goes back to 1 on a restart.
	Progress func(round int64)
}

// Row is one round of a run.
type Row[T any] struct {
	T    int64
	X, Y []T
	// Gap is the duality gap of this round, Best the least so far, and Average that of the average strategies.
	Gap, Best, Average T
}

func (m Match) learners() [2]Learner { return [2]Learner{m.X, m.Y} }

func (m Match) sizes() [2]int {
	rows, cols := m.Game.Size()
	return [2]int{rows, cols}
}

// rules returns the learners if both are rules.
func (m Match) rules() ([2]Rule, bool) {
	x, okX := m.X.(Rule)
	y, okY := m.Y.(Rule)
	return [2]Rule{x, y}, okX && okY
}

// scalar reports whether the talk's two-action reformulation applies.
func (m Match) scalar() bool {
	_, ok := m.rules()
	return ok && m.sizes() == [2]int{2, 2}
}

// centred reports whether adding a constant to the game leaves the iterates as they are.
func (m Match) centred() bool {
	rules, ok := m.rules()
	return ok && !rules[0].Step.adaptive && !rules[1].Step.adaptive
}

func (m Match) check(opt Options) error {
	switch {
	case m.Game == nil || m.X == nil || m.Y == nil:
		return errors.New("a match needs a game and two learners")
	case opt.Rounds < 1 || opt.Rounds > MaxRounds:
		return errors.New("the rounds are limited to 1 ≤ rounds ≤ 1e12")
	case opt.Every < 0:
		return errors.New("every must not be negative")
	}
	for i, learner := range m.learners() {
		if rule, ok := learner.(Rule); ok {
			if err := rule.check(m.sizes()[i]); err != nil {
				return fmt.Errorf("%c-player: %w", "xy"[i], err)
			}
		}
	}
	return nil
}

// maxFloatEntry keeps squares of cumulative losses within the range of float64.
const maxFloatEntry = 1e100

// Float plays in plain float64. It is fast, and nothing about it is certified. Both learners must be rules.
func (m Match) Float(ctx context.Context, opt Options) iter.Seq2[Row[float64], error] {
	return stream(m, opt, func(emit func(Row[float64]) error) error {
		if _, ok := m.rules(); !ok {
			return errors.New("a learner that is not a Rule runs only in certified or exact mode")
		}
		matrix := theory.BindGame(m.Game, num.Plain(0), m.centred())
		if !(matrix.Magnitude() <= maxFloatEntry) {
			return fmt.Errorf("in float64, entries are limited to ±%g", maxFloatEntry)
		}
		return drive(ctx, m, plainEngine(m, matrix, 0), matrix, opt, 0, func(row Row[num.Plain], report bool) error {
			switch {
			case !row.X[0].Add(row.Y[0]).Add(row.Gap).Defined():
				return fmt.Errorf("%w: round %d is out of the range of float64", theory.ErrUndecided, row.T)
			case !report:
				return nil
			}
			return emit(convert(row, opt.AllGaps, func(p num.Plain) float64 { return float64(p) + 0 }))
		})
	})
}

// Exact plays in fractions. The dynamics must be rational: a quadratic regularizer and a constant step.
func (m Match) Exact(ctx context.Context, opt Options) iter.Seq2[Row[*big.Rat], error] {
	return stream(m, opt, func(emit func(Row[*big.Rat]) error) error {
		for i, learner := range m.learners() {
			rule, ok := learner.(Rule)
			if actions := m.sizes()[i]; ok && actions > 1 && (rule.Step.adaptive || !rule.Regularizer.Rational(actions)) {
				return fmt.Errorf("%c-player: exact play needs a quadratic regularizer and a constant step", "xy"[i])
			}
		}
		like := interval.Exact(new(big.Rat), MaxExactBits/interval.ExactFactor)
		matrix := theory.BindGame(m.Game, like, m.centred())
		return drive(ctx, m, plainEngine(m, matrix, like), matrix, opt, 0, func(row Row[interval.Real], report bool) error {
			values := slices.Concat(row.X, row.Y)
			if report {
				values = append(values, row.Gap)
			}
			if report && opt.AllGaps {
				values = append(values, row.Best, row.Average)
			}
			switch {
			case slices.ContainsFunc(values, func(v interval.Real) bool { return !v.IsExact() }):
				return fmt.Errorf("%w: by round %d a value passed the limit of %d bits, or is not a fraction", theory.ErrUndecided, row.T, MaxExactBits)
			case !report:
				return nil
			}
			return emit(convert(row, opt.AllGaps, interval.Real.Rat))
		})
	})
}
