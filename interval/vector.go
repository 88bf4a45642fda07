package interval

import "math/big"

// Vector is a list of Bigs in one unit, so that a dot product costs an integer product for each term and is
// rounded once. The zero value is undefined.
type Vector struct {
	centres []big.Int
	// Upper bounds on each entry's size, in units of 2^top, and on its distance from the centre, in units of 2^reach.
	sizes, radii    []float64
	exp, top, reach int64
	prec            uint
}

// VectorOf encloses the entries. It is undefined if there are none.
func VectorOf(entries []Big) *Vector {
	v := &Vector{top: -maxExp, centres: make([]big.Int, len(entries))}
	for _, x := range entries {
		if !x.Defined() {
			return &Vector{}
		}
		v.top, v.prec = max(v.top, x.Log2Above()), max(v.prec, x.Prec())
	}
	v.top = max(v.top, -maxExp/4) // so that sums of exponents stay in range
	v.exp = v.top - int64(v.prec) - 8
	radii := make([]big.Int, len(entries))
	v.reach = v.exp
	w := borrow()
	defer workspaces.Put(w)
	lo, hi, size := &w.lo, &w.hi, &w.a
	for i, x := range entries {
		centre, radius := &v.centres[i], &radii[i]
		x.bounds(lo, hi, v.exp)
		centre.Add(lo, hi)
		centre.Rsh(centre, 1)
		radius.Sub(hi, centre)
		v.reach = max(v.reach, v.exp+int64(radius.BitLen()))
	}
	for i := range entries {
		size.Abs(&v.centres[i])
		size.Add(size, &radii[i])
		v.sizes = append(v.sizes, floatUp(size, v.exp-v.top))
		v.radii = append(v.radii, floatUp(&radii[i], v.exp-v.reach))
	}
	return v
}

// Dot encloses Σ vᵢwᵢ. It is undefined unless the vectors have the same length, below 2³⁰.
func (v *Vector) Dot(other *Vector) Big {
	if v.prec == 0 || other.prec == 0 || len(v.centres) != len(other.centres) || len(v.centres) >= 1<<30 {
		return Big{}
	}
	// Each product is within radiusᵥ·size_w + sizeᵥ·radius_w of the product of the centres.
	w := borrow()
	w.lo.SetUint64(0)
	var first, second float64
	for i := range v.centres {
		w.lo.Add(&w.lo, w.a.Mul(&v.centres[i], &other.centres[i]))
		first += v.radii[i] * other.sizes[i]
		second += v.sizes[i] * other.radii[i]
	}
	w.hi.Set(&w.lo)
	prec := max(v.prec, other.prec)
	sum := w.outward(v.exp+other.exp, prec)
	// A float sum of n products is short by at most a relative n·2⁻⁵², and by n·2⁻¹⁰⁷⁴ for underflow.
	const rounding = 1 + 0x1p-21
	sum = sum.Widen(first*rounding+tiny, int(v.reach+other.top))
	return sum.Widen(second*rounding+tiny, int(v.top+other.reach))
}
