package conjecture

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/internal/formula"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

// The names that a statement has for each round, and what they stand for.
var (
	quantityNames = []string{"t", "x", "y", "gap", "best_gap", "mean_gap", "average_gap"}
	quantities    = []leap.Quantity{leap.T, leap.X, leap.Y, leap.Gap, leap.BestGap, leap.MeanGap, leap.AverageGap}
	// fromOne has 1 − x and 1 − y in the places of x and y.
	fromOne = []leap.Quantity{leap.T, leap.OneMinusX, leap.OneMinusY, leap.Gap, leap.BestGap, leap.MeanGap, leap.AverageGap}
)

// statement is left ≤ right, or another relation. Its functions take the quantities, and then the parameters.
type statement struct {
	left, right     formula.Function
	difference      formula.Function // left − right, simplified, of the quantities fromOne
	observed, whole string           // the left side and the difference, as typed
	upper, strict   bool             // the right side is an upper bound; the two may not be equal
	used            []int            // the quantities that it mentions
}

var (
	relationSign = regexp.MustCompile(`[<>=!≤≥≠]+`)
	relations    = map[string]statement{
		"<=": {upper: true}, "≤": {upper: true}, "<": {upper: true, strict: true},
		">=": {}, "≥": {}, ">": {strict: true},
	}
)

func parseStatement(text string, known parameters) (*statement, error) {
	signs := relationSign.FindAllStringIndex(text, -1)
	if len(signs) > 1 {
		return nil, errors.New("it has more than one comparison; check each by itself")
	}
	var s statement
	ok := len(signs) == 1
	if ok {
		s, ok = relations[text[signs[0][0]:signs[0][1]]]
	}
	if !ok {
		return nil, errors.New("it must be two formulas joined by <=, <, >= or >, as in 'gap <= 2*delta'")
	}
	before, after := text[:signs[0][0]], text[signs[0][1]:]
	indent := strings.Repeat(" ", utf8.RuneCountInString(text[:signs[0][1]])) // so that columns count from the start
	names := slices.Concat(quantityNames, known.spellings())
	var sides [2]*formula.Formula
	var functions [2]formula.Function
	for i, side := range []string{before, indent + after} {
		var err error
		if sides[i], err = formula.Parse(side); err != nil {
			return nil, err
		}
		if j := slices.IndexFunc(timeNames, sides[i].Mentions); j >= 0 {
			return nil, errors.New(timeNames[j] + " is only for the ends of the range")
		}
		for _, name := range []string{"delta", "eta"} {
			if sides[i].Mentions(name) && !slices.Contains(known, name) {
				return nil, errors.New(name + " has no value here")
			}
		}
		if functions[i], err = sides[i].Function(names...); err != nil {
			return nil, err
		}
	}
	s.left, s.right = functions[0], functions[1]
	s.observed = strings.TrimSpace(before)
	s.whole = s.observed + " - (" + strings.TrimSpace(after) + ")"
	for i, name := range quantityNames {
		if sides[0].Mentions(name) || sides[1].Mentions(name) {
			s.used = append(s.used, i)
		}
	}
	// If this passes a limit on formulas, the difference is the zero Function, which decides nothing.
	turned := map[string]string{"x": "1-x", "y": "1-y"}
	if f, err := formula.Parse("(" + sides[0].Substitute(turned) + ")-(" + sides[1].Substitute(turned) + ")"); err == nil {
		s.difference, _ = f.Function(names...)
	}
	return &s, nil
}

// checker decides the statement on some rounds: in float64 if it can, and otherwise at the working precision. Last it
// tries the difference of the sides, in which terms cancel, and x < 1 becomes 1 − x > 0.
func (s *statement) checker(like interval.Real, values []interval.Real) func(proofs.Rounds) proofs.Comparison {
	var roughValues []interval.Float
	for _, v := range values {
		roughValues = append(roughValues, v.Float())
	}
	rough, precise := newEvaluation(s, interval.Float{}, roughValues), newEvaluation(s, like, values)
	return func(r proofs.Rounds) proofs.Comparison {
		quick, bounded := rough.sides(r.Bounds)
		if quick.Holds() != interval.Unknown && bounded {
			return quick
		}
		c, _ := precise.sides(r.At)
		if c.Holds() != interval.Unknown {
			return c
		}
		for _, other := range []proofs.Comparison{quick, precise.difference(r.At)} {
			if other.Holds() != interval.Unknown {
				return other
			}
		}
		return c
	}
}

// evaluation is the statement in one kind of number.
type evaluation[T interval.Arithmetic[T]] struct {
	statement            *statement
	left, right, between formula.Evaluator[T]
	inputs               []T
	zero                 T
}

func newEvaluation[T interval.Arithmetic[T]](s *statement, like T, values []T) evaluation[T] {
	zero := like.FromFloat(0)
	return evaluation[T]{
		statement: s, zero: zero, inputs: slices.Concat(slices.Repeat([]T{zero}, len(quantities)), values),
		left: formula.Evaluate(s.left, like), right: formula.Evaluate(s.right, like), between: formula.Evaluate(s.difference, like),
	}
}

func (e evaluation[T]) read(at func(leap.Quantity) T, meanings []leap.Quantity) {
	for _, i := range e.statement.used {
		e.inputs[i] = at(meanings[i])
	}
}

// sides also reports whether both are within the range of float64.
func (e evaluation[T]) sides(at func(leap.Quantity) T) (c proofs.Comparison, bounded bool) {
	e.read(at, quantities)
	left, leftTrouble := e.left(e.inputs...)
	right, rightTrouble := e.right(e.inputs...)
	troubles := []*formula.Trouble{leftTrouble, rightTrouble}
	for _, trouble := range troubles {
		if trouble != nil && trouble.Holds == interval.No {
			return proofs.Undefined("the statement is undefined: " + trouble.Fault()), false
		}
	}
	for _, trouble := range troubles {
		if trouble != nil {
			return proofs.Unsettled("the statement may be undefined: " + trouble.Fault()), false
		}
	}
	return e.compare(e.statement.observed, left, right), left.Float().Bounded() && right.Float().Bounded()
}

func (e evaluation[T]) difference(at func(leap.Quantity) T) proofs.Comparison {
	e.read(at, fromOne)
	difference, _ := e.between(e.inputs...) // it is undefined if there is trouble
	return e.compare(e.statement.whole, difference, e.zero)
}

func (e evaluation[T]) compare(name string, left, right T) proofs.Comparison {
	switch s := e.statement; {
	case s.upper && s.strict:
		return proofs.Below(name, left, right)
	case s.upper:
		return proofs.AtMost(name, left, right)
	case s.strict:
		return proofs.Above(name, left, right)
	}
	return proofs.AtLeast(name, left, right)
}
