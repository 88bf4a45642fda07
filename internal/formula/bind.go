package formula

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
)

// Bind gives each variable a meaning. Any names will do, and several may mean the same. A variable hides the
// constant e or pi, and a function only where no parenthesis follows. The guards come innermost first.
func (f *Formula) Bind(variables map[string]*Expr) (*Expr, []Guard, error) {
	if f.syntax == nil {
		return nil, nil, errors.New("the formula is empty")
	}
	b := binder{tokens: f.tokens, variables: map[string]*Expr{}, depth: -1}
	for name, meaning := range variables {
		b.variables[plain.Replace(name)] = meaning
	}
	e := b.sum(f.syntax)
	if b.err != nil {
		return nil, nil, b.err
	}
	return e, b.guards, nil
}

// ErrTooLarge is the limit that makes an [Expr] undefined.
var ErrTooLarge = fmt.Errorf("an exact constant is limited to %d bits", MaxConstantBits)

// binder keeps its first error, and goes on with undefined expressions.
type binder struct {
	tokens    []lexer.Token
	variables map[string]*Expr
	guards    []Guard
	depth     int
	err       error
}

func (b *binder) fail(column int, err error) *Expr {
	if b.err == nil {
		b.err = fmt.Errorf("column %d: %w", column, err)
	}
	return new(Expr)
}

func (b *binder) checked(column int, e *Expr) *Expr {
	if !e.Defined() {
		return b.fail(column, ErrTooLarge)
	}
	return e
}

func (b *binder) guard(e *Expr, need Need, role string, column int) *Expr {
	e = b.checked(column, factorZero(e))
	b.guards = append(b.guards, Guard{e, need, fmt.Sprintf("%s at column %d", role, column)})
	return e
}

// signs gives the weight of a term, or the exponent of a factor, that follows an operator.
var signs = map[string]*big.Rat{"+": one, "-": minusOne, "*": one, "/": minusOne}

func (b *binder) sum(s *sumSyntax) *Expr {
	terms := []part{{b.term(&s.First), one}}
	for _, next := range s.Rest {
		terms = append(terms, part{b.term(&next.Term), signs[next.Op]})
	}
	return b.checked(s.First.First.Pos.Column, combination(zero, terms...))
}

func (b *binder) term(t *termSyntax) *Expr {
	e := b.factor(&t.First)
	for _, next := range t.Rest {
		factor, column := b.factor(&next.Factor), next.Factor.Pos.Column
		if next.Op == "/" {
			factor = b.guard(factor, nonZero, "the divisor", column)
		}
		e = b.checked(column, monomial(part{e, one}, part{factor, signs[next.Op]}))
	}
	return e
}

func (b *binder) factor(f *factorSyntax) *Expr {
	b.depth++
	defer func() { b.depth-- }()
	if b.depth > maxDepth {
		return b.fail(f.Pos.Column, fmt.Errorf("a formula is limited to %d levels of nesting", maxDepth))
	}
	e, column := b.atom(&f.Base), f.Base.Pos.Column
	switch {
	case f.Exponent != nil:
		e = b.power(e, b.factor(f.Exponent), column)
	case f.Superscript != "":
		e = b.power(e, b.number(plain.Replace(f.Superscript), column), column)
	}
	sign := one
	for _, s := range f.Signs {
		sign = times(sign, signs[s])
	}
	return Scale(sign, b.checked(column, e))
}

func (b *binder) power(base, exponent *Expr, column int) *Expr {
	q := exponent.rat()
	if q == nil && !exponent.varies {
		q = Value(exponent, half).Rat() // such as √4
	}
	switch {
	case base.Equal(constants["e"]):
		return exp(exponent)
	case q == nil:
		return raise(b.guard(base, positive, "the base", column), exponent)
	case q.Sign() > 0 && base.IsZero():
		return base
	case q.Sign() < 0 && q.IsInt():
		base = b.guard(base, nonZero, "the base", column)
	case q.Sign() < 0:
		base = b.guard(base, positive, "the base", column)
	case !q.IsInt():
		base = b.guard(base, radicand, "the base", column)
	}
	return Pow(base, q)
}

func (b *binder) number(text string, column int) *Expr {
	q, err := interval.Parse(text)
	if err != nil {
		return b.fail(column, err)
	}
	return Const(q)
}

func (b *binder) atom(a *atomSyntax) *Expr {
	column, name := a.Pos.Column, plain.Replace(a.Name)
	value := b.variables[name]
	if value == nil || a.Library != "" { // np.e is the constant, whatever e is
		value = constants[name]
	}
	switch {
	case b.err != nil:
		return new(Expr)
	case a.Group != nil:
		return b.sum(a.Group)
	case a.Number != "":
		return b.number(a.Number, column)
	case a.Arguments == nil && value != nil:
		return value
	case IsFunction(name):
		return b.call(site{binder: b, name: name, column: column}, a.Arguments)
	case value != nil:
		return b.fail(column, fmt.Errorf("%s is not a function; write %[1]s*(…) for a product", name))
	}
	return b.fail(column, b.unknown(name))
}

func (b *binder) call(s site, arguments []sumSyntax) *Expr {
	f := functions[s.name]
	switch {
	case len(arguments) == f.arguments:
	case f.arguments == 2:
		return b.fail(s.column, fmt.Errorf("%s needs two arguments, as in %[1]s(u, 2)", s.name))
	case len(arguments) == 0:
		return b.fail(s.column, fmt.Errorf("%s needs an argument in parentheses", s.name))
	case s.name == "log":
		return b.fail(s.column, errors.New("log takes one argument; for another base b, write log(u)/log(b)"))
	default:
		return b.fail(s.column, fmt.Errorf("%s takes one argument", s.name))
	}
	s.u = b.sum(&arguments[0])
	if f.arguments == 2 {
		s.v = b.sum(&arguments[1])
	}
	return f.build(s)
}

func (b *binder) unknown(name string) error {
	variables := slices.Collect(maps.Keys(b.variables))
	if meant, ok := respell(b.tokens, variables); ok && len(splitName(name, variables)) > 1 {
		return fmt.Errorf("unknown name %.40q%s", name, didYouMean(meant))
	}
	known := slices.AppendSeq(slices.AppendSeq(variables, maps.Keys(constants)), maps.Keys(functions))
	if slices.Contains(absent, name) {
		return suggest.Among("name", name, known)
	}
	return suggest.Unknown("name", name, known)
}

// absent lists functions that are no slip for one that formulas have: sin is not sinh.
var absent = []string{"sin", "cos", "tan", "asin", "acos", "atan", "arcsin", "arccos", "arctan", "min", "erf", "exp2", "cbrt", "sign"}
