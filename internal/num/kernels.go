package num

import (
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"

	"example.com/forgetful/interval"
)

// floats64 views the numbers as float64s, without copying.
func floats64(x []Plain) []float64 {
	return unsafe.Slice((*float64)(unsafe.SliceData(x)), len(x))
}

// Softmax sets xᵢ ∝ e^(−uᵢ).
func Softmax(u, x []Plain) {
	shift := slices.Min(u)
	var total Plain
	for i := range u {
		x[i] = Plain(interval.ApproxExp(float64(shift - u[i])))
		total += x[i]
	}
	floats.Scale(float64(1/total), floats64(x))
}

// Losses sets lx = Ay and ly = −Aᵀx. It takes A in bands that stay in cache for both products.
func Losses(a, x, y, lx, ly []Plain) {
	clear(ly)
	n := len(y)
	const cachedEntries, group = 32768, 4 // 256 kB, and a band is a multiple of four rows
	band := max(cachedEntries/n/group, 1) * group
	for i := 0; i < len(x); i += band {
		rows := min(band, len(x)-i)
		kernels.Dgemv(blas.NoTrans, rows, n, 1, floats64(a[i*n:]), n, floats64(y), 1, 0, floats64(lx[i:]), 1)
		kernels.Dgemv(blas.Trans, rows, n, -1, floats64(a[i*n:]), n, floats64(x[i:]), 1, 1, floats64(ly), 1)
	}
}

var kernels gonum.Implementation
