package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// game is a square matrix of decimals, row by row.
type game struct {
	size    int
	entries []string
}

// randomGame has a heavy diagonal, so that it has no pure equilibrium and the iterates rotate.
func (s setting) randomGame(size int) game {
	random, g := rand.New(rand.NewPCG(s.seed, uint64(size))), game{size: size}
	for i := range size * size {
		entry := random.Float64() / 2
		if i/size == i%size {
			entry += 0.5
		}
		g.entries = append(g.entries, fmt.Sprintf("%.3f", entry))
	}
	return g
}

func (g game) literal() string {
	var rows []string
	for row := range slices.Chunk(g.entries, g.size) {
		rows = append(rows, strings.Join(row, " "))
	}
	return "[" + strings.Join(rows, "; ") + "]"
}

func (s setting) onGame(algo string, g game, rounds int) float64 {
	return s.time("forgetful", "run", "--algo", algo, "--game", g.literal(), "--eta", s.eta, "--rounds", fmt.Sprint(rounds), "--last")
}

const gameRounds = 100_000

func (s setting) largerGames() (rows []row) {
	for _, algo := range []string{"omwu", "ogda"} {
		g := s.randomGame(4)
		bits, seconds := s.arbOnGame(algo, g)
		work := strings.ToUpper(algo) + ", 4×4, 1e5 rounds"
		rows = append(rows, row{work, fmt.Sprintf("Arb, about %d bits", bits), seconds, s.onGame(algo, g, gameRounds), "20×, and 5 s"})
	}
	// If time is linear in the rounds, these ratios are 1, or more for the cost of starting.
	linear := func(algo string, g game) row {
		work := fmt.Sprintf("%s, %d×%[2]d, 1e5 rounds", strings.ToUpper(algo), g.size)
		return row{work, "10 times its own 1e4", 10 * s.onGame(algo, g, gameRounds/10), s.onGame(algo, g, gameRounds), "near 1×"}
	}
	small := game{3, strings.Fields("3 0 -3  0 3 -4  0 0 1")}
	return append(rows, linear("omwu", small), linear("omwu", s.randomGame(10)), linear("ogda", s.randomGame(10)))
}

// arbOnGame estimates a run that would take Arb minutes or hours. The bits come from the rate at which it loses them.
// It works with fewer as they are lost, so it is timed with half of them, which if anything flatters it.
func (s setting) arbOnGame(algo string, g game) (bits int, seconds float64) {
	arguments := func(rounds, bits int) []string {
		return append([]string{algo, s.eta, fmt.Sprint(rounds), fmt.Sprint(bits)}, g.entries...)
	}
	const probeRounds, probeBits, timedRounds = 1000, 8000, 300
	certain := func(rounds int) float64 {
		out, _ := run(s.path("arb_game"), arguments(rounds, probeBits)...)
		return find(out, `certain_bits=(\S+)`)
	}
	lost := certain(probeRounds) - certain(2*probeRounds)
	bits = 64 + int(lost*gameRounds/probeRounds)
	// The first rounds also make Arb's tables, so they are left out.
	timed := func(rounds int) float64 { return s.time("arb_game", arguments(rounds, bits/2)...) }
	return bits, (timed(2*timedRounds) - timed(timedRounds)) * gameRounds / timedRounds
}
