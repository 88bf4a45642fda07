package interval

import "math/big"

// fraction is num/den in lowest terms, with den > 0. Every prime of den divides base.
//
// A long exact run builds huge denominators from a few small ones. With base at hand, lowest terms cost a short
// division, where big.Rat would pay for a quadratic gcd.
type fraction struct{ num, den, base *big.Int }

// shortBits is the size up to which a plain gcd is the quickest way.
const shortBits = 1024

func fractionOf(r *big.Rat) *fraction {
	den := new(big.Int).Set(r.Denom())
	base := den
	if den.BitLen() > shortBits { // the denominator of a long decimal has only the primes of 10
		base = product(new(big.Int).Quo(den, gcd(den, tenTo(den.BitLen()))), big.NewInt(10))
	}
	return &fraction{new(big.Int).Set(r.Num()), den, base}
}

func gcd(a, b *big.Int) *big.Int     { return new(big.Int).GCD(nil, nil, a, b) }
func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func isOne(n *big.Int) bool          { return n.Cmp(bigOne) == 0 }

// lowestTerms takes over num and den, where den is a product of the primes of p.base and q.base.
func lowestTerms(num, den *big.Int, p, q *fraction) *fraction {
	base := den
	if den.BitLen() > shortBits && num.Sign() != 0 {
		base = product(p.base, new(big.Int).Quo(q.base, gcd(p.base, q.base)))
	}
	// A prime that num and den still share also divides the factor just removed.
	for g := gcd(gcd(num, base), den); !isOne(g); g = gcd(gcd(num, product(g, g)), den) {
		num.Quo(num, g)
		den.Quo(den, g)
	}
	return &fraction{num, den, base}
}

// overCommon returns the numerators of p and q over their least common denominator.
func overCommon(p, q *fraction) (a, b, den *big.Int) {
	g := gcd(p.den, q.den)
	forP, forQ := new(big.Int).Quo(q.den, g), new(big.Int).Quo(p.den, g)
	return product(p.num, forP), product(q.num, forQ), product(p.den, forP)
}

func (p *fraction) add(q *fraction) *fraction {
	a, b, den := overCommon(p, q)
	return lowestTerms(a.Add(a, b), den, p, q)
}

func (p *fraction) cmp(q *fraction) int {
	if p.den.BitLen() < shortBits || q.den.BitLen() < shortBits {
		return product(p.num, q.den).Cmp(product(q.num, p.den))
	}
	a, b, _ := overCommon(p, q)
	return a.Cmp(b)
}

func (p *fraction) mul(q *fraction) *fraction {
	return lowestTerms(product(p.num, q.num), product(p.den, q.den), p, q)
}

func (p *fraction) neg() *fraction { return &fraction{new(big.Int).Neg(p.num), p.den, p.base} }

// inv needs p ≠ 0.
func (p *fraction) inv() *fraction {
	den := new(big.Int).Abs(p.num)
	return &fraction{product(p.den, big.NewInt(int64(p.num.Sign()))), den, den}
}

// sqrt returns nil unless p is the square of a short fraction.
func (p *fraction) sqrt() *fraction {
	if p.num.Sign() < 0 || p.bits() > 4096 {
		return nil
	}
	den := new(big.Int).Sqrt(p.den)
	if product(den, den).Cmp(p.den) != 0 {
		return nil
	}
	num := new(big.Int).Sqrt(p.num)
	if product(num, num).Cmp(p.num) != 0 {
		return nil
	}
	return &fraction{num, den, p.base}
}

func (p *fraction) bits() uint { return uint(max(p.num.BitLen(), p.den.BitLen())) }

func (p *fraction) rat() *big.Rat {
	r := new(big.Rat).SetInt(p.num)
	r.Denom().Set(p.den) // Denom is a reference, and going through it skips a gcd that would find nothing
	return r
}
