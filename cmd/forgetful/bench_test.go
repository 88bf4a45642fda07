package main

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"
)

func BenchmarkCommands(b *testing.B) {
	const omwu = "run --algo omwu --delta 0.01 --eta 0.1 "
	for _, line := range []string{
		"verify", "verify --reg x*log(x)-log(x)/10", "constants --reg x^2.2", "refute --rate 1e6/T^0.1", "fuzz --claim stage --checks 100",
		omwu + "--rounds 1e5", omwu + "--rounds 1e5 --digits 30", omwu + "--rounds 1e5 --float",
	} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				require.Zero(b, execute(&session{ctx: b.Context(), out: io.Discard, err: io.Discard}, words(line)))
			}
		})
	}
}
