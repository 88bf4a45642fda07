package script

import (
	"slices"
	"strconv"

	"example.com/forgetful/interval"
	"example.com/forgetful/prover/kernel"
)

// From loosest to tightest: implies, or, and, not, comparisons, + and −, * and /, a sign, and ^.

// value is a term or a formula. A parenthesis can open either, so they are read by one grammar.
type value struct {
	term      kernel.Term
	formula   kernel.Formula
	isFormula bool
}

// spelling is how a formula was written, for messages.
type spelling struct {
	formula kernel.Formula
	text    string
}

func (r *reader) asTerm(v value) kernel.Term {
	if v.isFormula {
		r.fail("expected a number, but found a condition")
	}
	return v.term
}

func (r *reader) asFormula(v value) kernel.Formula {
	if !v.isFormula {
		r.fail("expected a condition, such as x <= 1, but found a number")
	}
	return v.formula
}

func (r *reader) formula() kernel.Formula { return r.formulaBy(r.implication) }

func (r *reader) formulaBy(read func() value) kernel.Formula {
	r.comparisons = 0
	return r.asFormula(read())
}

func (r *reader) countComparisons(n int) {
	if r.comparisons += n; r.comparisons > maxComparisons {
		r.fail("a condition is limited to %d comparisons", maxComparisons)
	}
}

func (r *reader) term() kernel.Term { return r.counted(r.asTerm(r.sum())) }

// counted charges a finished term to the budget of the script.
func (r *reader) counted(t kernel.Term) kernel.Term {
	if r.work += termWork + t.Size(); r.work > maxWork {
		r.fail("the expressions are too large to multiply out")
	}
	return t
}

func (r *reader) spelled(f kernel.Formula, first int) value {
	r.spellings = append(r.spellings, spelling{f, r.since(first)})
	return value{formula: f, isFormula: true}
}

// spell finds the latest text for a formula.
func (r *reader) spell(f kernel.Formula, otherwise string) string {
	for _, s := range slices.Backward(r.spellings) {
		if s.formula.Same(f) {
			return s.text
		}
	}
	return otherwise
}

// nested guards each way in which the grammar calls itself.
func (r *reader) nested(read func() value) value {
	if r.depth++; r.depth > maxDepth {
		r.fail("an expression may be nested only %d deep", maxDepth)
	}
	defer func() { r.depth-- }()
	return read()
}

func (r *reader) implication() value {
	first := r.next
	premise := r.disjunction()
	if !r.accept("implies") {
		return premise
	}
	return r.spelled(kernel.If(r.asFormula(premise), r.asFormula(r.nested(r.implication))), first)
}

func (r *reader) disjunction() value {
	return r.joined("or", kernel.Or, func() value { return r.joined("and", kernel.And, r.negation) })
}

func (r *reader) joined(connective string, join func(...kernel.Formula) kernel.Formula, part func() value) value {
	first := r.next
	v := part()
	if r.peek().text != connective {
		return v
	}
	parts := []kernel.Formula{r.asFormula(v)}
	for r.accept(connective) {
		parts = append(parts, r.asFormula(part()))
	}
	return r.spelled(join(parts...), first)
}

func (r *reader) negation() value {
	first := r.next
	if r.accept("not") {
		return r.spelled(kernel.Not(r.asFormula(r.nested(r.negation))), first)
	}
	return r.comparison()
}

var relations = map[string]func(a, b kernel.Term) kernel.Formula{
	"<=": kernel.Term.AtMost,
	"<":  kernel.Term.Below,
	"=":  kernel.Term.Equal,
	">=": func(a, b kernel.Term) kernel.Formula { return b.AtMost(a) },
	">":  func(a, b kernel.Term) kernel.Formula { return b.Below(a) },
}

// comparison reads a chain, such as 0 < δ <= 1/2.
func (r *reader) comparison() value {
	first := r.next
	left := r.sum()
	var links []kernel.Formula
	for relate := relations[r.peek().text]; relate != nil; relate = relations[r.peek().text] {
		r.next++
		r.countComparisons(1)
		second := r.next
		right := r.term()
		links = append(links, r.spelled(relate(r.counted(r.asTerm(left)), right), first).formula)
		first, left = second, value{term: right}
	}
	if next := r.peek().text; next == "!" || next == "≠" {
		r.fail(`there is no ≠; write "not a = b"`)
	}
	switch len(links) {
	case 0:
		return left
	case 1:
		return value{formula: links[0], isFormula: true}
	}
	return value{formula: kernel.And(links...), isFormula: true}
}

