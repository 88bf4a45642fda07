package interval

import (
	"math"
	"math/big"
	"math/bits"
)

// From these many words on, the assembly and the splitting of math/big outweigh the cost of calling it.
const longFactor, longDivisor = 16, 24

// mulRow adds x·w to the first len(x) words of z, and returns the word that is carried out of them.
func mulRow(z, x nat, w uint) (carry uint) {
	z = z[:len(x)]
	for i, v := range x {
		z[i], carry = mulAdd(uint(v), w, uint(z[i]), carry)
	}
	return carry
}

// mulAdd is x·y + a + b, which fits in two words as (2⁶⁴ − 1)² + 2(2⁶⁴ − 1) = 2¹²⁸ − 1.
func mulAdd(x, y, a, b uint) (low big.Word, high uint) {
	hi, lo := bits.Mul(x, y)
	lo, c := bits.Add(lo, a, 0)
	hi, _ = bits.Add(hi, 0, c)
	lo, c = bits.Add(lo, b, 0)
	hi, _ = bits.Add(hi, 0, c)
	return big.Word(lo), hi
}

// mulHigh is x·y/B^skip, where B is 2⁶⁴, trimmed and short by at most skip·B. z is apart from x and y.
//
// It sums the products xᵢ·yⱼ by columns i + j, and may leave out the first skip columns. Column k has at most k + 1
// products of at most (B − 1)², so those columns come to less than skip·(B − 1)²·B^skip/(B − 1).
func (z nat) mulHigh(x, y nat, skip int) nat {
	if shorter := min(len(x), len(y)); shorter-min(skip, shorter)*3/4 >= longFactor { // math/big leaves nothing out
		return z.mulLong(x, y, skip)
	}
	z = z.sized(max(len(x)+len(y)-skip, 0))
	var low, middle uint // of the sum of a column, with what the one before carried
	for k := range z {
		var high uint
		j := min(k+skip, len(y)-1)
		for i := k + skip - j; uint(i) < uint(len(x)) && uint(j) < uint(len(y)); i, j = i+1, j-1 {
			hi, lo := bits.Mul(uint(x[i]), uint(y[j]))
			var c uint
			low, c = bits.Add(low, lo, 0)
			middle, c = bits.Add(middle, hi, c)
			high, _ = bits.Add(high, 0, c)
		}
		z[k], low, middle = big.Word(low), middle, high
	}
	return z.trimmed()
}

// mulLong is ⌊x·y/B^skip⌋.
func (z nat) mulLong(x, y nat, skip int) nat {
	w := borrow()
	defer workspaces.Put(w)
	product := nat(w.c.Mul(x.toInt(&w.a), y.toInt(&w.b)).Bits()).from(skip)
	z = z.sized(len(product))
	copy(z, product)
	return z
}

// zeroWords is the number of words at the bottom of x that are 0.
func (x nat) zeroWords() (n int) {
	for n < len(x) && x[n] == 0 {
		n++
	}
	return n
}

// divWord sets z to ⌊z/d⌋ in place.
func (z nat) divWord(d uint) {
	if d&(d-1) == 0 {
		z.fill(z, -int64(bits.TrailingZeros(d)))
		return
	}
	var quotient, remainder uint
	for i := len(z) - 1; i >= 0; i-- {
		quotient, remainder = bits.Div(remainder, uint(z[i]), d)
		z[i] = big.Word(quotient)
	}
}

// reciprocal is ⌊2ᵏ/x⌋, trimmed, for a trimmed x with 0 < x ≤ 2ᵏ. exact is whether that leaves no remainder.
func (z nat) reciprocal(x nat, k int64) (q nat, exact bool) {
	n := len(x)
	if n >= longDivisor {
		w := borrow()
		defer workspaces.Put(w)
		w.lo.QuoRem(w.a.Lsh(bigOne, uint(k)), x.toInt(&w.b), &w.c)
		return z.setInt(&w.lo), w.c.Sign() == 0
	}
	// Long division (Knuth's algorithm D), after both are doubled until the divisor d fills its words. The top
	// bit of the dividend's words is clear, so its top n words are below d.
	shift := int64(bits.LeadingZeros(uint(x[n-1])))
	k += shift
	words := wordsFor(k + 2) // above n, or 2ᵏ would be below d
	z = z.sized(words + n)
	clear(z)
	rest, minusD := z[:words], z[words:]
	rest[k/wordBits] = 1 << (k % wordBits)
	minusD.fill(x, shift)
	leading, second := uint(minusD[n-1]), minusD.word(n-2)
	minusD.negate() // Bⁿ − d, so that to take d away is to add this, and take 1 from the next word

	// Each step leaves a remainder below d in rest[j : j+n], and a word of the quotient above it.
	for j := words - n - 1; j >= 0; j-- {
		top := uint(rest[j+n])
		digit := quotientWord(top, uint(rest[j+n-1]), rest.word(j+n-2), leading, second)
		// If the digit is too large, the top word falls below 0.
		for top += mulRow(rest[j:], minusD, digit) - digit; top != 0; digit-- {
			top += 1 - subRow(rest[j:], minusD)
		}
		rest[j+n] = big.Word(digit)
	}
	return rest[n:].trimmed(), rest[:n].zeroWords() == n
}

// quotientWord guesses a word of a quotient from the top three words of the dividend and the top two of the divisor.
// The guess is never too small. If the divisor fills its word, it is at most 2 too large, and rarely wrong at all.
func quotientWord(top, next, third, leading, second uint) uint {
	if top >= leading {
		return math.MaxUint
	}
	q, remainder := bits.Div(top, next, leading)
	// If q times the two words passes the three, it is too large. A branch here could not be predicted.
	hi, lo := bits.Mul(q, second)
	_, borrow := bits.Sub(third, lo, 0)
	_, borrow = bits.Sub(remainder, hi, borrow)
	return q - borrow
}
