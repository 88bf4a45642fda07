package script

import (
	"slices"
	"strconv"

	"example.com/forgetful/prover/kernel"
)

// maxPower is the largest exponent. A proof by products has no use for more.
const maxPower = 12

// The operators that are abbreviations. Each is spelled out as Coq's standard library spells it.
var (
	// Minus is a + (−b).
	Minus = operator("-", func(a, b kernel.Term) kernel.Term { return a.Minus(b) })
	// Over is a·(1/b).
	Over = operator("/", func(a, b kernel.Term) kernel.Term { return a.Times(kernel.Builtins().Inverse.Of(b)) })

	powers = powerSymbols()
)

func operator(name string, body func(a, b kernel.Term) kernel.Term) kernel.Symbol {
	a, b := kernel.Variable("a", kernel.Real), kernel.Variable("b", kernel.Real)
	symbol, _ := kernel.Define(name, []kernel.Symbol{a, b}, body(a.Of(), b.Of()), false) // the body has only a and b
	return symbol
}

// powerSymbols lists a ↦ aⁿ, which is a·aⁿ⁻¹ and is named "^n".
func powerSymbols() (symbols []kernel.Symbol) {
	a, body := kernel.Variable("a", kernel.Real), kernel.Int(1)
	for n := range maxPower + 1 {
		symbol, _ := kernel.Define("^"+strconv.Itoa(n), []kernel.Symbol{a}, body, false) // the body has only a
		symbols, body = append(symbols, symbol), a.Of().Times(body)
	}
	return symbols
}

// Exponent returns n if the symbol is a ↦ aⁿ.
func Exponent(symbol kernel.Symbol) (n int, ok bool) {
	n = slices.Index(powers, symbol)
	return n, n >= 0
}
