package main

import "fmt"

// threeLaps leaps to the end of the third lap. Arb is given 64 bits, which flatters it: they would not last that far.
func (s setting) threeLaps() []row {
	out, _ := run(s.path("forgetful"), "stages", "--delta", s.lapDelta, "--eta", s.eta, "--laps", "3", "--json")
	const beforeTheTurn = 0.99 // since a round inside it cannot be placed
	rounds := int(beforeTheTurn * find(out, `(?s).*"Texit": {\s*"lo": "([^"]*)"`))
	ours := s.time("forgetful", "run", "--leap", "--algo", "omwu", "--delta", s.lapDelta, "--eta", s.eta, "--rounds", fmt.Sprint(rounds), "--last")
	s.full = false // so only its start is timed
	return []row{{"`run --leap`, three laps of OMWU, δ = " + s.lapDelta, "Arb, 64 bits", s.arb("entropy", s.lapDelta, rounds, 1e6, 64), ours, "1000×"}}
}
