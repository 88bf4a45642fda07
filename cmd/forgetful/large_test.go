package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/proofs/result"
	"example.com/forgetful/theory"
)

// These benchmarks time the command, and the library, on large inputs of their own making.

// timeCommand times one command line, which must exit with that code.
func timeCommand(b *testing.B, code int, args ...string) {
	b.ReportAllocs()
	for b.Loop() {
		var stderr strings.Builder
		require.Equal(b, code, execute(&session{ctx: b.Context(), out: io.Discard, err: &stderr}, args), "%.500s", &stderr)
	}
}

// joined is item(0), …, item(n − 1), with the separator between them.
func joined(n int, separator string, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, separator)
}

// gameForms write a random game of n×n.
var gameForms = []struct {
	name  string
	write func(n int) string
}{
	{"csv", func(n int) string { return grid(n, ",", "\n", sixDecimals) }},
	{"tsv", func(n int) string { return grid(n, "\t", "\n", sixDecimals) }},
	{"fractions", func(n int) string {
		return grid(n, ",", "\n", func(r *rand.Rand) string { return fmt.Sprint(r.IntN(1000), "/", 1+r.IntN(1000)) })
	}},
	{"json", func(n int) string { return "[[" + grid(n, ", ", "],\n[", sixDecimals) + "]]" }},
	{"matlab", func(n int) string { return "[" + grid(n, " ", "; ", sixDecimals) + "]" }},
	{"nfg", func(n int) string {
		payoffs := func(r *rand.Rand) string { return fmt.Sprintf("%s -%[1]s", sixDecimals(r)) }
		return fmt.Sprintf(`NFG 1 R "" { "x" "y" } { %d %[1]d } `, n) + grid(n, " ", "\n", payoffs)
	}},
	{"npy", func(n int) string {
		header := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %[1]d), }\n", n)
		file := binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header)))
		return string(file) + header + grid(n, "", "", func(r *rand.Rand) string {
			entry, _ := binary.Append(nil, binary.LittleEndian, r.Float64()) // a float64 always has an encoding
			return string(entry)
		})
	}},
}

func sixDecimals(r *rand.Rand) string { return fmt.Sprintf("0.%06d", r.IntN(1e6)) }

func grid(n int, betweenCells, betweenRows string, cell func(*rand.Rand) string) string {
	r := rand.New(rand.NewPCG(1, 2))
	return joined(n, betweenRows, func(int) string { return joined(n, betweenCells, func(int) string { return cell(r) }) })
}

func BenchmarkLargeGame(b *testing.B) {
	play := func(b *testing.B, code int, game, flags string) {
		timeCommand(b, code, append(words("run --algo omwu --eta 0.1 --last "+flags), "--game", saved(b, "game", game))...)
	}
	for _, n := range []int{1581, 5000} { // the larger has ten times the entries, and is at the limit
		for _, form := range gameForms {
			b.Run(fmt.Sprint(n, "/", form.name), func(b *testing.B) { play(b, 0, form.write(n), "--rounds 1 --float") })
		}
		b.Run(fmt.Sprint(n, "/float"), func(b *testing.B) { play(b, 0, gameForms[0].write(n), "--rounds 100 --float") })
		b.Run(fmt.Sprint(n, "/certified"), func(b *testing.B) { play(b, 0, gameForms[0].write(n), "--rounds 10") })
		b.Run(fmt.Sprint(n, "/library"), func(b *testing.B) { timeGameFromFractions(b, n) })
	}
	b.Run("5001/refused", func(b *testing.B) { play(b, badInput, gameForms[0].write(5001), "--rounds 1") })
}

