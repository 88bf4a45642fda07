package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
)

// The widths that --digits promises are those of the printed decimals.
func TestPrintedWidths(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		flags, game string
		relative    bool
	}{
		{"--algo omwu --eta 1 --rounds 4000 --every 500", "0.5003 0.5\n0 1", true},
		{"--algo ogda --eta 0.1 --rounds 50", "0.3 0.9 0.1\n0.8 0.2 0.6", false},
		{"--algo oftrl --reg logbarrier --eta 1e-9 --rounds 5", "3e9 -1e9\n1/3 1e7", true},
	} {
		for _, digits := range []int{1, 6, 10, 11, 25} {
			out, stderr, code := forgetful(t, c.game, words(fmt.Sprint("run --game - --json ", c.flags, " --digits ", digits))...)
			require.Zero(t, code, stderr)
			check := func(e interval.Enclosure, relative bool) {
				lo, allowed := interval.MustParse(e.Lo), interval.MustParse(fmt.Sprint("1e-", digits))
				if relative {
					allowed.Mul(allowed, lo)
				}
				require.GreaterOrEqual(t, lo.Sign(), 0)
				require.LessOrEqual(t, new(big.Rat).Sub(interval.MustParse(e.Hi), lo).Cmp(allowed), 0, "%v at %d digits", e, digits)
			}
			for line := range strings.Lines(out) {
				var row struct {
					X, Y []interval.Enclosure
					Gap  interval.Enclosure
				}
				require.NoError(t, json.Unmarshal([]byte(line), &row))
				for _, p := range append(row.X, row.Y...) {
					check(p, c.relative)
				}
				check(row.Gap, false)
			}
		}
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestOutputThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	for err, want := range map[error]int{syscall.EPIPE: 0, syscall.ENOSPC: badInput} {
		var stderr strings.Builder
		s := &session{ctx: t.Context(), out: failingWriter{err}, err: &stderr}
		assert.Equal(t, want, execute(s, words("run --algo omwu --delta 0.01 --eta 0.1 --rounds 1e12")))
		assert.Equal(t, want == 0, stderr.Len() == 0)
	}
}
