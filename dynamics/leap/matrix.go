package leap

import "example.com/forgetful/interval"

// The state has four numbers: S of each player, and then l of each.
const stateSize = 4

type (
	vector [stateSize]interval.Float
	matrix [stateSize]vector
)

func (v *vector) norm() interval.Float {
	var squares interval.Float
	for _, x := range v {
		squares = squares.Add(x.Abs().Mul(x.Abs()))
	}
	return squares.Sqrt()
}

// tabulate makes a matrix from its entries.
func tabulate(entry func(i, j int) interval.Float) *matrix {
	var a matrix
	for i := range a {
		for j := range a {
			a[i][j] = entry(i, j)
		}
	}
	return &a
}

func (a *matrix) transpose() *matrix {
	return tabulate(func(i, j int) interval.Float { return a[j][i] })
}

func (a *matrix) mid() *matrix {
	return tabulate(func(i, j int) interval.Float { return a[i][j].Mid() })
}

func (a *matrix) mul(b *matrix) *matrix {
	return tabulate(func(i, j int) (sum interval.Float) {
		for k := range stateSize {
			sum = sum.Add(a[i][k].Mul(b[k][j]))
		}
		return sum
	})
}

// cholesky encloses the lower triangular L with L·Lᵀ = A. If it succeeds, every symmetric A in a is positive definite.
func (a *matrix) cholesky() (*matrix, bool) {
	var l matrix
	for i := range l {
		for j := range i + 1 {
			rest := a[i][j]
			for k := range j {
				rest = rest.Sub(l[i][k].Mul(l[j][k]))
			}
			switch {
			case j < i:
				l[i][j] = rest.Div(l[j][j])
			case rest.Lo > 0:
				l[i][i] = rest.Sqrt()
			default:
				return nil, false
			}
		}
	}
	return &l, true
}

// solve encloses L⁻¹·v, for a lower triangular L.
func (a *matrix) solve(v vector) *vector {
	for i := range v {
		for k := range i {
			v[i] = v[i].Sub(a[i][k].Mul(v[k]))
		}
		v[i] = v[i].Div(a[i][i])
	}
	return &v
}
