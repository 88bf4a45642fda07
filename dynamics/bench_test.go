package dynamics

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

var benchRegularizers = []string{"entropy", "euclidean", "logbarrier", "tsallis", "tsallis:0.37", "x*log(x)", "x^2/2", "-log(x)", "-2*sqrt(x)", "x^2.2"}

func randomGame(size int) *theory.Game {
	random, entries := rand.New(rand.NewPCG(1, 1)), make([]interval.Number, size*size)
	for i := range entries {
		entries[i], _ = interval.ParseNumber(fmt.Sprintf("%.6f", random.Float64()))
	}
	game, _ := theory.GameOf(size, entries)
	return game
}

// perRound times a run. Zero digits means float64.
func perRound(b *testing.B, m Match, digits int, opt Options) {
	for b.Loop() {
		if digits == 0 {
			collect(b, m.Float(b.Context(), opt))
		} else {
			collect(b, m.Certified(b.Context(), digits, opt))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(opt.Rounds), "ns/round")
}

func BenchmarkHardGame(b *testing.B) {
	game, step := theory.HardGame(big.NewRat(1, 100)), Constant(big.NewRat(1, 10))
	for _, reg := range benchRegularizers {
		for _, algorithm := range []Algorithm{OFTRL, OOMD} {
			for _, digits := range []int{0, 6, 30, 100, 1000} {
				b.Run(fmt.Sprint(reg, "/", algorithm, "/digits=", digits), func(b *testing.B) {
					perRound(b, SelfPlay(game, ruleOf(algorithm, theory.MustParse(reg), step)), digits, last(int64(max(100_000/(1+digits), 3000))))
				})
			}
		}
	}
}

func BenchmarkLargerGames(b *testing.B) {
	step := Constant(big.NewRat(1, 10))
	for _, size := range []int{10, 50, 100, 1000} {
		game := randomGame(size)
		for _, reg := range benchRegularizers[:6] {
			for _, digits := range []int{0, 6, 30} {
				if digits == 0 || size <= 50 {
					b.Run(fmt.Sprint(reg, "/size=", size, "/digits=", digits), func(b *testing.B) {
						perRound(b, SelfPlay(game, ruleOf(OFTRL, theory.MustParse(reg), step)), digits, last(1000))
					})
				}
			}
		}
	}
}
