package dynamics

import (
	"slices"

	"example.com/forgetful/interval"
)

// recursion is all four update rules. The state is cumulative losses and never probabilities, which would stick
// at the boundary. The next strategy minimises ⟨u, x⟩ + R(x), where
//
//	FTRL, OFTRL:  sum ← γ·sum + ℓ         u = η·(sum + optimism·ℓ)
//	OMD, OOMD:    sum ← forget(sum + ηℓ)  u = sum + optimism·ηℓ
//
// and forget replaces a vector by −∇R at its argmin. So the sum of mirror descent is always −∇R(x̂).
type recursion[T operations[T]] struct {
	variant
	sum, u   []T
	eta      T
	squares  T // ε + Σ‖ℓ‖², for an adaptive step
	discount T
	forget   func(sum []T) // nil where it changes nothing
}

// operations is all that the recursion asks of a number.
type operations[T any] interface {
	Add(T) T
	Mul(T) T
	Abs() T
	Sqrt() T
	Inv() T
}

// variant picks the terms of the recursion.
type variant struct {
	optimistic, mirror   bool
	adaptive, discounted bool
	unitStep             bool // η is 1 throughout
}

// newRecursion follows the first size entries of u, for a rule that has passed [Rule.Check].
func newRecursion[T interval.Arithmetic[T]](r Rule, size int, like T, forget func(sum []T)) recursion[T] {
	step := like.FromRat(r.Step.value)
	state := recursion[T]{
		sum: zeros(size, like), u: zeros(size, like),
		eta: step, squares: step,
		variant: variant{
			optimistic: r.Algorithm.Optimistic(), mirror: r.Algorithm.Mirror(),
			adaptive: r.Step.adaptive, discounted: r.discounted(),
			unitStep: !r.Step.adaptive && r.Step.value.Cmp(one) == 0,
		},
		forget: forget,
	}
	if state.discounted {
		state.discount = like.FromRat(r.Discount)
	}
	switch {
	case r.First != nil:
		startAtFirst(&state, r, like)
	case forget != nil && size <= 2:
		// On two actions argmin R may be on the boundary, where −∇R is not 0. On more, R is symmetric.
		forget(state.sum)
	}
	return state
}

// twinOf copies a recursion into another kind of number, all but its forget.
func twinOf[T operations[T], U operations[U]](r *recursion[T], to func(T) U) recursion[U] {
	return recursion[U]{
		variant: r.variant, sum: appendAs(nil, r.sum, to), u: appendAs(nil, r.u, to),
		eta: to(r.eta), squares: to(r.squares), discount: to(r.discount),
	}
}

// state lists all that one round hands to the next. An adaptive η is found afresh from the squares.
func (r *recursion[T]) state() (coordinates []*T) {
	for i := range r.sum {
		coordinates = append(coordinates, &r.sum[i], &r.u[i])
	}
	if r.adaptive {
		coordinates = append(coordinates, &r.squares)
	}
	return coordinates
}

func startAtFirst[T interval.Arithmetic[T]](r *recursion[T], rule Rule, like T) {
	const guardBits = 64
	argument, _ := rule.Regularizer.Argument(rule.First, like.Prec()+guardBits) // Check has seen it succeed
	for i, u := range argument[:len(r.u)] {
		sum := u
		if !r.mirror {
			sum = u.Div(u.FromRat(rule.Step.value))
		}
		r.u[i], r.sum[i] = fromReal(like, u), fromReal(like, sum)
	}
}

// fromReal encloses v in the kind of like, exactly if both allow.
func fromReal[T interval.Arithmetic[T]](like T, v interval.Real) T {
	if v.IsExact() {
		return like.FromRat(v.Rat())
	}
	return like.FromBig(v.Big(v.Prec()))
}

func zeros[T interval.Arithmetic[T]](n int, like T) []T {
	return slices.Repeat([]T{like.FromFloat(0)}, n)
}

// adapt takes in the round's loss on every action, ahead of update.
func (r *recursion[T]) adapt(loss []T) {
	for _, l := range loss {
		l = l.Abs()
		r.squares = r.squares.Add(l.Mul(l))
	}
	r.eta = r.squares.Sqrt().Inv()
}

func (r *recursion[T]) update(loss []T) {
	if r.mirror {
		r.descend(loss)
		return
	}
	for i, l := range loss {
		sum := r.sum[i]
		if r.discounted {
			sum = r.discount.Mul(sum)
		}
		sum = sum.Add(l)
		u := sum
		if r.optimistic {
			u = u.Add(l)
		}
		if !r.unitStep {
			u = r.eta.Mul(u)
		}
		r.sum[i], r.u[i] = sum, u
	}
}

// descend is the update of mirror descent.
func (r *recursion[T]) descend(loss []T) {
	moves := r.u // the old u is no longer needed
	for i, move := range loss {
		if !r.unitStep {
			move = r.eta.Mul(move)
		}
		moves[i] = move
		r.sum[i] = r.sum[i].Add(move)
	}
	if r.forget != nil {
		r.forget(r.sum)
	}
	for i, u := range r.sum {
		if r.optimistic {
			u = u.Add(moves[i])
		}
		r.u[i] = u
	}
}
