package interval

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumberOfFloatIsExact(t *testing.T) {
	for _, f := range []float64{0, -0.1, math.MaxFloat64, math.SmallestNonzeroFloat64} {
		n, ok := NumberOfFloat(f)
		assert.True(t, ok)
		assert.Zero(t, n.Rat().Cmp(new(big.Rat).SetFloat64(f)))
		assert.Equal(t, Double{}.FromFloat(f), n.Double())
	}
	for _, f := range []float64{math.NaN(), math.Inf(-1)} {
		_, ok := NumberOfFloat(f)
		assert.False(t, ok)
	}
}
