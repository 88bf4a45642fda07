package interval

import (
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"
)

// expTable serves one working precision. Entries are made when first needed.
type expTable struct {
	prec    uint
	entries [2][lookedUp/8 + 8][256]atomic.Pointer[expEntry] // exp(±d·256^place)
	logs    [][levelDigits]atomic.Pointer[big.Int]           // by level and digit
}

// expEntry keeps extra bits in full, since each entry is the product of two smaller ones.
type expEntry struct{ full, rounded Big }

var expTables sync.Map // by precision

func expTableFor(prec uint) *expTable {
	// Precisions share tables in steps of at most 3%, or one word.
	step := uint(1) << max(bits.Len(prec)-6, 6)
	const guardBits = 12 // for the shortfall of the series, and the products of entries
	prec = (prec + guardBits + step - 1) / step * step
	table, ok := expTables.Load(prec)
	if !ok {
		// More levels pay at a higher precision, until the logarithms of one digit fill bitsPerDigit of memory.
		const bitsPerLevel, bitsPerDigit = 128, 1 << 21
		levels := 1 + min(prec/bitsPerLevel, maxLevels-1, bitsPerDigit/prec)
		table, _ = expTables.LoadOrStore(prec, &expTable{prec: prec, logs: make([][levelDigits]atomic.Pointer[big.Int], levels)})
	}
	return table.(*expTable)
}

// times multiplies y by exp(±digits·256^place).
func (t *expTable) times(y Big, digits uint64, place int, negative bool) Big {
	for ; digits != 0; digits, place = digits>>8, place+1 {
		if d := uint8(digits); d != 0 {
			y = y.Mul(t.entry(d, place, negative).rounded)
		}
	}
	return y
}

func (t *expTable) entry(d uint8, place int, negative bool) *expEntry {
	slot := &t.entries[0][place+lookedUp/8][d]
	if negative {
		slot = &t.entries[1][place+lookedUp/8][d]
	}
	if e := slot.Load(); e != nil {
		return e
	}
	var y Big
	switch {
	case d > 1:
		y = t.entry(d/2, place, negative).full.Mul(t.entry(d-d/2, place, negative).full)
	case negative && place == 0:
		y = t.entry(1, 0, false).full.Inv()
	case place > -lookedUp/8:
		y = t.entry(128, place-1, negative).full
		y = y.Mul(y)
	default: // exp(256^place) is the square of exp(256^place/2), whose argument is small enough for the series
		places := t.prec + 128 // each of the up to 73 squarings behind an entry loses about a bit
		w := borrow()
		argument := w.a.Lsh(bigOne, places-lookedUp-1)
		shortfall := expSeries(&w.lo, argument, places, lookedUp)
		w.hi.SetUint64(shortfall)
		y = w.spanning(-int64(places), places)
		y = y.Mul(y)
	}
	e := &expEntry{y, y.Big(t.prec)}
	slot.Store(e)
	return e
}

const (
	maxLevels = 128
	levelBits = 6 // how many bits of the argument a level takes out
	// levelDigits is above every digit of a level: the level before leaves under 2 + ⅛ of its own units, and each
	// of those is 2^levelBits of this level's.
	levelDigits = (2+1.0/8)*(1<<levelBits) + 1
)

func levelShift(level int) uint { return lookedUp + levelBits*uint(level+1) }

// log is ln(1 + d·2⁻ˢ) in units of 2^−t.prec, rounded up by at most 2.
func (t *expTable) log(level int, d uint8) *big.Int {
	slot := &t.logs[level][d]
	if sum := slot.Load(); sum != nil {
		return sum
	}
	// With 32 more bits, each term of the alternating series is short by under 3 units, and so is the tail.
	sum, term, word := new(big.Int), new(big.Int), new(big.Int)
	power := new(big.Int).Lsh(bigOne, t.prec+32)
	for k, sign := int64(1), int64(1); power.Sign() != 0; k, sign = k+1, -sign {
		power.Mul(power, word.SetUint64(uint64(d)))
		power.Rsh(power, levelShift(level))
		term.Quo(power, word.SetInt64(sign*k))
		sum.Add(sum, term)
	}
	sum.Add(sum, word.SetInt64(1<<31)) // above all those shortfalls together
	shiftUp(sum, 32)
	slot.Store(sum)
	return sum
}
