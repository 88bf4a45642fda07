package formula

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
)

func TestMain(m *testing.M) { seeded.Main(m, 1000) }

func bind(t require.TestingT, text string) (*Expr, []Guard) {
	e, guards, err := tryBind(text)
	require.NoError(t, err, text)
	return e, guards
}

func tryBind(text string) (*Expr, []Guard, error) {
	f, err := Parse(text)
	if err != nil {
		return nil, nil, err
	}
	return f.Bind(map[string]*Expr{"z": Z})
}

// typed is a formula, with its value worked out directly and never simplified.
type typed struct {
	text  string
	value unary
}

type unary = func(interval.Big) interval.Big

func constant(text string) typed {
	return typed{"(" + text + ")", func(z interval.Big) interval.Big { return z.FromRat(interval.MustParse(text)) }}
}

var leaves = []typed{
	{"z", func(z interval.Big) interval.Big { return z }},
	{"(1-z)", func(z interval.Big) interval.Big { return z.FromFloat(1).Sub(z) }},
	{"(z-1)", func(z interval.Big) interval.Big { return z.Sub(z.FromFloat(1)) }},
	constant("1"), constant("2"), constant("-1/3"), constant("1e-3"),
}

func plusOne(u interval.Big) interval.Big    { return u.Add(u.FromFloat(1)) }
func twiceSinh(u interval.Big) interval.Big  { return u.Exp().Sub(u.Neg().Exp()) }
func twiceCosh(u interval.Big) interval.Big  { return u.Exp().Add(u.Neg().Exp()) }
func powerOf(u, p interval.Big) interval.Big { return u.Log().Mul(p).Exp() }

// textbook defines each function by its usual formula. A %s stands for the argument.
var textbook = []typed{
	{"log(%s)", interval.Big.Log},
	{"exp(%s)", interval.Big.Exp},
	{"sqrt(%s)", interval.Big.Sqrt},
	{"log2(%s)", func(u interval.Big) interval.Big { return u.Log().Div(u.FromFloat(2).Log()) }},
	{"log10(%s)", func(u interval.Big) interval.Big { return u.Log().Div(u.FromFloat(10).Log()) }},
	{"log1p(%s)", func(u interval.Big) interval.Big { return plusOne(u).Log() }},
	{"expm1(%s)", func(u interval.Big) interval.Big { return u.Exp().Sub(u.FromFloat(1)) }},
	{"sinh(%s)", func(u interval.Big) interval.Big { return twiceSinh(u).Div(u.FromFloat(2)) }},
	{"cosh(%s)", func(u interval.Big) interval.Big { return twiceCosh(u).Div(u.FromFloat(2)) }},
	{"tanh(%s)", func(u interval.Big) interval.Big { return twiceSinh(u).Div(twiceCosh(u)) }},
	{"asinh(%s)", func(u interval.Big) interval.Big { return plusOne(u.Mul(u)).Sqrt().Add(u).Log() }},
	{"acosh(%s)", func(u interval.Big) interval.Big { return u.Mul(u).Sub(u.FromFloat(1)).Sqrt().Add(u).Log() }},
	{"atanh(%s)", func(u interval.Big) interval.Big { return plusOne(u).Div(plusOne(u.Neg())).Sqrt().Log() }},
	{"(e^%s)", interval.Big.Exp},
	{"pow(%s, pi)", func(u interval.Big) interval.Big { return powerOf(u, interval.Pi(u.Prec())) }},
	{"(%s^(1-sqrt(2)))", func(u interval.Big) interval.Big { return powerOf(u, plusOne(u.FromFloat(2).Sqrt().Neg())) }},
	{"(%s^(1/log(10)))", func(u interval.Big) interval.Big { return powerOf(u, u.FromFloat(10).Log().Inv()) }},
}

func (f typed) of(a typed) typed {
	return typed{fmt.Sprintf(f.text, a.text), func(z interval.Big) interval.Big { return f.value(a.value(z)) }}
}

func rationalPower(p string) typed {
	return typed{"(%s^(" + p + "))", func(u interval.Big) interval.Big { return interval.Pow(u, interval.MustParse(p)) }}
}

var powers = []typed{
	rationalPower("2"), rationalPower("1/2"), rationalPower("-1"), rationalPower("3"),
	rationalPower("-2"), rationalPower("1/3"), rationalPower("5/2"),
}

func binary(a typed, op rune, b typed) typed {
	f := map[rune]func(x, y interval.Big) interval.Big{
		'+': interval.Big.Add, '-': interval.Big.Sub, '*': interval.Big.Mul, '/': interval.Big.Div, '^': powerOf,
	}[op]
	return typed{fmt.Sprintf("(%s%c%s)", a.text, op, b.text), func(z interval.Big) interval.Big { return f(a.value(z), b.value(z)) }}
}

// grammar is what random formulas are made of, beside + − × ÷.
type grammar struct{ leaves, powers, functions []typed }

var ordinary = grammar{leaves, powers, textbook}

func (g grammar) draw(t *rapid.T, depth int) typed {
	if depth == 0 {
		return rapid.SampledFrom(g.leaves).Draw(t, "leaf")
	}
	a := g.draw(t, depth-1)
	switch op := rapid.SampledFrom([]rune("*f+p-/fp^")).Draw(t, "operator"); op {
	case 'f':
		return rapid.SampledFrom(g.functions).Draw(t, "function").of(a)
	case 'p':
		return rapid.SampledFrom(g.powers).Draw(t, "power").of(a)
	default:
		return binary(a, op, g.draw(t, rapid.IntRange(0, depth-1).Draw(t, "depth")))
	}
}

// meet is false if x and y are certainly different.
func meet(x, y interval.Big) bool { return x.Less(y) != interval.Yes && y.Less(x) != interval.Yes }

// agree is true if x and y overlap, and each has 60 bits.
func agree(x, y interval.Big) bool { return meet(x, y) && x.Narrow(60, true) && y.Narrow(60, true) }

func point(z float64) interval.Big { return interval.Point(z).Big(400) }
