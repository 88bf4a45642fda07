package num

import (
	"slices"
	"sync"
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

// Losses sets lx = Ay and ly = −Aᵀx. A large game is split in two whatever the number of cores, so that the
// order of the sums does not depend on the machine.
func Losses(a, x, y, lx, ly []Plain) {
	if len(a) < 1<<19 || len(x) < 8 {
		lossesOfRows(a, x, y, lx, ly)
		return
	}
	// The second goroutine starts late, so it gets fewer rows.
	cut, rest := len(x)*9/16, make([]Plain, len(ly))
	var second sync.WaitGroup
	second.Go(func() { lossesOfRows(a[cut*len(y):], x[cut:], y, lx[cut:], rest) })
	lossesOfRows(a, x[:cut], y, lx, ly)
	second.Wait()
	floats.Add(floats64(ly), floats64(rest))
}

// lossesOfRows takes A in bands that stay in cache for both products.
func lossesOfRows(a, x, y, lx, ly []Plain) {
	clear(ly)
	n := len(y)
	band := max(4, 4096/n&^3)
	for i := 0; i < len(x); i += band {
		rows := min(band, len(x)-i)
		kernels.Dgemv(blas.NoTrans, rows, n, 1, floats64(a[i*n:]), n, floats64(y), 1, 0, floats64(lx[i:]), 1)
		kernels.Dgemv(blas.Trans, rows, n, -1, floats64(a[i*n:]), n, floats64(x[i:]), 1, 1, floats64(ly), 1)
	}
}

var kernels gonum.Implementation

// Logistic is 1/(1 + eᵘ) and its complement, each to full relative accuracy.
func Logistic(u Plain) (x, z Plain) {
	if u < 0 {
		odds := Plain(interval.ApproxExp(float64(u)))
		return 1 / (1 + odds), odds / (1 + odds)
	}
	odds := Plain(interval.ApproxExp(float64(-u)))
	return odds / (1 + odds), 1 / (1 + odds)
}
