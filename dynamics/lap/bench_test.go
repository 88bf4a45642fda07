package lap

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/theory"
)

func BenchmarkFirstLap(b *testing.B) {
	for _, reg := range []string{"entropy", "euclidean", "logbarrier", "tsallis", "tsallis:0.37", "x*log(x)", "x^2/2", "-log(x)", "-2*sqrt(x)", "x^2.2"} {
		for _, delta := range []string{"1e-2", "1e-6", "1e-30", "1e-100"} {
			b.Run(fmt.Sprint(reg, "/δ=", delta), func(b *testing.B) {
				for b.Loop() {
					_, err := First(b.Context(), OFTRL(theory.MustParse(reg), number(delta), number("0.1")))
					require.NoError(b, err)
				}
			})
		}
	}
}
