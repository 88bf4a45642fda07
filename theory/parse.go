package theory

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/forgetful/internal/formula"
	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
)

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
	case words.MatchString(name) && !variable.MatchString(name):
		return nil, suggest.Unknown("regularizer", name, slices.Collect(maps.Keys(named)))
	}
	return parseFormula(text)
}

// Words with no variable among them can only be meant as a name.
var (
	words    = regexp.MustCompile(`^[a-wyz][a-z_ -]*\d?$`)
	variable = regexp.MustCompile(`\bx[12]?\b`)
)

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
	r := &Regularizer{name: strings.TrimSpace(text)}
	// Each half of (0, 1) is seen from its own end, so that the variable z is small near the boundary.
	left, err := bindHalf(f, false)
	var right *formula.Expr
	if err == nil {
		right, err = bindHalf(f, true)
	}
	var doubt unproved
	switch {
	case errors.As(err, &doubt):
		r.pair = undefinedPotential(doubt)
		if !whole {
			r.single = r.pair
		}
		return r, nil
	case err != nil:
		return nil, err
	case whole:
		r.pair = newPotential(left, right)
	default:
		sum := formula.Add(left, right)
		r.pair, r.single = newPotential(sum, sum), newPotential(left, right)
	}
	if !r.pair.left.curve.Defined() || !r.pair.right.curve.Defined() {
		return nil, fmt.Errorf("in the second derivative, %w", formula.ErrTooLarge)
	}
	return r, nil
}

// unproved is the error for a guard that could be neither proved nor refuted.
type unproved struct{ error }

// bindHalf writes the formula in z = x, or from the right in z = 1 − x, and proves its guards for z ≤ ½.
func bindHalf(f *formula.Formula, fromRight bool) (*formula.Expr, error) {
	x1, x2 := formula.Z, formula.OneMinusZ
	if fromRight {
		x1, x2 = x2, x1
	}
	e, guards, err := f.Bind(map[string]*formula.Expr{"x": x1, "x1": x1, "x2": x2})
	if err != nil {
		return nil, err
	}
	trouble := formula.Check(guards, formula.Thorough)
	if trouble == nil {
		return e, nil
	}
	x := trouble.Near
	if fromRight {
		x = 1 - x
	}
	if trouble.Holds == interval.No {
		return nil, fmt.Errorf("%s must be %s on all of (0, 1), and is not near x = %.6g", trouble.Role, trouble.Need, x)
	}
	return nil, unproved{fmt.Errorf("%s could not be shown %s near x = %.6g", trouble.Role, trouble.Need, x)}
}
