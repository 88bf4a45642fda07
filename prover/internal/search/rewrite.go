package search

import (
	"maps"
	"slices"

	"example.com/forgetful/prover/kernel"
)

// rule is an equation that removes every multiple of one monomial.
type rule struct {
	equation *comparison
	lead     monomial
	zero     polynomial // equal to 0, with a term in lead
	// zero is the equation's margin, less these multiples of the earlier rules.
	earlier []polynomial
}

// rewriter applies the equations among the facts, so that the linear programme need not find their multiples.
type rewriter struct {
	*search
	rules []rule
	// The first rules each replace one atom. They commute with multiplication, which the later ones need not.
	substitutions int
	substituted   map[*comparison]polynomial
	columns       map[[maxFactors]*comparison]*column
}

// rewriterFor returns the same rewriter for the same equations, so that the branches of a search share their work.
func (s *search) rewriterFor(equations []*comparison) *rewriter {
	var key []rune
	for _, e := range equations {
		key = append(key, rune(e.id))
	}
	if r, ok := s.rewriters[string(key)]; ok {
		return r
	}
	r := &rewriter{search: s, substituted: map[*comparison]polynomial{}, columns: map[[maxFactors]*comparison]*column{}}
	s.rewriters[string(key)] = r

	var others []*comparison
	for _, e := range equations {
		zero, earlier := r.reduce(e.margin, r.rules)
		if lead, ok := r.solvedFor(e, zero); ok {
			r.rules = append(r.rules, rule{e, lead, zero, earlier})
		} else {
			others = append(others, e)
		}
	}
	r.substitutions = len(r.rules)
	for _, e := range others {
		if zero, earlier := r.reduce(e.margin, r.rules); len(zero) > 0 {
			r.rules = append(r.rules, rule{e, slices.MaxFunc(zero.monomials(), byDegree), zero, earlier})
		}
	}
	return r
}

// solvedFor finds the atom a of an equation "a = …", if nothing else in the equation mentions it.
func (r *rewriter) solvedFor(e *comparison, zero polynomial) (monomial, bool) {
	if len(e.subject) != 1 || zero[e.subject].isZero() {
		return "", false
	}
	for m := range zero {
		if _, divides := m.over(e.subject); divides && m != e.subject {
			return "", false
		}
	}
	return e.subject, true
}

// reduce divides p by each rule in turn. It returns the remainder, and the multiple of each rule that it took away.
func (r *rewriter) reduce(p polynomial, rules []rule) (remainder polynomial, quotients []polynomial) {
	remainder, quotients = maps.Clone(p), make([]polynomial, len(rules))
	for i, rule := range rules {
		for share := r.share(remainder, rule); share != nil; share = r.share(remainder, rule) {
			quotients[i] = r.add(quotients[i], one, share)
			remainder = r.add(remainder, one.neg(), r.multiply(share, rule.zero))
		}
	}
	return remainder, quotients
}

// share is the multiple of a rule that matches the terms of p that its lead divides, or nil if there are none.
func (r *rewriter) share(p polynomial, by rule) (share polynomial) {
	r.spend(len(p))
	for m, c := range p {
		if rest, divides := m.over(by.lead); divides {
			share = r.add(share, by.zero[by.lead].inv(), polynomial{rest: c})
		}
	}
	return share
}

// maxFactors is the most facts that the search multiplies together.
const maxFactors = 6

// column is the product of some facts, reduced.
func (r *rewriter) column(factors ...*comparison) *column {
	var key [maxFactors]*comparison
	sorted := key[:copy(key[:], factors)]
	slices.SortFunc(sorted, func(a, b *comparison) int { return a.id - b.id })
	if c, ok := r.columns[key]; ok {
		return c
	}
	c := &column{value: polynomial{"": one}, strict: true, factors: slices.Clone(sorted)}
	for _, f := range factors {
		if _, ok := r.substituted[f]; !ok {
			r.substituted[f], _ = r.reduce(f.margin, r.rules[:r.substitutions])
		}
		c.value = r.multiply(c.value, r.substituted[f])
		c.strict = c.strict && f.strict
	}
	c.value, _ = r.reduce(c.value, r.rules[r.substitutions:])
	r.columns[key] = c
	return c
}

// certify writes out columns that cancel, with the multiples of the equations that rewriting took from them.
func (r *rewriter) certify(columns []*column, weights []fraction) *proof {
	p, total := &proof{uses: map[*origin]bool{}}, polynomial{}
	var sum kernel.Sum
	include := func(weight polynomial, factors ...*comparison) {
		product := kernel.Product{Weight: r.termOf(weight)}
		for _, f := range factors {
			product.Factors = append(product.Factors, f.formula)
			p.uses[f.origin] = true
		}
		sum = append(sum, product)
	}
	for i, c := range columns {
		value := polynomial{"": one}
		for _, f := range c.factors {
			value = r.multiply(value, f.margin)
		}
		total = r.add(total, weights[i].neg(), value)
		include(polynomial{"": weights[i]}, c.factors...)
	}

	_, multiples := r.reduce(total, r.rules)
	for i, rule := range slices.Backward(r.rules) {
		if len(multiples[i]) == 0 {
			continue
		}
		include(multiples[i], rule.equation)
		for j, q := range rule.earlier {
			multiples[j] = r.add(multiples[j], one.neg(), r.multiply(q, multiples[i]))
		}
	}
	p.refutation = sum
	return p
}
