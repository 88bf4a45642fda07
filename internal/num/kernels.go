package num

import (
	"slices"
	"unsafe"

	"gonum.org/v1/gonum/floats"

	"example.com/forgetful/interval"
)

// Floats views the numbers as float64s, without copying.
func Floats(x []Plain) []float64 {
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
	floats.Scale(float64(1/total), Floats(x))
}

// Losses sets lx = Ay and ly = −Aᵀx, reading each row of A once.
func Losses(a, x, y, lx, ly []Plain) {
	clear(ly)
	for i := range x {
		row := Floats(a[i*len(y) : (i+1)*len(y)])
		lx[i] = Plain(floats.Dot(row, Floats(y)))
		floats.AddScaled(Floats(ly), -float64(x[i]), row)
	}
}
