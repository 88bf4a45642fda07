package leap

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestUnreducedFractionsHaveTheirValues(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string) *big.Rat {
			return big.NewRat(rapid.Int64Range(-1<<40, 1<<40).Draw(t, name), rapid.Int64Range(1, 1<<40).Draw(t, "over"))
		}
		same := func(want, got *big.Rat) {
			require.Positive(t, got.Denom().Sign())
			require.Zero(t, want.Cmp(got))
			require.Equal(t, want.String(), reduced(got).String())
		}
		p, q, r := draw("p"), draw("q"), draw("r")
		a, b := new(big.Rat).Sub(p, q), new(big.Rat).Mul(q, r)
		l := line{difference(p, q), product(q, r)}
		same(a, l[0])
		same(b, l[1])
		same(new(big.Rat).Sub(big.NewRat(1, 1), a), complement(l[0]))
		if a.Sign()*b.Sign() >= 0 {
			require.Nil(t, l.root())
			return
		}
		same(new(big.Rat).Quo(b, new(big.Rat).Sub(b, a)), l.root())
	})
}
