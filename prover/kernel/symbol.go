package kernel

import (
	"fmt"
	"slices"
	"sync/atomic"
)

// Sort is the set in which a symbol takes its values. It is a bool, so that a caller cannot make a third.
type Sort bool

// Every integer is also a real.
const (
	Real    Sort = false
	Integer Sort = true
)

// Symbol is a variable, a constant or a function. Each is distinct from every other, whatever its name.
type Symbol struct{ s *symbol }

type symbol struct {
	id       uint64
	name     string
	arity    int
	sort     Sort
	variable bool

	// A symbol with a body means that body. If it is opaque, only an [Unfold] step can see so.
	parameters []Symbol
	body       *Term
	opaque     bool
}

var symbolCount atomic.Uint64

func fresh(s symbol) Symbol {
	s.id = symbolCount.Add(1)
	return Symbol{&s}
}

// The symbols of arithmetic. The inverse of 0 is 0, so that every term has a value.
var (
	plus    = Declare("+", 2, Real)
	times   = Declare("*", 2, Real)
	negate  = Declare("neg", 1, Real)
	inverse = Declare("inv", 1, Real)
	floor   = Declare("floor", 1, Integer)
	maximum = Declare("max", 2, Real)
	minimum = Declare("min", 2, Real)
)

// Arithmetic holds the symbols whose meaning is fixed.
type Arithmetic struct{ Plus, Times, Negate, Inverse, Floor, Max, Min Symbol }

// Builtins returns the symbols of arithmetic.
func Builtins() Arithmetic { return Arithmetic{plus, times, negate, inverse, floor, maximum, minimum} }

// Variable makes a symbol that stands for every value of its sort.
func Variable(name string, sort Sort) Symbol {
	return fresh(symbol{name: name, sort: sort, variable: true})
}

// Declare makes a constant, or a function of that many reals, about which nothing is known.
func Declare(name string, arity int, sort Sort) Symbol {
	return fresh(symbol{name: name, arity: arity, sort: sort})
}

// Define makes a symbol that means body, as a function of the parameters.
func Define(name string, parameters []Symbol, body Term, opaque bool) (Symbol, error) {
	for i, p := range parameters {
		if !p.s.variable || slices.Contains(parameters[:i], p) {
			return Symbol{}, fmt.Errorf("the parameters of %s must be distinct variables", name)
		}
	}
	if err := onlyVariables(body.Variables(), parameters...); err != nil {
		return Symbol{}, err
	}
	s := symbol{name: name, arity: len(parameters), parameters: slices.Clone(parameters), body: &body, opaque: opaque}
	if s.arity == 0 { // a function may be applied to reals, whatever the sorts of its parameters
		s.sort = body.sort
	}
	return fresh(s), nil
}

func onlyVariables(used []Symbol, allowed ...Symbol) error {
	for _, v := range used {
		if !slices.Contains(allowed, v) {
			return fmt.Errorf("%s may not vary here", v.Name())
		}
	}
	return nil
}

// Name is only for display.
func (s Symbol) Name() string { return s.s.name }

// Arity is the number of arguments that the symbol takes.
func (s Symbol) Arity() int { return s.s.arity }
