package interval

import "math/big"

// Vector is a list of Bigs in one unit, so that a dot product costs an integer product for each term and is
// rounded once. The zero value is undefined.
type Vector struct {
	entries []vectorEntry
	centres nat // the size of each entry's centre in turn, in units of 2^exp
	words   int // to a centre

	exp, top, reach int64
	prec            uint
}

type vectorEntry struct {
	// Upper bounds on its size, in units of 2^top, and on its distance from the centre, in units of 2^reach.
	size, radius float64
	neg          bool
}

// VectorOf encloses the entries. It is undefined if there are none.
func VectorOf(entries []Big) *Vector {
	v := &Vector{top: -maxExp / 4} // no lower, so that sums of exponents stay in range
	for i := range entries {
		x := &entries[i]
		if x.prec == 0 {
			return &Vector{}
		}
		v.top, v.prec = max(v.top, x.top()), max(v.prec, x.Prec())
	}
	const guardBits = 8
	v.exp = v.top - int64(v.prec) - guardBits
	v.reach = v.exp
	for i := range entries {
		v.reach = max(v.reach, reach{entries[i].width(), entries[i].exp}.top())
	}
	v.words = wordsFor(v.top - v.exp)
	v.entries, v.centres = make([]vectorEntry, len(entries)), make(nat, len(entries)*v.words)
	for i, x := range entries {
		mid, size := x.Mid(), x.Abs()
		v.centre(i).fill(mid.near(), mid.exp-v.exp)
		radius := reach{x.width() - x.width()/2, x.exp}
		if mid.near().losesBits(v.exp - mid.exp) {
			radius = radius.plus(reach{1, v.exp})
		}
		v.entries[i] = vectorEntry{size.far().floatUp(x.exp - v.top), radius.floatUp(-v.reach), mid.neg}
	}
	return v
}

func (v *Vector) centre(i int) nat { return v.centres[i*v.words:][:v.words] }

// Dot encloses Σ vᵢwᵢ. It is undefined unless the vectors have the same length, below 2³⁰.
func (v *Vector) Dot(other *Vector) Big {
	if v.prec == 0 || other.prec == 0 || len(v.entries) != len(other.entries) || len(v.entries) >= 1<<30 {
		return Big{}
	}
	words := v.words + other.words + 1 // one is for the carries
	var room [3 * (2*shortWords + 1)]big.Word
	scratch := nat(room[:]).sized(3 * words)
	gains, losses, product := scratch[:words], scratch[words:2*words], scratch[2*words:]

	// Each product is within radiusᵥ·size_w + sizeᵥ·radius_w of the product of the centres.
	var first, second float64
	for i, a := range v.entries {
		b := &other.entries[i]
		first += a.radius * b.size
		second += a.size * b.radius

		sum, factor := gains, v.centre(i)
		if a.neg != b.neg {
			sum = losses
		}
		zeros := factor.zeroWords() // a game's entries are often short
		product = product.mulHigh(factor[zeros:], other.centre(i), 0)
		sum[zeros:].add(product)
	}
	var sum Big
	if sum.neg = subRow(gains, losses) != 0; sum.neg {
		gains.negate()
	}
	sum.setRounded(gains.trimmed(), reach{}, v.exp+other.exp, uint32(max(v.prec, other.prec)))

	// A float sum of n products is short by at most a relative n·2⁻⁵², and by n·2⁻¹⁰⁷⁴ for underflow.
	const rounding = 1 + 0x1p-21
	sum = sum.Widen(first*rounding+tiny, int(v.reach+other.top))
	return sum.Widen(second*rounding+tiny, int(v.top+other.reach))
}
