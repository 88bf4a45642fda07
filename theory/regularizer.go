package theory

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"sync"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
)

// Regularizer is a smooth function R on the inside of the simplex. It is safe for concurrent use.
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
	half = big.NewRat(1, 2)
	one  = big.NewRat(1, 1)
)

// Entropy is ψ = x ln x.
var Entropy = sync.OnceValue(func() *Regularizer {
	return separable("entropy", entropy, func(x *formula.Expr) *formula.Expr { return formula.Mul(x, formula.Log(x)) })
})

// Euclidean is ψ = x²/2.
var Euclidean = sync.OnceValue(func() *Regularizer {
	return separable("euclidean", general, func(x *formula.Expr) *formula.Expr { return formula.Scale(half, formula.Mul(x, x)) })
})

// LogBarrier is ψ = −ln x.
var LogBarrier = sync.OnceValue(func() *Regularizer {
	return separable("logbarrier", logBarrier, func(x *formula.Expr) *formula.Expr {
		return formula.Scale(big.NewRat(-1, 1), formula.Log(x))
	})
})

// Tsallis is ψ = −x^β/(1 − β), for 0 < β < 1.
func Tsallis(beta *big.Rat) (*Regularizer, error) {
	if beta.Sign() <= 0 || beta.Cmp(one) >= 0 {
		return nil, fmt.Errorf("tsallis needs 0 < β < 1, not %.40s", interval.Text(beta))
	}
	if beta.Cmp(half) == 0 {
		return tsallisHalf(), nil
	}
	return newTsallis(interval.Text(beta), new(big.Rat).Set(beta)), nil
}

var tsallisHalf = sync.OnceValue(func() *Regularizer { return newTsallis("1/2", half) })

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
func (r *Regularizer) String() string { return r.name }

// Beta is the parameter of a Tsallis regularizer, and nil for any other.
func (r *Regularizer) Beta() *big.Rat { return r.beta }

// Parse reads entropy, euclidean, logbarrier, tsallis or tsallis:β; a formula in x, meaning R = Σ ψ(xᵢ); or a
// formula in x1 and x2, meaning the whole R for two actions. A formula must be defined on all of (0, 1).
func Parse(text string) (*Regularizer, error) {
	text = strings.TrimRight(text, " \t\r\n")
	name, parameter, hasParameter := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	named := map[string]func() *Regularizer{"entropy": Entropy, "euclidean": Euclidean, "logbarrier": LogBarrier, "tsallis": tsallisHalf}
	switch {
	case name == "tsallis" && hasParameter:
		beta, err := interval.Parse(parameter)
		if err != nil {
			return nil, fmt.Errorf("tsallis β: %w", err)
		}
		return Tsallis(beta)
	case named[name] != nil && hasParameter:
		return nil, fmt.Errorf("%s takes no parameter", name)
	case named[name] != nil:
		return named[name](), nil
	case word.MatchString(name):
		return nil, suggest.Unknown("regularizer", name, []string{"entropy", "euclidean", "logbarrier", "tsallis"})
	}
	return parseFormula(text)
}

// word matches what can only be meant as a name.
var word = regexp.MustCompile(`^[a-wyz][a-z_ -]*\d?$`)

// MustParse is [Parse] for literals in programs. It panics on an error.
func MustParse(text string) *Regularizer {
	r, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

func parseFormula(text string) (*Regularizer, error) {
	f, err := formula.Parse(text)
	if err != nil {
		return nil, err
	}
	whole := f.Mentions("x1") || f.Mentions("x2")
	if whole && f.Mentions("x") {
		return nil, errors.New("use either x, or x1 and x2, but not both")
	}
	// Each half of (0, 1) is seen from its own end, so that the variable z is small near the boundary.
	var halves [2]*formula.Expr
	var doubt error
	work := formula.Thorough
	for i, x := range [2][2]*formula.Expr{{formula.Z, formula.OneMinusZ}, {formula.OneMinusZ, formula.Z}} {
		var guards []formula.Guard
		if halves[i], guards, err = f.Bind(map[string]*formula.Expr{"x": x[0], "x1": x[0], "x2": x[1]}); err != nil {
			return nil, err
		}
		for _, g := range guards {
			holds, z := g.Check(work / formula.Work(len(guards)))
			want, near := "non-zero", fmt.Sprintf("%.6g", []float64{z, 1 - z}[i])
			if g.Positive {
				want = "positive"
			}
			if holds == interval.No && doubt == nil {
				return nil, fmt.Errorf("%s must be %s on all of (0, 1), and is not near x = %s", g.Role, want, near)
			}
			if holds != interval.Yes && doubt == nil {
				doubt = fmt.Errorf("%s could not be shown %s near x = %s", g.Role, want, near)
			}
		}
	}
	r := &Regularizer{name: strings.TrimSpace(text), pair: newPotential(halves[0], halves[1])}
	if !whole {
		sum := formula.Add(halves[0], halves[1])
		r.single, r.pair = r.pair, newPotential(sum, sum)
		r.single.doubt = doubt
	}
	r.pair.doubt = doubt
	return r, nil
}
