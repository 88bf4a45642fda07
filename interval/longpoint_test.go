package interval

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// longPoint is n ≥ 1 at a precision too low to hold it, as the end of a wide interval can be.
func longPoint(t *testing.T, n *big.Int, prec uint) Big {
	t.Helper()
	x := quotient(n, bigOne, uint(n.BitLen()))
	x = x.Hull(x.scaled(4 * int64(n.BitLen()))).Big(prec).Lower()
	require.Greater(t, x.size, x.prec)
	return x
}

// Only the last bit tells these from a square.
func TestTheRootOfALongPointHeedsEveryBit(t *testing.T) {
	for _, prec := range []uint{1, 62, 63, 64, 440} {
		for _, exp := range []uint{1200, 1201} {
			n := new(big.Int).Lsh(bigOne, exp)
			x := new(big.Rat).SetInt(n.Add(n, bigOne))
			lo, hi, ok := longPoint(t, n, prec).Sqrt().Rats()
			require.True(t, ok)
			assert.True(t, lo.Mul(lo, lo).Cmp(x) <= 0 && x.Cmp(hi.Mul(hi, hi)) <= 0, "√(2^%d + 1) at %d bits", exp, prec)
		}
	}
}

func TestZeroTimesALongPointIsZero(t *testing.T) {
	n := new(big.Int).Lsh(bigOne, 1000)
	x, zero := longPoint(t, n.Add(n, bigOne), 64).Neg(), bigPoint(0, 64)
	for _, z := range []Big{zero.Mul(x), x.Mul(zero)} {
		assert.True(t, z.Defined() && z.isZero(), "%v", z.Float())
	}
}

func TestMaxAndMinTakeTheLargerPrecision(t *testing.T) {
	x, y := bigPoint(1, 30), bigPoint(2, 500)
	for _, z := range []Big{x.Max(y), y.Max(x), x.Min(y), y.Min(x)} {
		assert.Equal(t, uint(500), z.Prec())
	}
}
