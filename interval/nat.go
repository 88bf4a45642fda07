package interval

import (
	"math/big"
	"math/bits"
)

// nat is a natural number, lowest word first. It stands in for big.Int where a call to that would cost more than the
// arithmetic, and its words can stay on the stack.
//
// An operation in place works modulo 2^(64·len(z)). One that returns a nat reuses the receiver's storage if that is
// long enough, as in math/big. Only a trimmed nat is sure to have no zero word at the top.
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

// bitLen needs a trimmed x.
func (x nat) bitLen() int64 {
	if len(x) == 0 {
		return 0
	}
	return int64((len(x)-1)*wordBits + bits.Len(uint(x[len(x)-1])))
}

// word is word i of x, or 0 if it has none.
func (x nat) word(i int) uint {
	if uint(i) < uint(len(x)) {
		return uint(x[i])
	}
	return 0
}

// straddle is the word that starts that many bits into low, which is fewer than 64.
func straddle(low, high, into uint) uint { return low>>(into%wordBits) | high<<1<<(^into%wordBits) }

// losesBits reports whether x/2ˢ is not an integer.
func (x nat) losesBits(s int64) bool {
	for _, w := range x {
		switch {
		case s < wordBits:
			return s > 0 && w<<(uint(-s)%wordBits) != 0
		case w != 0:
			return true
		}
		s -= wordBits
	}
	return false
}

// less needs both to be trimmed.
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

// fill sets z to ⌊x·2ˢ⌋, for s of either sign. If s ≤ 0, they may start at the same word.
func (z nat) fill(x nat, s int64) {
	first, into := int(-s>>6), uint(-s)
	low := x.word(first)
	for i := range z {
		high := x.word(first + i + 1)
		z[i] = big.Word(straddle(low, high, into))
		low = high
	}
}

// setShiftedSum sets z to x + ⌊y·2ˢ⌋, or to their difference, and reports whether that wrapped around. z may be x.
func (z nat) setShiftedSum(x, y nat, s int64, subtract bool) (wrapped bool) {
	// To take a number away, add its complement and 1.
	var carry uint
	if subtract {
		carry = 1
	}
	complement := -carry
	first, into := int(-s>>6), uint(-s)
	low := y.word(first)
	for i := range z {
		high := y.word(first + i + 1)
		var sum uint
		sum, carry = bits.Add(x.word(i), straddle(low, high, into)^complement, carry)
		z[i] = big.Word(sum)
		low = high
	}
	return carry != complement&1
}

// addRow adds x to the first len(x) words of z, and returns the carry.
func addRow(z, x nat) (carry uint) {
	z = z[:len(x)]
	for i, w := range x {
		var sum uint
		sum, carry = bits.Add(uint(z[i]), uint(w), carry)
		z[i] = big.Word(sum)
	}
	return carry
}

// subRow takes x from the first len(x) words of z, and returns the borrow.
func subRow(z, x nat) (borrow uint) {
	z = z[:len(x)]
	for i, w := range x {
		var difference uint
		difference, borrow = bits.Sub(uint(z[i]), uint(w), borrow)
		z[i] = big.Word(difference)
	}
	return borrow
}

// add adds x to z in place, for a sum that fits.
func (z nat) add(x nat) { z[len(x):].addWord(addRow(z, x)) }

// addWord adds w to z in place, for a sum that fits.
func (z nat) addWord(w uint) {
	for i := 0; w != 0; i++ {
		var sum uint
		sum, w = bits.Add(uint(z[i]), w, 0)
		z[i] = big.Word(sum)
	}
}

// setPlus sets z to x + w, for a sum that fits.
func (z nat) setPlus(x nat, w uint) {
	for i := range z {
		var sum uint
		sum, w = bits.Add(x.word(i), w, 0)
		z[i] = big.Word(sum)
	}
}

// subWord takes w from z in place, for w ≤ z.
func (z nat) subWord(w uint) {
	for i := 0; w != 0; i++ {
		var difference uint
		difference, w = bits.Sub(uint(z[i]), w, 0)
		z[i] = big.Word(difference)
	}
}

// complement sets z to −z − 1 in place.
func (z nat) complement() {
	for i, w := range z {
		z[i] = ^w
	}
}

// negate sets z to −z in place, for z > 0.
func (z nat) negate() {
	z.complement()
	z.addWord(1)
}

// setInt copies |n|.
func (z nat) setInt(n *big.Int) nat {
	z = z.sized(len(n.Bits()))
	copy(z, n.Bits())
	return z
}

// toInt copies x into n.
func (x nat) toInt(n *big.Int) *big.Int { return n.SetBits(append(n.Bits()[:0], x...)) }
