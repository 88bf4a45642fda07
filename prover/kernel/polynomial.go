package kernel

import (
	"errors"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// polynomial maps the joined keys of some atoms to a non-zero multiple of their product. None is changed once made.
type polynomial map[string]Monomial

// Monomial is a number times a product of atoms, in order of their keys.
type Monomial struct {
	Coefficient *big.Rat
	Atoms       []Atom
}

// Atom is an application that arithmetic cannot see into, such as F(a). Atoms with one key have one value.
type Atom struct {
	Key    string
	symbol Symbol
	args   []Term
}

// Term is the atom as a term.
func (a Atom) Term() Term { return a.symbol.Of(a.args...) }

// Monomials returns a copy of t multiplied out, in order of keys.
func (t Term) Monomials() (all []Monomial) {
	for _, key := range slices.Sorted(maps.Keys(t.normal)) {
		m := t.normal[key]
		all = append(all, Monomial{new(big.Rat).Set(m.Coefficient), slices.Clone(m.Atoms)})
	}
	return all
}

func constant(q *big.Rat) polynomial {
	p := polynomial{}
	p.accumulate("", Monomial{Coefficient: new(big.Rat).Set(q)})
	return p
}

// atom spells the key as "[id arguments]", where an argument is "coefficient:atoms," for each monomial, and ";".
// That can be read back in only one way, so equal keys mean the same symbol on equal arguments.
func atom(t Term) polynomial {
	key := strconv.AppendUint([]byte("["), t.symbol.s.id, 10)
	for _, arg := range t.args {
		key = append(key, ' ')
		for _, atoms := range slices.Sorted(maps.Keys(arg.normal)) {
			key = append(key, arg.normal[atoms].Coefficient.RatString()+":"+atoms+","...)
		}
		key = append(key, ';')
	}
	a := Atom{string(key) + "]", t.symbol, t.args}
	return polynomial{a.Key: {big.NewRat(1, 1), []Atom{a}}}
}

// accumulate adds m to a polynomial that is still being made.
func (p polynomial) accumulate(key string, m Monomial) {
	if old, ok := p[key]; ok {
		m.Coefficient = new(big.Rat).Add(old.Coefficient, m.Coefficient)
	}
	p[key] = m
	if m.Coefficient.Sign() == 0 {
		delete(p, key)
	}
}

func (p polynomial) add(q polynomial) polynomial {
	sum := polynomial{}
	maps.Copy(sum, p)
	for key, m := range q {
		sum.accumulate(key, m)
	}
	return sum
}

func (p polynomial) negate() polynomial {
	negative := polynomial{}
	for key, m := range p {
		negative[key] = Monomial{new(big.Rat).Neg(m.Coefficient), m.Atoms}
	}
	return negative
}

func (p polynomial) multiply(q polynomial) polynomial {
	limited(p.size()*len(q) + q.size()*len(p))
	product := polynomial{}
	for _, a := range p {
		for _, b := range q {
			atoms := slices.Concat(a.Atoms, b.Atoms)
			slices.SortFunc(atoms, func(x, y Atom) int { return strings.Compare(x.Key, y.Key) })
			var key strings.Builder
			for _, factor := range atoms {
				key.WriteString(factor.Key)
			}
			product.accumulate(key.String(), Monomial{new(big.Rat).Mul(a.Coefficient, b.Coefficient), atoms})
		}
	}
	return product
}

func (p polynomial) equal(q polynomial) bool {
	return maps.EqualFunc(p, q, func(a, b Monomial) bool { return a.Coefficient.Cmp(b.Coefficient) == 0 })
}

// constant returns a copy of the value of p, if it has no atoms.
func (p polynomial) constant() (*big.Rat, bool) {
	if m, ok := p[""]; ok {
		return new(big.Rat).Set(m.Coefficient), len(p) == 1
	}
	return new(big.Rat), len(p) == 0
}

// size counts the bytes of the keys and the bits of the coefficients.
func (p polynomial) size() (n int) {
	for key, m := range p {
		n += len(key) + m.Coefficient.Num().BitLen() + m.Coefficient.Denom().BitLen()
	}
	return n
}

// maxSize bounds the time that one term can take, at about a tenth of a second. Soundness does not depend on it.
const maxSize = 1 << 22

// ErrTooLarge is what the kernel panics with when a term is too large to multiply out.
var ErrTooLarge = errors.New("an expression is too large to multiply out")

func limited(size int) int {
	if size > maxSize {
		panic(ErrTooLarge)
	}
	return size
}
