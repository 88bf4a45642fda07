package interval

import (
	"math/big"
	"math/bits"
)

// nat is a natural number, lowest word first, with no zero word at the top. It stands in for big.Int where a call
// to that would cost more than the arithmetic, and its words can stay on the stack.
//
// As in math/big, an operation reuses the receiver's storage if that is long enough, and returns the result.
type nat []big.Word

const wordBits = 64

func wordsFor(bits int64) int { return int(uint64(bits+wordBits-1) / wordBits) }

// sized is z with n words, which have yet to be set.
func (z nat) sized(n int) nat {
	if n <= cap(z) {
		return z[:n]
	}
	return make(nat, n)
}

func (z nat) trimmed() nat {
	for len(z) > 0 && z[len(z)-1] == 0 {
		z = z[:len(z)-1]
	}
	return z
}

// from is ⌊x/2^(64·words)⌋. It shares the storage of x.
func (x nat) from(words int) nat { return x[min(words, len(x)):] }

func (x nat) bitLen() int64 {
	if len(x) == 0 {
		return 0
	}
	return int64((len(x)-1)*wordBits + bits.Len(uint(x[len(x)-1])))
}

// word is word i of x, for any i ≥ 0.
func (x nat) word(i int) big.Word {
	if i < len(x) {
		return x[i]
	}
	return 0
}

// losesBits reports whether x/2ˢ is not an integer, for s ≥ 0.
func (x nat) losesBits(s int64) bool {
	for i, w := range x {
		if w != 0 {
			return int64(i*wordBits+bits.TrailingZeros(uint(w))) < s
		}
	}
	return false
}

func (x nat) less(y nat) bool {
	if len(x) != len(y) {
		return len(x) < len(y)
	}
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != y[i] {
			return x[i] < y[i]
		}
	}
	return false
}

// add is x + y. z may be x or y.
func (z nat) add(x, y nat) nat {
	if len(x) < len(y) {
		x, y = y, x
	}
	z = z.sized(len(x) + 1)
	var sum, carry uint
	for i, w := range y {
		sum, carry = bits.Add(uint(x[i]), uint(w), carry)
		z[i] = big.Word(sum)
	}
	for i := len(y); i < len(x); i++ {
		sum, carry = bits.Add(uint(x[i]), carry, 0)
		z[i] = big.Word(sum)
	}
	z[len(x)] = big.Word(carry)
	return z[:len(x)+int(carry)]
}

// sub is x − y, for x ≥ y. z may be x or y.
func (z nat) sub(x, y nat) nat {
	z = z.sized(len(x))
	borrow := subRow(z, x, y)
	for i := len(y); i < len(x); i++ {
		var difference uint
		difference, borrow = bits.Sub(uint(x[i]), borrow, 0)
		z[i] = big.Word(difference)
	}
	return z.trimmed()
}

// subRow sets the first len(y) words of z to those of x − y, and returns the borrow.
func subRow(z, x, y nat) (borrow uint) {
	z, x = z[:len(y)], x[:len(y)]
	for i, w := range y {
		var difference uint
		difference, borrow = bits.Sub(uint(x[i]), uint(w), borrow)
		z[i] = big.Word(difference)
	}
	return borrow
}

// carryIn adds a word to z in place, for a sum that fits.
func (z nat) carryIn(carry uint) {
	for i := 0; carry != 0; i++ {
		var sum uint
		sum, carry = bits.Add(uint(z[i]), carry, 0)
		z[i] = big.Word(sum)
	}
}

// shifted is ⌊x·2ˢ⌋, for s of either sign. z is apart from x.
func (z nat) shifted(x nat, s int64) nat {
	size := x.bitLen() + s
	if len(x) == 0 || size <= 0 {
		return z[:0]
	}
	z = z.sized(wordsFor(size))
	z.fill(x, s)
	return z
}

// fill is shifted, for a z that already has the length of the result, which is not 0.
func (z nat) fill(x nat, s int64) {
	// Word i of the result starts that many bits into word i + first of x.
	first, into := int(-s>>6), uint(-s)%wordBits
	var low big.Word
	if first >= 0 {
		low, x = x[first], x[first+1:]
	}
	for ; first < -1; first++ {
		z[0], z = 0, z[1:]
	}
	for i := range z {
		high := x.word(i)
		z[i] = low>>into | high<<1<<(^into%wordBits)
		low = high
	}
}

// addMul is z + x·w.
func (z nat) addMul(x nat, w uint) nat {
	for len(z) < len(x) {
		z = append(z, 0)
	}
	z = append(z, 0)
	z[len(x):].carryIn(mulRow(z, x, w, 0))
	return z.trimmed()
}

// mulRow adds x·w + carry to the first len(x) words of z, and returns the word that is carried out of them.
// x may be a later part of z.
func mulRow(z, x nat, w, carry uint) uint {
	z = z[:len(x)]
	for i, v := range x {
		// This fits in two words, as (2⁶⁴ − 1)² + 2(2⁶⁴ − 1) = 2¹²⁸ − 1.
		hi, lo := bits.Mul(uint(v), w)
		lo, c := bits.Add(lo, uint(z[i]), 0)
		hi, _ = bits.Add(hi, 0, c)
		lo, c = bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, c)
		z[i] = big.Word(lo)
	}
	return carry
}

// longProduct is the number of products of words from which math/big is quicker, the copying included.
const longProduct = 100

// mul is x·y. z is apart from both.
func (z nat) mul(x, y nat) nat {
	if len(x) < len(y) {
		x, y = y, x
	}
	if len(x)*len(y) >= longProduct {
		w := borrow()
		z = z.setInt(w.c.Mul(x.toInt(&w.a), y.toInt(&w.b)))
		workspaces.Put(w)
		return z
	}
	z = z.sized(len(x) + len(y))
	clear(z)
	for i, w := range y {
		z[i+len(x)] = big.Word(mulRow(z[i:], x, uint(w), 0))
	}
	return z.trimmed()
}

// divWord is ⌊z/d⌋, in place.
func (z nat) divWord(d uint) nat {
	var quotient, remainder uint
	for i := len(z) - 1; i >= 0; i-- {
		quotient, remainder = bits.Div(remainder, uint(z[i]), d)
		z[i] = big.Word(quotient)
	}
	return z.trimmed()
}

// setInt copies |n|.
func (z nat) setInt(n *big.Int) nat {
	z = z.sized(len(n.Bits()))
	copy(z, n.Bits())
	return z
}

// toInt copies x into n.
func (x nat) toInt(n *big.Int) *big.Int { return n.SetBits(append(n.Bits()[:0], x...)) }
