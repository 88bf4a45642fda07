package interval

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The kernel reads the bits of each end, and would take a NaN or a sign for a large exponent.
func TestLogOfAnUndefinedLiteralIsUndefined(t *testing.T) {
	for _, x := range []Float{{1, math.NaN()}, {math.NaN(), 1}, {2, -1}, {2, 1}} {
		assert.False(t, x.Log().Defined(), "%g to %g", x.Lo, x.Hi)
	}
}