func timeGameFromFractions(b *testing.B, n int) {
	fractions, rows := make([]*big.Rat, 2*n), make([][]*big.Rat, n)
	for i := range fractions {
		fractions[i] = big.NewRat(int64(i*i%1009), 1009)
	}
	for i := range rows {
		rows[i] = fractions[i : i+n]
	}
	omwu := dynamics.Rule{Algorithm: dynamics.OFTRL, Regularizer: theory.Entropy(), Step: dynamics.Constant(big.NewRat(1, 10))}
	for b.Loop() {
		game, err := theory.NewGame(rows)
		require.NoError(b, err)
		for _, err := range (dynamics.Match{Game: game, X: omwu, Y: omwu}).Certified(b.Context(), defaultDigits, dynamics.Options{Rounds: 10}) {
			require.NoError(b, err)
		}
	}
}

func BenchmarkLargeFormula(b *testing.B) {
	for _, family := range []struct {
		name string
		term func(i int) string
	}{
		{"logs", func(i int) string { return fmt.Sprintf("(x+%d)*log(x+%[1]d)", i) }},
		{"powers", func(i int) string { return fmt.Sprintf("x^%.2f/%d", 1.5+float64(i)/100, i+10) }},
	} {
		for _, n := range []int{20, 200} {
			b.Run(fmt.Sprint(family.name, "/", n, "/library"), func(b *testing.B) {
				for b.Loop() {
					report, err := assumptions.Derive(theory.MustParse(joined(n, "+", family.term)), nil)
					require.NoError(b, err)
					require.Equal(b, theory.Proved, report.Verdict())
				}
			})
			for _, line := range []string{"constants", "run --algo oftrl --delta 0.01 --eta 0.1 --rounds 1000 --last", "verify"} {
				b.Run(fmt.Sprint(family.name, "/", n, "/", words(line)[0]), func(b *testing.B) {
					timeCommand(b, 0, append(words(line), "--reg", joined(n, "+", family.term))...)
				})
			}
		}
	}
}

func BenchmarkLargeProof(b *testing.B) {
	for _, shape := range []struct{ name, head, line, tail string }{
		{"numbers", "", "lemma l%d: %[1]d < %[1]d + 1", ""},
		{"constants", "real c assume positive: c > 0 example c = 1\n", "lemma l%d: c + %[1]d > 0", ""},
		{"steps", "lemma l(a): a > 0 implies a + 1 > 0\n", "have a + %d > 0", " qed"},
	} {
		for _, n := range []int{199, 1990} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				lines := joined(n, "\n", func(i int) string { return fmt.Sprintf(shape.line, i) })
				timeCommand(b, 0, "prove", saved(b, "large.proof", shape.head+lines+shape.tail))
			})
		}
	}
}

// The file repeats the results of verify, as the joined shards of a campaign do.
func BenchmarkLargeResults(b *testing.B) {
	var once bytes.Buffer
	require.Zero(b, execute(&session{ctx: b.Context(), out: &once, err: io.Discard}, words("verify --json")))
	size := once.Len()
	results, err := result.Read(&once)
	require.NoError(b, err)
	for _, megabytes := range []int{3, 30} {
		text, err := result.Encode(slices.Repeat(results, megabytes*1e6/size))
		require.NoError(b, err)
		path := saved(b, "results.json", string(text))
		b.Run(fmt.Sprint(megabytes, "MB/read"), func(b *testing.B) {
			for b.Loop() {
				_, err := readResults(path)
				require.NoError(b, err)
			}
		})
		b.Run(fmt.Sprint(megabytes, "MB/replay"), func(b *testing.B) { timeCommand(b, 0, "replay", path) })
		b.Run(fmt.Sprint(megabytes, "MB/baseline"), func(b *testing.B) { timeCommand(b, 0, "verify", "--baseline", path) })
	}
}

func BenchmarkLargeSweep(b *testing.B) {
	for _, n := range []int{10, 100} {
		b.Run(fmt.Sprint(10*n, " pairs"), func(b *testing.B) {
			deltas := joined(n, ",", func(i int) string { return fmt.Sprint(i+1, "e-4") })
			etas := joined(10, ",", func(i int) string { return fmt.Sprint(i+1, "/20") })
			timeCommand(b, 0, "stages", "--reg", "entropy", "--csv", "--delta", deltas, "--eta", etas)
		})
	}
}
