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
	logs    [][137]atomic.Pointer[big.Int]                   // by level and digit
}

// expEntry keeps extra bits in full, since each entry is the product of two smaller ones.
type expEntry struct{ full, rounded Big }

var expTables sync.Map // by precision

func expTableFor(prec uint) *expTable {
	// Precisions share tables in steps of at most 3%, or one word.
	step := uint(1) << max(bits.Len(prec)-6, 6)
	prec = (prec + 12 + step - 1) / step * step
	table, ok := expTables.Load(prec)
	if !ok {
		levels := 1 + min(int(prec/128), maxLevels-1, 1<<21/int(prec)) // the last limit is on memory
		table, _ = expTables.LoadOrStore(prec, &expTable{prec: prec, logs: make([][137]atomic.Pointer[big.Int], levels)})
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
		w, point := borrow(), t.prec+128
		w.hi.SetUint64(expSeries(&w.lo, w.a.Lsh(bigOne, point-lookedUp-1), point, lookedUp))
		y = w.spanning(-int64(point), point)
		y = y.Mul(y)
	}
	e := &expEntry{y, y.Big(t.prec)}
	slot.Store(e)
	return e
}

const maxLevels = 128

func levelShift(level int) uint { return lookedUp + 6*uint(level+1) }

// log is ln(1 + d·2⁻ˢ) in units of 2^−t.prec, rounded up by at most 2.
func (t *expTable) log(level int, d uint8) *big.Int {
	slot := &t.logs[level][d]
	if sum := slot.Load(); sum != nil {
		return sum
	}
	// With 32 more bits, each term of the alternating series is short by under 3 units, and so is the tail.
	sum, power, term, word := new(big.Int), new(big.Int).Lsh(bigOne, t.prec+32), new(big.Int), new(big.Int)
	for k := int64(1); power.Sign() != 0; k++ {
		power.Rsh(power.Mul(power, word.SetUint64(uint64(d))), levelShift(level))
		sum.Add(sum, term.Quo(power, word.SetInt64(k*(2*(k&1)-1))))
	}
	sum = shiftUp(sum.Add(sum, word.SetInt64(1<<31)), 32)
	slot.Store(sum)
	return sum
}
