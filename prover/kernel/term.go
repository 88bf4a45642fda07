package kernel

import (
	"math/big"
	"slices"
)

// Term is a number, or a symbol applied to terms. The zero value is the number 0.
type Term struct {
	symbol Symbol // none for a number
	args   []Term

	sort   Sort       // Integer only if the value certainly is one
	normal polynomial // the same value, multiplied out
	size   int        // the work of making the term
	body   *Term      // what it stands for, if its symbol is defined and not opaque
}

// Substitution gives values to variables.
type Substitution map[Symbol]Term

// Number is the term for a copy of q.
func Number(q *big.Rat) Term {
	t := Term{normal: constant(q)}
	if q.IsInt() {
		t.sort = Integer
	}
	t.size = limited(t.normal.size())
	return t
}

// Int is the term for n.
func Int(n int64) Term { return Number(big.NewRat(n, 1)) }

// Of applies the symbol. It panics on the wrong number of arguments, and with [ErrTooLarge].
func (s Symbol) Of(args ...Term) Term {
	if len(args) != s.s.arity {
		panic("kernel: wrong number of arguments for " + s.s.name)
	}
	t := Term{symbol: s, args: slices.Clone(args), sort: s.s.sort}
	switch {
	case s == plus:
		t.normal, t.sort = args[0].normal.add(args[1].normal), args[0].sort && args[1].sort
	case s == times:
		t.normal, t.sort = args[0].normal.multiply(args[1].normal), args[0].sort && args[1].sort
	case s == negate:
		t.normal, t.sort = args[0].normal.negate(), args[0].sort
	case s == inverse:
		t.normal = reciprocal(args[0])
	case s.s.body != nil && !s.s.opaque:
		body, _ := t.Unfolded()
		t.normal, t.sort, t.size, t.body = body.normal, body.sort, body.size, &body
	default:
		t.normal = atom(t)
	}
	for _, arg := range args {
		t.size += arg.size
	}
	t.size = limited(t.size + t.normal.size() + 1)
	return t
}

// reciprocal inverts a product factor by factor, so that 1/(4L) and 1/(20L) share the atom 1/L.
func reciprocal(t Term) polynomial {
	if c, ok := t.normal.constant(); ok && c.Sign() != 0 {
		return constant(c.Inv(c))
	}
	if t.symbol == times {
		return reciprocal(t.args[0]).multiply(reciprocal(t.args[1]))
	}
	if t.body != nil {
		return reciprocal(*t.body)
	}
	return atom(Term{symbol: inverse, args: []Term{t}, size: t.size})
}

// Unfolded is the body of a defined symbol, at the arguments of t.
func (t Term) Unfolded() (body Term, defined bool) {
	s := t.symbol.s
	if s == nil || s.body == nil {
		return t, false
	}
	values := Substitution{}
	for i, p := range s.parameters {
		values[p] = t.args[i]
	}
	return s.body.Substitute(values), true
}

// Substitute replaces variables, all at once. A body has no variables but its parameters, so it hides none.
func (t Term) Substitute(values Substitution) Term {
	if value, ok := values[t.symbol]; ok && t.symbol.s != nil && t.symbol.s.variable {
		return value
	}
	if len(t.args) == 0 {
		return t
	}
	args := make([]Term, len(t.args))
	for i, arg := range t.args {
		args[i] = arg.Substitute(values)
	}
	return t.symbol.Of(args...)
}

// Variables lists the variables in t, with repeats.
func (t Term) Variables() (variables []Symbol) {
	if t.symbol.s != nil && t.symbol.s.variable {
		return []Symbol{t.symbol}
	}
	for _, arg := range t.args {
		variables = append(variables, arg.Variables()...)
	}
	return variables
}

// Parts returns the symbol and its arguments. For a number, the symbol is the zero value.
func (t Term) Parts() (Symbol, []Term) { return t.symbol, slices.Clone(t.args) }

// Value returns a copy of the number that t multiplies out to, if it does.
func (t Term) Value() (*big.Rat, bool) { return t.normal.constant() }

// Sort is Integer if the form of t shows it to be one.
func (t Term) Sort() Sort { return t.sort }

// Size measures the work of making t.
func (t Term) Size() int { return t.size }

// Plus is t + u.
func (t Term) Plus(u Term) Term { return plus.Of(t, u) }

// Minus is t − u.
func (t Term) Minus(u Term) Term { return plus.Of(t, negate.Of(u)) }

// Times is t·u.
func (t Term) Times(u Term) Term { return times.Of(t, u) }
