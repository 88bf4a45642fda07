package interval

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"
)

// Exp encloses eˣ. Beyond the exponent range it is [0, tiny] or undefined.
func (x Big) Exp() Big {
	switch {
	case !x.Defined():
		return x
	case x.isZero():
		return x.FromFloat(1)
	case x.width != 0 && x.exp+int64(bits.Len64(x.width)) > -20:
		return x.Lower().Exp().Hull(x.Upper().Exp())
	case x.Log2Above() > 62 && x.lo.Sign() > 0:
		return Big{}
	case x.Log2Above() > 62: // x ≤ −2⁶⁰, so eˣ < 2^−2⁶⁰
		return Big{width: 1, exp: -1 << 60, prec: x.prec}
	}
	// The lower end of x is n + 0.d₁d₂… + r in base 256, with the digits looked up and 0 ≤ r < 2^−small.
	table := expTableFor(x.prec)
	point, small := table.prec, uint(8*table.places)
	w := borrow()
	x.bounds(&w.a, &w.b, -int64(point))
	w.b.Sub(&w.b, &w.a)
	w.c.Rsh(&w.a, point-small)
	w.a.Sub(&w.a, w.d.Lsh(&w.c, point-small))
	n := w.d.Rsh(&w.c, small).Int64()
	digits := w.c.Sub(&w.c, w.d.Lsh(&w.d, small)).Uint64()

	// Across the width b of x, the factor eʳ grows by at most b·e^(r+b) ≤ b(1 + 2⁻¹⁰), as r + b < 2⁻¹⁵.
	expSeries(&w.lo, &w.hi, &w.a, point, small)
	w.hi.Add(w.hi.Add(&w.hi, &w.b), shiftUp(w.c.Set(&w.b), 10))
	y := w.outward(-int64(point), point)
	y = table.times(y, digits, -table.places, false)
	return table.times(y, uint64(max(n, -n)), 0, n < 0).Big(x.prec)
}

// expSeries sets lo ≤ eʳ ≤ hi, for 0 ≤ r < 2^−small ≤ 2⁻¹⁶. All three are in units of 2^−point.
//
// It is Horner's rule in rᵐ over blocks of m terms (rectangular splitting), so most terms cost a product by one
// word. A block that starts at term k is scaled by rᵏ in the end, so it works with k·small fewer bits.
func expSeries(lo, hi, r *big.Int, point, small uint) {
	// The terms from n on sum to less than 2rⁿ/n! ≤ 2^−point.
	n := uint(1)
	for gained := small; gained <= point; gained += small + uint(bits.Len(n)-1) {
		n++
	}
	m := uint(math.Sqrt(float64(n)/2)) + 1

	// Every step below rounds down. Each power falls short by at most 2 units.
	s := seriesSpaces.Get().(*seriesSpace)
	defer seriesSpaces.Put(s)
	for uint(len(s.powers)) <= m {
		s.powers = append(s.powers, new(big.Int))
	}
	powers, term, product, word := s.powers, &s.term, &s.product, &s.word
	powers[0].Lsh(bigOne, point)
	powers[1].Set(r)
	for i := uint(2); i <= m; i++ {
		powers[i].Rsh(product.Mul(powers[i/2], powers[i-i/2]), point)
	}

	// The running value is lo/den. Divisions wait until den fills a word.
	lo.SetInt64(0)
	den := uint64(1)
	for k := n; k > 0; k-- {
		i := (k - 1) % m
		dropped := (k - 1 - i) * small
		if i == m-1 && k < n {
			lo.Rsh(product.Mul(lo, term.Rsh(powers[m], dropped)), point-dropped-m*small)
		}
		if over, _ := bits.Mul64(den, uint64(k)); over != 0 {
			lo.QuoRem(lo, word.SetUint64(den), term)
			den = 1
		}
		den *= uint64(k)
		lo.Add(lo, product.Mul(term.Rsh(powers[i], dropped), word.SetUint64(den)))
	}
	lo.QuoRem(lo, word.SetUint64(den), term)

	// In its block's units, a term loses 3 in its power and 1 in a division, and a change of block loses 7 as
	// the running value is below 2. Later steps never enlarge a loss, since rᵐ < 2^−(m·small). The last
	// division and the tail add 1 each.
	hi.Add(lo, word.SetUint64(uint64(11*n+2)))
}

type seriesSpace struct {
	powers              []*big.Int
	term, product, word big.Int
}

var seriesSpaces = sync.Pool{New: func() any { return new(seriesSpace) }}

// expTable holds exp(±d·256^place) for one working precision. Entries are made when first needed.
type expTable struct {
	prec    uint
	places  int // after the point
	entries [2][16][256]atomic.Pointer[expEntry]
}

// expEntry keeps extra bits in full, since each entry is the product of two smaller ones.
type expEntry struct{ full, rounded Big }

var expTables sync.Map // by precision

func expTableFor(prec uint) *expTable {
	// Precisions share tables in steps of at most 3%, or one word.
	step := uint(1) << max(bits.Len(prec)-6, 6)
	prec = (prec + 24 + step - 1) / step * step
	table, ok := expTables.Load(prec)
	if !ok {
		table, _ = expTables.LoadOrStore(prec, &expTable{prec: prec, places: min(2+int(prec/1000), 8)})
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
	slot := &t.entries[0][place+t.places][d]
	if negative {
		slot = &t.entries[1][place+t.places][d]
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
	case place > -t.places:
		y = t.entry(128, place-1, negative).full
		y = y.Mul(y)
	default: // exp(256^place) is the square of exp(256^place/2), whose argument is small enough for the series
		w, point, small := borrow(), t.prec+160, uint(8*t.places)
		expSeries(&w.lo, &w.hi, w.a.Lsh(bigOne, point-small-1), point, small)
		y = w.outward(-int64(point), point)
		y = y.Mul(y)
	}
	e := &expEntry{y, y.Big(t.prec)}
	slot.Store(e)
	return e
}
