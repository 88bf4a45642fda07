package interval

import "math/big"

// Pi encloses π with prec ≥ 1 bits, by Machin's formula π = 16·atan(1/5) − 4·atan(1/239).
func Pi(prec uint) Big {
	point := prec + 64 // the error below is a few units for each bit, so it stays in these spare bits
	fifth, fifthError := arcCotangent(5, point)
	rest, restError := arcCotangent(239, point)
	sum := new(big.Int).Sub(fifth.Lsh(fifth, 4), rest.Lsh(rest, 2))
	centre := quotient(sum, new(big.Int).Lsh(bigOne, point), point)
	return centre.Widen(float64(16*fifthError+4*restError), -int(point)).Big(prec)
}

// arcCotangent sums atan(1/n) = 1/n − 1/(3n³) + …, and bounds its error. Both are in units of 2^−point.
//
// Nested floors by integers are one floor, so each term is within a unit. The series alternates, so what is left
// out is below its first term, which is below a unit too.
func arcCotangent(n int64, point uint) (sum *big.Int, maxError int) {
	power := new(big.Int).Lsh(bigOne, point)
	power.Quo(power, big.NewInt(n))
	sum, maxError = new(big.Int), 1
	for k, sign := int64(1), int64(1); power.Sign() > 0; k, sign = k+2, -sign {
		sum.Add(sum, new(big.Int).Quo(power, big.NewInt(sign*k)))
		power.Quo(power, big.NewInt(n*n))
		maxError++
	}
	return sum, maxError
}
