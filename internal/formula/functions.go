package formula

import "math/big"

// constants are the named numbers. A variable of the same name hides one.
var constants = map[string]*Expr{"e": exp(Const(one)), "pi": node(pi, zero, nil)}

// site is one use of a function in a formula.
type site struct {
	*binder
	name   string
	column int
	u, v   *Expr // the arguments; only pow has a second
}

// positive guards an expression in the argument u, which is shown as text.
func (s site) positive(e *Expr, text string) *Expr {
	return s.guard(e, positive, text+" for the "+s.name+"(u)", s.column)
}

func (s site) log() *Expr { return Log(s.guard(s.u, positive, "the argument of "+s.name, s.column)) }

func (s site) logTo(base int64) *Expr { return quotient(s.log(), Log(Const(big.NewRat(base, 1)))) }

func (s site) log1p() *Expr { return Log(s.positive(Add(Const(one), s.u), "1 + u")) }

// hyperbolic is (eᵘ + sign·e⁻ᵘ)/2.
func (s site) hyperbolic(sign *big.Rat) *Expr {
	return Scale(oneHalf, Add(exp(s.u), Scale(sign, exp(Scale(minusOne, s.u)))))
}

// tanh is 1 − 2/(1 + e²ᵘ), in which u occurs once, so that intervals stay tight.
func (s site) tanh() *Expr {
	two := big.NewRat(2, 1)
	return Sub(Const(one), quotient(Const(two), Add(Const(one), exp(Scale(two, s.u)))))
}

func (s site) asinh() *Expr { return asinh(s.u) }

// acosh is asinh √(u² − 1), for u > 1.
func (s site) acosh() *Expr {
	above := s.positive(Sub(s.u, Const(one)), "u − 1")
	return asinh(Pow(Mul(above, Add(s.u, Const(one))), oneHalf))
}

func (s site) atanh() *Expr {
	return Scale(oneHalf, Sub(s.log1p(), Log(s.positive(Sub(Const(one), s.u), "1 − u"))))
}

func (s site) pow() *Expr { return s.power(s.u, s.v, s.column) }

type function struct {
	arguments int
	build     func(site) *Expr
}

var functions = map[string]function{
	"log":   {1, site.log},
	"log2":  {1, func(s site) *Expr { return s.logTo(2) }},
	"log10": {1, func(s site) *Expr { return s.logTo(10) }},
	"log1p": {1, site.log1p},
	"exp":   {1, func(s site) *Expr { return exp(s.u) }},
	"expm1": {1, func(s site) *Expr { return Sub(exp(s.u), Const(one)) }},
	"sqrt":  {1, func(s site) *Expr { return s.power(s.u, Const(oneHalf), s.column) }},
	"pow":   {2, site.pow},
	"sinh":  {1, func(s site) *Expr { return s.hyperbolic(minusOne) }},
	"cosh":  {1, func(s site) *Expr { return s.hyperbolic(one) }},
	"tanh":  {1, site.tanh},
	"asinh": {1, site.asinh},
	"acosh": {1, site.acosh},
	"atanh": {1, site.atanh},

	"ln":      {1, site.log},
	"power":   {2, site.pow},
	"arcsinh": {1, site.asinh},
	"arccosh": {1, site.acosh},
	"arctanh": {1, site.atanh},
}

// IsFunction reports whether formulas have a function of that name.
func IsFunction(name string) bool { return functions[name].build != nil }
