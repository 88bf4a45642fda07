package dynamics

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// simplexPlayer runs the recursion on the loss of every action.
type simplexPlayer[T interval.Arithmetic[T]] struct {
	recursion[T]
	argmin theory.Argmin[T]
	x      []T
}

func newSimplexPlayer[T interval.Arithmetic[T]](r Rule, actions int, like T) *simplexPlayer[T] {
	p := &simplexPlayer[T]{argmin: theory.BindSimplex(r.Regularizer, actions, like), x: make([]T, actions)}
	var forget func(sum []T)
	if r.Algorithm.Mirror() && actions > 1 && r.Regularizer.Forgets(actions) == interval.Yes {
		forget = func(sum []T) { p.argmin(sum, p.x, true) }
	}
	p.recursion = newRecursion(r, actions, like, forget)
	return p
}

func (p *simplexPlayer[T]) Play() []T {
	p.argmin(p.u, p.x, false)
	return p.x
}

func (p *simplexPlayer[T]) Observe(loss []T) {
	if p.adaptive {
		p.adapt(loss)
	}
	p.update(loss)
}

// scalarPlayer runs the recursion on e, the first loss minus the second. That is the talk's reformulation.
type scalarPlayer[T interval.Arithmetic[T]] struct {
	recursion[T]
	f          theory.Rarer[T]
	losses     [2]line[T] // of each own action
	difference line[T]
	rare       mix[T] // this round's strategy
	// The latest round's e and, for an adaptive step, the loss of each action.
	e    [1]T
	each [2]T
}

// seat is one player's view of a 2×2 game: its rule, and its loss for each own and opposing action.
type seat struct {
	Rule
	loss [2][2]*big.Rat
}

func seats(game *theory.Game, rules [2]Rule) [2]seat {
	s := [2]seat{{Rule: rules[X]}, {Rule: rules[Y]}}
	for i := range 2 {
		for j := range 2 {
			s[X].loss[i][j] = game.Entry(i, j)
			s[Y].loss[j][i] = new(big.Rat).Neg(game.Entry(i, j))
		}
	}
	return s
}

// foldedSeats moves each constant step into the losses. The iterates are the same, and a round saves a product.
func foldedSeats(game *theory.Game, rules [2]Rule) [2]seat {
	both := seats(game, rules)
	for p, s := range both {
		if !s.Step.adaptive {
			for _, loss := range [...]*big.Rat{s.loss[0][0], s.loss[0][1], s.loss[1][0], s.loss[1][1]} {
				loss.Mul(loss, s.Step.value)
			}
			both[p].Step = Constant(one)
		}
	}
	return both
}

func newScalarPlayer[T interval.Arithmetic[T]](s seat, like T) *scalarPlayer[T] {
	var forget func(sum []T)
	if s.Algorithm.Mirror() {
		if clip := theory.Clip(s.Regularizer, like); clip != nil {
			forget = func(sum []T) { sum[0] = clip(sum[0]) }
		}
	}
	p := &scalarPlayer[T]{recursion: newRecursion(s.Rule, 1, like, forget), f: theory.BindRarer(s.Regularizer, like)}
	p.losses = [2]line[T]{newLine(s.loss[0], like), newLine(s.loss[1], like)}
	p.difference = newLine(s.difference(), like)
	p.e[0] = like.FromFloat(0)
	return p
}

// difference is the first loss minus the second, against each opposing action.
func (s seat) difference() [2]*big.Rat {
	return [2]*big.Rat{minus(s.loss[0][0], s.loss[1][0]), minus(s.loss[0][1], s.loss[1][1])}
}

func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }

// mix is a strategy on two actions, given by the probability p of the rarer one.
type mix[T interval.Arithmetic[T]] struct {
	p      T
	action int
}

// fill writes out both probabilities.
func (m *mix[T]) fill(strategy []T, one T) {
	strategy[m.action], strategy[1-m.action] = m.p, one.Sub(m.p)
}

// line is a value that depends on the opponent's action, as base + slope·p for the probability p of either. Taking the
// rarer one loses neither a tiny probability nor a tiny δ in a sum.
type line[T interval.Arithmetic[T]] [2]struct{ base, slope T }

func newLine[T interval.Arithmetic[T]](values [2]*big.Rat, like T) (l line[T]) {
	for action := range l {
		base := values[1-action]
		l[action].base, l[action].slope = like.FromRat(base), like.FromRat(minus(values[action], base))
	}
	return l
}

// against is the expected value.
func (l *line[T]) against(opponent *mix[T]) T {
	from := &l[opponent.action]
	return from.slope.Mul(opponent.p).Add(from.base)
}

func (p *scalarPlayer[T]) observe(opponent *mix[T]) {
	if p.adaptive {
		p.each = [2]T{p.losses[0].against(opponent), p.losses[1].against(opponent)}
		p.adapt(p.each[:])
	}
	p.e[0] = p.difference.against(opponent)
	p.update(p.e[:])
}
