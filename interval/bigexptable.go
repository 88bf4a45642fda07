package interval

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// expTable serves one working precision. Its numbers are in units of the last word.
type expTable struct {
	words     int // after the point
	digitBits int // fewer take more factors, but leave fewer logarithms to find
	series    expSeries

	// Bounds on ln 2 that are 2 units apart. The upper one is taken from 1.
	logTwoBelow, minusLogTwoAbove nat
	// entries has room for each place in turn and each digit h in that place. One block keeps it in the cache.
	entries nat
	made    []atomic.Bool
	making  sync.Mutex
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
	cleared := max(min(int(math.Sqrt(float64(words))/2.2), maxWords/(8*words)), 1)
	table := &expTable{words: words, digitBits: 8, series: newExpSeries(words, cleared)}
	if words > 2*shortWords {
		table.digitBits = 4
	}
	entries := cleared * wordBits / table.digitBits << table.digitBits
	table.entries, table.made = make(nat, entries*(words+1)), make([]atomic.Bool, entries)
	table.logTwoBelow = logBelow(1, 0, table.places())
	table.minusLogTwoAbove = slices.Clone(table.logTwoBelow)
	table.minusLogTwoAbove.addWord(2)
	table.minusLogTwoAbove.negate()
	slot.Store(table)
	return table
}

// places is the number of bits after the point.
func (t *expTable) places() int64 { return int64(t.words * wordBits) }

// entry has one word before the point, once it is made. For a digit h in the first place it is eʰ, rounded down by
// under 2. In any other it is ln(1 + h), rounded up by at most 2.
func (t *expTable) entry(i int) nat { return t.entries[i*(t.words+1):][:t.words+1] }

// need makes an entry, unless that has been done.
func (t *expTable) need(i int) {
	if !t.made[i].Load() {
		t.makeEntry(i)
	}
}

func (t *expTable) makeEntry(i int) {
	t.making.Lock()
	defer t.making.Unlock()
	if t.made[i].Load() {
		return
	}
	entry := t.entry(i)
	place, digit := i>>t.digitBits+1, int64(i%(1<<t.digitBits))
	if s := uint(place * t.digitBits); place == 1 {
		copy(entry, expBelow(digit, s, t.places()))
	} else {
		entry.setPlus(logBelow(digit, s, t.places()), 2)
	}
	t.made[i].Store(true)
}

// expBelow is eʰ for h = n/2ˢ in [0, 1), in units of 2^−places and short by under 2.
//
// The terms from hᵏ/k! on add less than 2/k!, which is a unit. Those before are summed exactly, and the last division
// loses the other unit.
func expBelow(n int64, s uint, places int64) nat {
	k := int64(1)
	for gained := int64(0); gained <= places; gained += int64(bits.Len64(uint64(k)) - 1) { // k! ≥ 2^gained
		k++
	}
	// Horner's rule takes num/den to 1 + (h/k)·num/den.
	num, den, factor := big.NewInt(1), big.NewInt(1), new(big.Int)
	for k--; k > 0; k-- {
		den.Mul(den, factor.SetInt64(k<<s))
		num.Mul(num, factor.SetInt64(n))
		num.Add(num, den)
	}
	return num.Quo(num.Lsh(num, uint(places)), den).Bits()
}

// logBelow is ln(1 + h) for h = n/2ˢ in (0, 1], in units of 2^−places and short by under 2.
//
// With z = h/(2 + h) ≤ ⅓, it is 2z·(1 + z²/3 + z⁴/5 + …). The terms from z²ᵏ on add less than z²ᵏ, which is a unit.
// Those before are summed exactly, and the last division loses the other unit.
func logBelow(n int64, s uint, places int64) nat {
	var zNum, zDen, p, q big.Int // z = zNum/zDen and z² = p/q
	zNum.SetInt64(n)
	zDen.Add(zDen.Lsh(bigOne, s+1), &zNum)
	p.Mul(&zNum, &zNum)
	q.Mul(&zDen, &zDen)
	gain := int64(max(q.BitLen()-p.BitLen()-1, 3)) // z² ≤ 2^−gain

	// Horner's rule takes num/den to 1/odd + z²·num/den.
	w := borrow()
	defer workspaces.Put(w)
	num, den, odd, a, b, factor := w.lo.SetInt64(0), w.hi.SetInt64(1), &w.d, &w.a, &w.b, &w.c
	for k := places / gain; k >= 0; k-- {
		odd.SetInt64(2*k + 1)
		a.Mul(den, &q)
		b.Mul(num, factor.Mul(&p, odd))
		num.Add(a, b)
		den.Mul(a, odd)
	}
	a.Lsh(b.Mul(num, &zNum), uint(places+1))
	return new(big.Int).Quo(a, b.Mul(den, &zDen)).Bits()
}
