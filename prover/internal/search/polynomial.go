package search

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/forgetful/prover/kernel"
)

// monomial is a product of atoms: one byte for each factor, in order. The empty one is 1.
type monomial string

// polynomial is the search's own copy of a kernel term, with short keys and small fractions.
type polynomial map[monomial]fraction

func (m monomial) times(n monomial) monomial {
	if m == "" {
		return n
	}
	var buffer [16]byte
	factors := append(append(buffer[:0], m...), n...)
	slices.Sort(factors)
	return monomial(factors)
}

// over is m/n, if n divides m.
func (m monomial) over(n monomial) (monomial, bool) {
	var buffer [16]byte
	rest := buffer[:0]
	for i := range len(m) {
		if len(n) > 0 && m[i] == n[0] {
			n = n[1:]
		} else {
			rest = append(rest, m[i])
		}
	}
	if len(n) > 0 {
		return "", false
	}
	return monomial(rest), true
}

// byDegree is an order that multiplication keeps, so rewriting a monomial into lesser ones comes to an end.
func byDegree(m, n monomial) int { return cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n)) }

func (p polynomial) monomials() []monomial { return slices.SortedFunc(maps.Keys(p), byDegree) }

// addMultiple adds c·m·q to p.
func (s *search) addMultiple(p polynomial, c fraction, m monomial, q polynomial) {
	for n, coefficient := range q {
		key := m.times(n)
		p[key] = p[key].add(c.mul(coefficient))
		s.spend(mapCost + len(key) + c.cost() + coefficient.cost())
		if p[key].isZero() {
			delete(p, key)
		}
	}
}

// add returns p + c·q, which reuses p.
func (s *search) add(p polynomial, c fraction, q polynomial) polynomial {
	if p == nil {
		p = polynomial{}
	}
	s.addMultiple(p, c, "", q)
	return p
}

func (s *search) multiply(p, q polynomial) polynomial {
	product := polynomial{}
	for m, c := range p {
		s.addMultiple(product, c, m, q)
	}
	return product
}

func (s *search) polynomialOf(t kernel.Term) polynomial {
	p := polynomial{}
	for _, m := range t.Monomials() {
		var factors []byte
		for _, atom := range m.Atoms {
			factors = append(factors, s.letter(atom))
		}
		slices.Sort(factors)
		p[monomial(factors)] = fractionOf(m.Coefficient)
	}
	s.spend(mapCost * len(p))
	return p
}

// letter is the byte that stands for an atom.
func (s *search) letter(atom kernel.Atom) byte {
	i, seen := s.letters[atom.Key]
	if !seen {
		if len(s.atoms) > math.MaxUint8 {
			panic(stopped{ErrTooHard})
		}
		i = byte(len(s.atoms))
		s.letters[atom.Key] = i
		s.atoms = append(s.atoms, atom.Term())
	}
	return i
}

func (s *search) termOf(p polynomial) kernel.Term {
	var terms []kernel.Term
	for _, m := range p.monomials() {
		product := kernel.Number(p[m].rat())
		for j := range len(m) {
			product = product.Times(s.atoms[m[j]])
		}
		terms = append(terms, product)
	}
	return sumOf(terms)
}

// sumOf adds by halves, since the kernel multiplies out each partial sum. There must be at least one term.
func sumOf(terms []kernel.Term) kernel.Term {
	if half := len(terms) / 2; half > 0 {
		return sumOf(terms[:half]).Plus(sumOf(terms[half:]))
	}
	return terms[0]
}

func (p polynomial) equal(q polynomial) bool {
	return maps.EqualFunc(p, q, func(a, b fraction) bool { return a.add(b.neg()).isZero() })
}
