package theory

import (
	"math/big"
	"slices"

	"example.com/forgetful/internal/num"
	"example.com/forgetful/interval"
)

// Argmin sets x to the minimiser of ⟨u, x⟩ + R(x) on the simplex. If forget is set, it also replaces u by −∇R(x),
// up to a constant, which is where the next step of mirror descent starts. It is not safe for concurrent use.
type Argmin[T any] func(u, x []T, forget bool)

// BindSimplex returns the argmin on that many actions, for numbers of the same kind and precision as like.
// The regularizer must pass [Regularizer.Plays]; otherwise every result is undefined.
func BindSimplex[T interval.Arithmetic[T]](r *Regularizer, actions int, like T) Argmin[T] {
	switch {
	case r.Plays(actions) != nil:
		return func(_, x []T, _ bool) { setUndefined(x) }
	case actions == 1:
		return func(_, x []T, _ bool) { x[0] = like.FromFloat(1) }
	case actions == 2:
		return twoActions(r, like)
	case r.is(entropy):
		return softmax[T]
	case r.Rational(actions):
		return projection(r, actions, like)
	}
	return newMultiplier(r, actions, like).solve
}

func twoActions[T interval.Arithmetic[T]](r *Regularizer, like T) Argmin[T] {
	f, clip := Bind(r, like), Clip(r, like)
	return func(u, x []T, forget bool) {
		difference := u[0].Sub(u[1])
		s := f(difference)
		x[0], x[1] = s.X, s.Z
		if forget && clip != nil {
			u[0], u[1] = clip(difference), like.FromFloat(0)
		}
	}
}

// least is the index of an entry whose centre is smallest. Nothing rests on its being the true minimum.
func least[T interval.Arithmetic[T]](u []T) int {
	best, value := 0, u[0].Mid()
	for i := range u {
		if mid := u[i].Mid(); mid.Less(value) == interval.Yes {
			best, value = i, mid
		}
	}
	return best
}

// softmax is xᵢ ∝ e^(−uᵢ). For entropy −∇R(x) is u already.
func softmax[T interval.Arithmetic[T]](u, x []T, _ bool) {
	if plain, ok := any(u).([]num.Plain); ok {
		num.Softmax(plain, any(x).([]num.Plain))
		return
	}
	shift := u[least(u)].Mid()
	total := shift.FromFloat(0)
	for i := range u {
		x[i] = shift.Sub(u[i]).Exp()
		total = total.Add(x[i])
	}
	scale := total.Inv()
	for i := range x {
		x[i] = x[i].Mul(scale)
	}
}

// projection is for ψ′ = a + bx. Then b·xᵢ = max(0, λ − uᵢ), where λ is the least (b + Σ_S u)/|S| over all sets S.
func projection[T interval.Arithmetic[T]](r *Regularizer, actions int, like T) Argmin[T] {
	_, slope, _ := r.single.left.slope.Linear()
	zero, b, scale := like.FromFloat(0), like.FromRat(slope), like.FromRat(new(big.Rat).Inv(slope))
	shares, order, centres := make([]T, actions), make([]int, actions), make([]T, actions)
	for i := range actions {
		shares[i], order[i] = like.FromRat(big.NewRat(1, int64(i+1))), i
	}
	return func(u, x []T, forget bool) {
		for i := range u {
			centres[i] = u[i].Mid()
		}
		slices.SortFunc(order, func(i, j int) int {
			if centres[i].Less(centres[j]) == interval.Yes {
				return -1
			}
			return 1
		})
		total := b.Add(u[order[0]])
		lambda := total
		for k, i := range order[1:] {
			total = total.Add(u[i])
			lambda = lambda.Min(total.Mul(shares[k+1]))
		}
		// That is an upper bound in any order. Σ max(0, λ − uᵢ) rises with slope at least 1 once it is positive,
		// so an excess at the lower end says how far below that the true λ can be.
		low, excess := lambda.Lower(), b.Neg()
		for i := range u {
			excess = excess.Add(low.Sub(u[i]).Max(zero))
		}
		lambda = lambda.Hull(low.Sub(excess.Upper().Max(zero)))
		for i := range u {
			mass := lambda.Sub(u[i]).Max(zero)
			x[i] = mass.Mul(scale)
			if forget {
				u[i] = mass.Neg()
			}
		}
	}
}
