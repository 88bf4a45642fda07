package dynamics

import (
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
	p := &simplexPlayer[T]{newRecursion(r, actions, like), theory.BindSimplex(r.Regularizer, actions, like), make([]T, actions)}
	if p.mirror && actions > 1 && r.Regularizer.Forgets(actions) == interval.Yes {
		p.forget = func(sum []T) { p.argmin(sum, p.x, true) }
	}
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
	e          [1]T
}

// newScalarPlayer makes the x-player (0) or the y-player (1) of a 2×2 game.
func newScalarPlayer[T interval.Arithmetic[T]](r Rule, game *theory.Game, player int, like T) *scalarPlayer[T] {
	p := &scalarPlayer[T]{recursion: newRecursion(r, 1, like), f: theory.Bind(r.Regularizer, like)}
	p.losses, p.difference = lossTable(game, player, like)
	p.e[0] = like.FromFloat(0)
	if !p.mirror {
		return p
	}
	if clip := theory.Clip(r.Regularizer, like); clip != nil {
		p.forget = func(sum []T) { sum[0] = clip(sum[0]) }
	}
	return p
}

func lossTable[T interval.Arithmetic[T]](game *theory.Game, player int, like T) (losses [2]theory.Strategy[T], difference theory.Strategy[T]) {
	column := func(opposing int) (first, second, difference T) {
		a, b := game.Entry(0, opposing), game.Entry(1, opposing)
		if player == 1 {
			a, b = game.Entry(opposing, 0), game.Entry(opposing, 1)
			a, b = a.Neg(a), b.Neg(b)
		}
		return like.FromRat(a), like.FromRat(b), like.FromRat(a.Sub(a, b))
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
		p.adapt([]T{against(p.losses[0], opponent), against(p.losses[1], opponent)})
	}
	p.e[0] = against(p.difference, opponent)
	p.update(p.e[:])
}
