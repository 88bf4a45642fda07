package formula

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"example.com/forgetful/internal/suggest"
	"example.com/forgetful/interval"
)

// Bind gives each variable a meaning. The guards come innermost first.
func (f *Formula) Bind(variables map[string]*Expr) (*Expr, []Guard, error) {
	b := binder{variables: variables, depth: -1}
	e := b.sum(f.syntax)
	return e, b.guards, b.err
}

// binder keeps its first error, and goes on with undefined expressions.
type binder struct {
	variables map[string]*Expr
	guards    []Guard
	depth     int
	err       error
}

func (b *binder) fail(at lexer.Position, err error) *Expr {
	if b.err == nil {
		b.err = fmt.Errorf("column %d: %w", at.Column, err)
	}
	return tooLarge
}

func (b *binder) checked(at lexer.Position, e *Expr) *Expr {
	if e == tooLarge {
		return b.fail(at, fmt.Errorf("an exact constant is limited to %d bits", MaxConstantBits))
	}
	return e
}

func (b *binder) guard(e *Expr, positive bool, role string, at lexer.Position) *Expr {
	e = factorZero(e)
	b.guards = append(b.guards, Guard{e, positive, fmt.Sprintf("the %s at column %d", role, at.Column)})
	return e
}

var signs = map[string]*big.Rat{"+": one, "-": minusOne, "*": one, "/": minusOne}

func (b *binder) sum(s *sumSyntax) *Expr {
	terms := []part{{b.term(&s.First), one}}
	for _, next := range s.Rest {
		terms = append(terms, part{b.term(&next.Term), signs[next.Op]})
	}
	return b.checked(s.First.First.Pos, combination(zero, terms...))
}

func (b *binder) term(t *termSyntax) *Expr {
	e := b.factor(&t.First)
	for _, next := range t.Rest {
		factor := b.factor(&next.Factor)
		if next.Op == "/" {
			factor = b.guard(factor, false, "divisor", next.Factor.Pos)
		}
		e = b.checked(next.Factor.Pos, monomial(part{e, one}, part{factor, signs[next.Op]}))
	}
	return e
}

func (b *binder) factor(f *factorSyntax) *Expr {
	b.depth++
	defer func() { b.depth-- }()
	if b.depth > MaxDepth {
		return b.fail(f.Pos, fmt.Errorf("a formula is limited to %d levels of nesting", MaxDepth))
	}
	e := b.atom(&f.Base)
	if f.Exponent != nil {
		e = b.checked(f.Base.Pos, b.power(e, b.factor(f.Exponent), f.Base.Pos))
	}
	sign := one
	for _, s := range f.Signs {
		sign = times(sign, signs[s])
	}
	return Scale(sign, e)
}

func (b *binder) power(base, exponent *Expr, at lexer.Position) *Expr {
	q := exponent.Rat()
	switch {
	case q == nil:
		return Exp(Mul(exponent, Log(b.guard(base, true, "base", at))))
	case q.Sign() > 0 && base.Equal(Const(zero)):
		return base
	case !q.IsInt() || q.Sign() < 0:
		base = b.guard(base, !q.IsInt(), "base", at)
	}
	return Pow(base, q)
}

var functions = []string{"log", "ln", "exp", "sqrt"}

func (b *binder) atom(a *atomSyntax) *Expr {
	switch {
	case a.Group != nil:
		return b.sum(a.Group)
	case a.Number != "":
		q, err := interval.Parse(a.Number)
		if err != nil {
			return b.fail(a.Pos, err)
		}
		return Const(q)
	case a.Argument == nil && b.variables[a.Name] != nil:
		return b.variables[a.Name]
	case a.Argument == nil && slices.Contains(functions, a.Name):
		return b.fail(a.Pos, fmt.Errorf("%s needs an argument in parentheses", a.Name))
	case b.variables[a.Name] != nil:
		return b.fail(a.Pos, fmt.Errorf("%s is not a function; write %[1]s*(…) for a product", a.Name))
	case a.Name == "log" || a.Name == "ln":
		return Log(b.guard(b.sum(a.Argument), true, "argument of "+a.Name, a.Pos))
	case a.Name == "exp":
		return Exp(b.sum(a.Argument))
	case a.Name == "sqrt":
		return b.power(b.sum(a.Argument), Const(big.NewRat(1, 2)), a.Pos)
	}
	known := slices.Clone(functions)
	for name := range b.variables {
		known = append(known, name)
	}
	return b.fail(a.Pos, suggest.Unknown("name", a.Name, known))
}