var (
	sums     = map[string]kernel.Symbol{"+": kernel.Builtins().Plus, "-": Minus}
	products = map[string]kernel.Symbol{"*": kernel.Builtins().Times, "/": Over}
)

func (r *reader) sum() value {
	return r.infix(sums, func() value { return r.infix(products, r.signed) })
}

func (r *reader) infix(operators map[string]kernel.Symbol, operand func() value) value {
	v := operand()
	for {
		operator, ok := operators[r.peek().text]
		if !ok {
			return v
		}
		r.next++
		left, right := r.asTerm(v), r.asTerm(operand())
		if divisor, fixed := right.Value(); operator == Over && fixed && divisor.Sign() == 0 {
			r.fail("division by 0")
		}
		v = value{term: operator.Of(left, right)}
	}
}

func (r *reader) signed() value {
	if r.accept("-") {
		return value{term: negated(r.asTerm(r.nested(r.signed)))}
	}
	base := r.primary()
	if r.accept("^") {
		n, err := strconv.Atoi(r.peek().text)
		if err != nil || n > maxPower {
			r.unexpected("an exponent from 0 to " + strconv.Itoa(maxPower))
		}
		r.next++
		base = value{term: powers[n].Of(r.asTerm(base))}
	}
	atFactor := r.peek().text == "(" || r.atName() && r.list[r.next+1].text != "starts"
	if next := r.peek(); atFactor && next.line == r.list[r.next-1].line && !base.isFormula {
		r.fail("a product needs *, as in 2*x; one is missing before %.30q", next.text)
	}
	return base
}

// negated keeps a negative number as a number.
func negated(t kernel.Term) kernel.Term {
	if symbol, _ := t.Parts(); symbol == (kernel.Symbol{}) {
		q, _ := t.Value()
		return kernel.Number(q.Neg(q))
	}
	return kernel.Builtins().Negate.Of(t)
}

func (r *reader) primary() value {
	switch next := r.peek(); {
	case next.class == numeral:
		r.next++
		q, err := interval.Parse(next.text)
		if err != nil {
			r.fail("%w", err)
		}
		return value{term: kernel.Number(q)}
	case r.accept("("):
		v := r.nested(r.implication)
		r.expect(")")
		return v
	case !r.atName():
		r.unexpected("a number, a name or \"(\"")
	}
	return r.named(r.name())
}

func (r *reader) named(name string) value {
	if variable, ok := r.variables[name]; ok {
		return value{term: variable.Of()}
	}
	if c, ok := r.conditions[name]; ok {
		r.countComparisons(c.comparisons)
		values := r.values(name, c.parameters)
		return value{formula: c.formula.Substitute(values).Map(r.counted), isFormula: true}
	}
	symbol, ok := r.names[name]
	if !ok {
		r.unknown("name", name, r.termNames())
	}
	return value{term: symbol.Of(r.arguments(name, symbol.Arity(), symbol.timed)...)}
}

// arguments reads what follows a name. If its last argument is a round, that may be left out, and is then t.
func (r *reader) arguments(name string, count int, timed bool) (args []kernel.Term) {
	if count > 0 && r.accept("(") {
		r.commas(func() { args = append(args, r.counted(r.asTerm(r.nested(r.sum)))) })
		r.expect(")")
	}
	if timed && len(args) == count-1 {
		args = append(args, r.script.Round.Of())
	}
	if len(args) != count {
		r.fail("the number of arguments to %s must be %d, and is %d", name, count, len(args))
	}
	if timed && args[count-1].Sort() != kernel.Integer {
		r.fail("the round given to %s must be an integer", name)
	}
	return args
}

// values reads a value for each variable.
func (r *reader) values(name string, variables []kernel.Symbol) kernel.Substitution {
	values := kernel.Substitution{}
	for i, arg := range r.arguments(name, len(variables), slices.Contains(variables, r.script.Round)) {
		if variables[i].Of().Sort() == kernel.Integer && arg.Sort() != kernel.Integer {
			r.fail("%s needs an integer for %s", name, variables[i].Name())
		}
		values[variables[i]] = arg
	}
	return values
}
