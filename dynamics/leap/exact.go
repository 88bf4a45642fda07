package leap

import "math/big"

// The fractions that this file makes need not be in lowest terms, since a gcd costs more than all the rest of setting up
// a run. They may be compared and enclosed as they are. For anything else, take them through reduced.

// fraction is ab/(cd), for cd > 0.
func fraction(a, b, c, d *big.Int) *big.Rat {
	r := new(big.Rat).SetUint64(1) // once it is set, Num and Denom are references
	r.Num().Mul(a, b)
	r.Denom().Mul(c, d)
	return r
}

func reduced(r *big.Rat) *big.Rat { return new(big.Rat).SetFrac(r.Num(), r.Denom()) }

func product(p, q *big.Rat) *big.Rat { return fraction(p.Num(), q.Num(), p.Denom(), q.Denom()) }

func difference(p, q *big.Rat) *big.Rat {
	r := fraction(p.Num(), q.Denom(), p.Denom(), q.Denom())
	r.Num().Sub(r.Num(), new(big.Int).Mul(q.Num(), p.Denom()))
	return r
}

// complement is 1 − p. It is in lowest terms if p is.
func complement(p *big.Rat) *big.Rat {
	r := new(big.Rat).Set(p)
	r.Num().Sub(p.Denom(), p.Num())
	return r
}

// line is a player's first loss minus its second, against the opponent's first action and against its second.
type line [2]*big.Rat

// root is the probability strictly between 0 and 1 at which the line changes sign, or nil if there is none.
func (l line) root() *big.Rat {
	if l[0].Sign()*l[1].Sign() >= 0 {
		return nil
	}
	// With l = (a/b, c/d), it is |c|·b/(|c|·b + |a|·d).
	var a, c big.Int
	r := fraction(c.Abs(l[1].Num()), l[0].Denom(), a.Abs(l[0].Num()), l[1].Denom())
	r.Denom().Add(r.Denom(), r.Num())
	return r
}
