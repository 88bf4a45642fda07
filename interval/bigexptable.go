package interval

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"
)

// expTable serves one working precision. Its numbers are in units of the last word.
type expTable struct {
	words   int // after the point
	cleared int // how many of them the logarithms take out of an argument
	series  expSeries

	logTwoBelow, logTwoAbove nat // 2 units apart
	// logs has room for each place and digit in one block, which keeps it in the cache. Each is made when first needed.
	logs   nat
	made   [][256]atomic.Bool
	making sync.Mutex
}

// Precisions share a table if their numbers of words, rounded up, have the same leading tableBits bits.
const tableBits = 5

var expTables [wordBits / 2][1<<tableBits + 1]atomic.Pointer[expTable]

// expTableFor gives at least that many bits after the point.
func expTableFor(places int64) *expTable {
	words := max(int(places+wordBits-1)/wordBits, 3)
	shift := max(bits.Len(uint(words))-tableBits, 0)
	leading := (words-1)>>shift + 1
	slot := &expTables[shift][leading]
	if table := slot.Load(); table != nil {
		return table
	}
	// Clearing more words pays at a higher precision, until the logarithms of one digit take maxWords of memory.
	// It is always under half of them, so that ln(1 + h) is many units below h.
	const maxWords = 1 << 14
	words = leading << shift
	cleared := max(min(int(math.Sqrt(float64(words))/2.5), maxWords/(8*words)), 1)
	table := &expTable{words: words, cleared: cleared, series: newExpSeries(words, cleared)}
	table.logs, table.made = make(nat, 8*cleared*256*words), make([][256]atomic.Bool, 8*cleared)
	table.logTwoBelow = logBelow(big.NewRat(1, 1), table.places())
	table.logTwoAbove = nat(nil).add(table.logTwoBelow, nat{2})
	slot.Store(table)
	return table
}

// places is the number of bits after the point.
func (t *expTable) places() int64 { return int64(t.words * wordBits) }

// kept masks the leading bits of a digit. Fewer bits take more factors, but leave fewer logarithms to find.
func (t *expTable) kept(place int) uint {
	switch {
	case place == 1: // the series of these converges slowly
		return 0b11000000
	case t.words > 2*shortWords:
		return 0b11110000
	}
	return 0b11111111
}

// log is ln(1 + digit/256^place), rounded up by at most 2. It has all its words, whether or not they are 0.
func (t *expTable) log(place int, digit uint8) nat {
	start := ((place-1)*256 + int(digit)) * t.words
	log := t.logs[start : start+t.words]
	if made := &t.made[place-1][digit]; !made.Load() {
		t.makeLog(log, made, place, digit)
	}
	return log
}

func (t *expTable) makeLog(log nat, made *atomic.Bool, place int, digit uint8) {
	h := new(big.Rat).SetFrac(big.NewInt(int64(digit)), new(big.Int).Lsh(bigOne, uint(8*place)))
	value := nat(nil).add(logBelow(h, t.places()), nat{2})
	t.making.Lock()
	defer t.making.Unlock()
	if !made.Load() {
		copy(log, value)
		made.Store(true)
	}
}

// logBelow is ln(1 + h) for 0 < h ≤ 1, in units of 2^−places and short by under 2.
//
// With z = h/(2 + h) ≤ ⅓, it is 2z·(1 + z²/3 + z⁴/5 + …). The terms from z²ⁿ on add less than z²ⁿ, which is a unit.
// Those before are summed exactly, and the last division loses the other unit.
func logBelow(h *big.Rat, places int64) nat {
	z := new(big.Rat).Add(h, big.NewRat(2, 1))
	z.Quo(h, z)
	p, q := new(big.Int).Mul(z.Num(), z.Num()), new(big.Int).Mul(z.Denom(), z.Denom()) // z² = p/q
	gain := int64(new(big.Int).Quo(q, p).BitLen() - 1)                                 // z² ≤ 2^−gain

	// Horner's rule takes num/den to 1/odd + z²·num/den.
	num, den := new(big.Int), big.NewInt(1)
	var odd, a, b, factor big.Int
	for k := places / gain; k >= 0; k-- {
		odd.SetInt64(2*k + 1)
		a.Mul(den, q)
		b.Mul(num, factor.Mul(p, &odd))
		num.Add(&a, &b)
		den.Mul(&a, &odd)
	}
	a.Lsh(b.Mul(num, z.Num()), uint(places+1))
	return num.Quo(&a, b.Mul(den, z.Denom())).Bits()
}
