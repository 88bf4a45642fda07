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
	f theory.Response[T]
	// Against the opponent's first and second action: the loss of each own action, and their difference.
	losses     [2]theory.Strategy[T]
	difference theory.Strategy[T]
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
	p := &scalarPlayer[T]{recursion: newRecursion(s.Rule, 1, like, forget), f: theory.Bind(s.Regularizer, like)}
	p.losses, p.difference = lossTable(s, like)
	p.e[0] = like.FromFloat(0)
	return p
}

func lossTable[T interval.Arithmetic[T]](s seat, like T) (losses [2]theory.Strategy[T], difference theory.Strategy[T]) {
	column := func(opposing int) (first, second, difference T) {
		a, b := s.loss[0][opposing], s.loss[1][opposing]
		return like.FromRat(a), like.FromRat(b), like.FromRat(new(big.Rat).Sub(a, b))
	}
	losses[0].X, losses[1].X, difference.X = column(0)
	losses[0].Z, losses[1].Z, difference.Z = column(1)
	return losses, difference
}

// against is the expected value, using both probabilities so that neither a tiny one nor a tiny δ is lost.
func against[T interval.Arithmetic[T]](values, opponent theory.Strategy[T]) T {
	return values.X.Mul(opponent.X).Add(values.Z.Mul(opponent.Z))
}

func (p *scalarPlayer[T]) observe(opponent theory.Strategy[T]) {
	if p.adaptive {
		p.each = [2]T{against(p.losses[0], opponent), against(p.losses[1], opponent)}
		p.adapt(p.each[:])
	}
	p.e[0] = against(p.difference, opponent)
	p.update(p.e[:])
}
