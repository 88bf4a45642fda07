package search

import (
	"maps"
	"slices"
)

// effort says which products of facts join the linear programme.
type effort int

const (
	// linear takes the facts alone. Each effort above it adds one more round of [products.demanded].
	linear effort = 0
	// quick is enough for most side conditions.
	quick effort = 1
	// everyPair adds the product of every two facts.
	everyPair effort = 4
)

// sum looks for a sum of products of the facts that is a contradiction.
func (s *search) sum(facts []*comparison, most effort) *proof {
	r := s.rewriterFor(equationsIn(facts))
	p := products{rewriter: r, has: map[*column]bool{}, met: map[signed]bool{}}
	p.include() // the empty product says that 1 > 0
	for _, f := range facts {
		if !f.equation {
			p.include(f)
		}
	}
	p.singles = slices.Clone(p.columns[1:])

	tried := 0
	for level := linear; level <= most; level++ {
		switch {
		case level == everyPair:
			p.paired()
		case level > linear:
			p.demanded()
		}
		if len(p.columns) == tried {
			continue
		}
		tried = len(p.columns)
		if used, weights := s.cancel(p.columns); used != nil {
			return r.certify(used, weights)
		}
	}
	return nil
}

func equationsIn(facts []*comparison) []*comparison {
	return slices.DeleteFunc(slices.Clone(facts), func(f *comparison) bool { return !f.equation })
}

// products is the growing list of columns for one linear programme.
type products struct {
	*rewriter
	singles, columns []*column
	has              map[*column]bool
	met              map[signed]bool // the demands that earlier rounds answered
}

// signed is a monomial with the sign of its coefficient.
type signed struct {
	monomial
	positive bool
}

func (p *products) include(factors ...*comparison) {
	if c := p.column(factors...); !p.has[c] {
		p.has[c] = true
		p.columns = append(p.columns, c)
	}
}

// demanded multiplies facts by atoms that are known not to be negative, where that could cancel a monomial that is
// already there. So k·υ calls for k times each fact with a term in −υ.
func (p *products) demanded() {
	var demands []signed
	for _, c := range p.columns {
		for _, m := range c.value.monomials() {
			if d := (signed{m, c.value[m].positive()}); len(m) > 1 && !p.met[d] {
				p.met[d] = true
				demands = append(demands, d)
			}
		}
	}

	supply, bounds := map[signed][]*comparison{}, boundsIn(p.singles)
	for _, c := range p.singles {
		for m, coefficient := range c.value {
			s := signed{m, coefficient.positive()}
			supply[s] = append(supply[s], c.factors[0])
		}
	}
	offers := slices.SortedFunc(maps.Keys(supply), func(a, b signed) int { return byDegree(a.monomial, b.monomial) })
	for _, demand := range demands {
		p.spend(len(offers))
		for _, offer := range offers {
			if offer.positive == demand.positive || offer.monomial == "" {
				continue
			}
			rest, divides := demand.over(offer.monomial)
			if !divides {
				continue
			}
			if multipliers, ok := bounds.cover(rest); ok && len(multipliers) < maxFactors {
				for _, f := range supply[offer] {
					p.include(append(slices.Clip(multipliers), f)...)
				}
			}
		}
	}
}

// bounds lists facts that say of a single monomial that it is not negative. The plainest come first.
type bounds []bound

type bound struct {
	monomial monomial
	fact     *comparison
}

func boundsIn(singles []*column) bounds {
	var positive, nonNegative, aboveNumber bounds
	for _, c := range singles {
		monomials := c.value.monomials()
		if len(monomials) == 0 {
			continue
		}
		b := bound{monomials[len(monomials)-1], c.factors[0]}
		switch {
		case b.monomial == "" || !c.value[b.monomial].positive():
		case len(monomials) == 1 && c.strict:
			positive = append(positive, b)
		case len(monomials) == 1:
			nonNegative = append(nonNegative, b)
		case len(monomials) == 2 && c.value[""].neg().positive():
			aboveNumber = append(aboveNumber, b)
		}
	}
	return slices.Concat(positive, nonNegative, aboveNumber)
}

// cover finds facts whose monomials multiply to m.
func (b bounds) cover(m monomial) (facts []*comparison, ok bool) {
	for _, bound := range b {
		for rest, divides := m.over(bound.monomial); divides; rest, divides = m.over(bound.monomial) {
			m, facts = rest, append(facts, bound.fact)
		}
	}
	return facts, m == ""
}

func (p *products) paired() {
	for i, a := range p.singles {
		for _, b := range p.singles[:i+1] {
			p.include(a.factors[0], b.factors[0])
		}
	}
}
