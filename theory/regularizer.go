package theory

import (
	"errors"
	"fmt"
	"math/big"
	"sync"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
)

// Regularizer is a smooth function R on the inside of the simplex. It is immutable, and safe for concurrent use.
// Nil and the zero value are no regularizer: [Regularizer.Plays] refuses them, and all their values are undefined.
//
// A built-in regularizer is a formula like any other, for which F also has a closed form.
type Regularizer struct {
	name   string
	family family
	beta   *big.Rat   // for Tsallis
	pair   *potential // R(x, 1 − x)
	single *potential // ψ(x), if R = Σ ψ(xᵢ)
}

// family selects a closed form.
type family uint8

const (
	general family = iota
	entropy
	logBarrier
	tsallis
)

var (
	half     = big.NewRat(1, 2)
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
)

// Entropy is ψ = x ln x.
func Entropy() *Regularizer { return sharedEntropy().handle() }

// Euclidean is ψ = x²/2.
func Euclidean() *Regularizer { return sharedEuclidean().handle() }

// LogBarrier is ψ = −ln x.
func LogBarrier() *Regularizer { return sharedLogBarrier().handle() }

func tsallisHalf() *Regularizer { return sharedTsallisHalf().handle() }

// handle is a copy that shares what is proved. Assigning through it changes no other caller's regularizer.
func (r *Regularizer) handle() *Regularizer {
	copied := *r
	return &copied
}

// Each built-in is made once, so that what is proved about it is proved once.
var (
	sharedEntropy = sync.OnceValue(func() *Regularizer {
		return separable("entropy", entropy, func(x *formula.Expr) *formula.Expr { return formula.Mul(x, formula.Log(x)) })
	})
	sharedEuclidean = sync.OnceValue(func() *Regularizer {
		return separable("euclidean", general, func(x *formula.Expr) *formula.Expr { return formula.Scale(half, formula.Mul(x, x)) })
	})
	sharedLogBarrier = sync.OnceValue(func() *Regularizer {
		return separable("logbarrier", logBarrier, func(x *formula.Expr) *formula.Expr { return formula.Scale(minusOne, formula.Log(x)) })
	})
	sharedTsallisHalf = sync.OnceValue(func() *Regularizer { return newTsallis("1/2", half) })
)

// Tsallis is ψ = −x^β/(1 − β), for 0 < β < 1.
func Tsallis(beta *big.Rat) (*Regularizer, error) {
	if beta == nil {
		return nil, errors.New("tsallis needs a β")
	}
	if beta.Sign() <= 0 || beta.Cmp(one) >= 0 {
		return nil, fmt.Errorf("tsallis needs 0 < β < 1, not %.40s", interval.Text(beta))
	}
	if beta.Cmp(half) == 0 {
		return tsallisHalf(), nil
	}
	return newTsallis(interval.Text(beta), new(big.Rat).Set(beta)), nil
}

func newTsallis(text string, beta *big.Rat) *Regularizer {
	scale := new(big.Rat).Sub(beta, one)
	scale.Inv(scale)
	r := separable("tsallis:"+text, tsallis, func(x *formula.Expr) *formula.Expr {
		return formula.Scale(scale, formula.Pow(x, beta))
	})
	r.beta = beta
	return r
}

// Builtins lists the talk's four regularizers, with β = ½.
func Builtins() []*Regularizer {
	return []*Regularizer{Entropy(), Euclidean(), LogBarrier(), tsallisHalf()}
}

func separable(name string, f family, psi func(*formula.Expr) *formula.Expr) *Regularizer {
	left, right := psi(formula.Z), psi(formula.OneMinusZ)
	whole := formula.Add(left, right)
	return &Regularizer{name: name, family: f, pair: newPotential(whole, whole), single: newPotential(left, right)}
}

// String is the text that [Parse] reads back.
func (r *Regularizer) String() string {
	if r == nil {
		return ""
	}
	return r.name
}

// Beta is the parameter of a Tsallis regularizer, and nil for any other.
func (r *Regularizer) Beta() *big.Rat {
	if !r.is(tsallis) {
		return nil
	}
	return new(big.Rat).Set(r.beta)
}

// Cost is the number of operations in one evaluation of g and R″. It lets a caller set a budget of work that
// holds for long formulas too.
func (r *Regularizer) Cost() int {
	p := r.on(2)
	return max(sharedProgram(p.left, interval.Float{}, slopeAndCurve).Cost(), sharedProgram(p.right, interval.Float{}, slopeAndCurve).Cost())
}

func (r *Regularizer) is(f family) bool { return r != nil && r.family == f }

// on is the potential that decides play on that many actions: R itself on two, and ψ on more. It is undefined
// if there is none.
func (r *Regularizer) on(actions int) *potential {
	switch {
	case r == nil || r.pair == nil:
		return missingPotential(errors.New("no regularizer was given"))
	case actions < 1:
		return missingPotential(fmt.Errorf("a player needs at least one action, not %d", actions))
	case actions <= 2:
		return r.pair
	case r.single == nil:
		return missingPotential(fmt.Errorf("a formula in x1 and x2 is for two actions, not %d", actions))
	}
	return r.single
}

// Plays returns an error unless R defines a unique response on that many actions.
func (r *Regularizer) Plays(actions int) error {
	p := r.on(actions)
	if p.missing {
		return p.doubt
	}
	if actions == 1 {
		return nil
	}
	switch c := p.curvature(); c.Convex {
	case interval.Yes:
		return nil
	case interval.No:
		return fmt.Errorf("%s, so its argmin need not be unique", c.Reason)
	default:
		return fmt.Errorf("%w: convexity: %s", ErrUndecided, c.Reason)
	}
}
