package proofs

import (
	"math/big"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

var leastDelta, leastEta = Number{theory.DeltaRange.Lo}, Number{theory.EtaRange.Lo}

// inRegime draws a valid L, δ ≤ δ′ and η ≤ 1/(4L) directly.
var inRegime = &Space{
	Name: "regime", Description: "a valid L, δ ≤ δ′ and η ≤ 1/(4L), log-uniform and at the edges", perRegularizer: true,
	complete: func(c *Case) bool { return c.Subject != nil },
	listed:   spread,
	draw: func(s Source, subject *Subject) Case {
		c := Case{Subject: subject}
		if least := subject.report(Number{}).L; least != nil {
			if factor := oneOf[int64](s, "L", 1, 1, 1, 1, 2, 3, 10, 1000); factor > 1 {
				c.L = times(Number{least}, ratio(factor, 1))
			}
		}
		if r := subject.report(c.L); r.Verdict() == theory.Proved {
			c.Delta, c.Eta = upTo(s, "δ", leastDelta, Number{r.DeltaMax}), upTo(s, "η", leastEta, Number{r.EtaMax()})
		}
		return c
	},
}

// spread is the fixed instances that Verify certifies, unless the request names its own δ or η.
func spread(subject *Subject, request Request) []Case {
	r := subject.report(request.L)
	if r.Verdict() != theory.Proved {
		return []Case{{Subject: subject, L: request.L}}
	}
	deltas, etas := []Number{request.Delta}, []Number{request.Eta}
	if request.Delta.Rat == nil {
		deltas = []Number{{r.DeltaMax}}
		for _, delta := range []Number{number("1e-9"), number("1e-12"), number("1e-30")} {
			if delta.Cmp(r.DeltaMax) < 0 {
				deltas = append(deltas, delta)
			}
		}
	}
	if request.Eta.Rat == nil {
		etas = []Number{{r.EtaMax()}}
		for _, share := range []Number{ratio(1, 5), ratio(1, 5000)} {
			etas = append(etas, Number{interval.Round(times(etas[0], share).Rat, 1, interval.Down)})
		}
	}
	var cases []Case
	for _, delta := range deltas {
		for _, eta := range etas {
			cases = append(cases, Case{Subject: subject, L: request.L, Delta: delta, Eta: eta})
		}
	}
	return cases
}

// arguments draws points at which to test F itself.
var arguments = &Space{
	Name: "response", Description: "η, an argument E, a shift and a point x", perRegularizer: true, samples: 40,
	complete: func(c *Case) bool {
		return c.Subject != nil && (!present(c.X) || c.X.Sign() > 0 && c.X.Cmp(ratio(1, 1).Rat) < 0)
	},
	draw: func(s Source, subject *Subject) Case {
		c := Case{Subject: subject, Eta: upTo(s, "η", leastEta, number("1e6")), X: between(s, "x", 1, 999)}
		// F changes on the scale 1/(ηL).
		scale := Number{new(big.Rat).Inv(c.Eta.Rat)}
		if l := subject.report(Number{}).L; l != nil {
			scale.Quo(scale.Rat, l)
		}
		size := func(name string) Number {
			return Number{interval.Round(times(scale, upTo(s, name, number("1e-6"), number("300"))).Rat, 3, interval.Down)}
		}
		c.E, c.Shift = times(size("E"), ratio(oneOf[int64](s, "sign", 0, 1, -1, 1, -1, 1, -1), 1)), size("shift")
		return c
	},
}

// profiles draws a pair of strategies on A_δ.
var profiles = &Space{
	Name: "profile", Description: "δ and a pair of strategies", samples: 50,
	complete: func(c *Case) bool { return present(c.Delta, c.X, c.Y) },
	draw: func(s Source, _ *Subject) Case {
		c := Case{Delta: upTo(s, "δ", leastDelta, ratio(1, 2))}
		x, y := theory.Equilibrium(c.Delta.Rat)
		c.X = oneOf(s, "x kind", ratio(1, 1), Number{x}, between(s, "x", 0, 1000))
		c.Y = oneOf(s, "y kind", between(s, "y", 500, 1000), Number{y}, between(s, "y", 0, 1000))
		return c
	},
}

func isStepped(c *Case) bool { return c.Subject != nil && present(c.Delta, c.Eta) }

func anyBuiltin(s Source) *Subject {
	return oneOf(s, "regularizer", euclidean(), entropy(), builtins()[2], builtins()[3])
}

func drawShortLap(s Source, subject *Subject) Case {
	return Case{Subject: subject, Delta: between(s, "δ", 30, 500), Eta: between(s, "η", 200, 2000)}
}

const shortLapDescription = "0.03 ≤ δ ≤ 0.5 and 0.2 ≤ η ≤ 2, where the stages that it reads end within 1,000 rounds"

// shortLaps are within reach of stepping. They lie outside the theorem's regime, as the talk's figures do.
var shortLaps = &Space{
	Name: "lap", Description: "a built-in regularizer, " + shortLapDescription, samples: 80, complete: isStepped,
	draw: func(s Source, _ *Subject) Case { return drawShortLap(s, anyBuiltin(s)) },
}

// conjectureLaps are short laps of the regularizer that is asked for.
var conjectureLaps = &Space{
	Name: "conjecture", Description: shortLapDescription, perRegularizer: true, samples: 100, complete: isStepped, draw: drawShortLap,
}

// openings are in regime, with a step large enough for Stage II to begin within reach of stepping.
var openings = &Space{
	Name: "opening", Description: "entropy or Euclidean in regime with η ≥ 0.1, over the first 1,000 rounds", samples: 8, complete: isStepped,
	draw: func(s Source, _ *Subject) Case {
		subject := oneOf(s, "regularizer", euclidean(), entropy())
		r := subject.report(Number{})
		return Case{Subject: subject, Delta: upTo(s, "δ", number("1e-12"), Number{r.DeltaMax}), Eta: upTo(s, "η", number("0.1"), Number{r.EtaMax()})}
	},
}

// shifts draws the δ and E of the informal assumptions.
var shifts = &Space{
	Name: "shift", Description: "a built-in regularizer, δ and E", samples: 100,
	complete: func(c *Case) bool { return c.Subject != nil && present(c.Delta) },
	draw: func(s Source, _ *Subject) Case {
		return Case{Subject: anyBuiltin(s), Delta: upTo(s, "δ", number("1e-20"), ratio(1, 2)), E: ratio(-int64(s.Choose("E", 5)), 1)}
	},
}

// games draws a game with entries in [0, 1], of up to 4×4, and half the time 2×2.
func games(name, description string, rounds, samples int, finish func(Source, *Case)) *Space {
	return &Space{
		Name: name, Description: "games up to 4×4 with entries in [0, 1], " + description, samples: samples,
		complete: func(c *Case) bool { return c.Subject != nil && len(c.Game) > 0 && c.Rounds > 0 && present(c.Eta) },
		draw: func(s Source, _ *Subject) Case {
			c := Case{Rounds: int64(1 + s.Choose("rounds", rounds)), Eta: upTo(s, "η", number("0.01"), number("2"))}
			c.Game = make([][]Number, oneOf(s, "rows", 2, 2, 2, 3, 4, 1))
			cols := oneOf(s, "columns", 2, 2, 2, 3, 4, 1)
			for i := range c.Game {
				for range cols {
					c.Game[i] = append(c.Game[i], oneOf(s, "entry kind", ratio(int64(s.Choose("corner", 2)), 1), between(s, "entry", 0, 1000)))
				}
			}
			finish(s, &c)
			return c
		},
	}
}
