package proofs

import (
	"errors"
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

const x, y = dynamics.X, dynamics.Y

// stageClaim makes a claim about one leg of the lap, in regime. It raises the effort until the answer is certain.
func stageClaim(name, statement string, stage dynamics.Stage, parts func(*lap, *dynamics.Leg) []Comparison) *Claim {
	check := func(in *Instance) Outcome {
		if o, failed := in.outOfRegime(); failed {
			return o
		}
		var o Outcome
		level := 0
		for effort := range firstEffort.Rising() {
			l := in.lap(level, effort)
			leg, err := l.Leg(in.ctx, stage)
			if level++; err != nil {
				o = undecided(err)
			} else {
				o = conjunction(parts(l, leg)...)
			}
			if o.Verdict != theory.Undecided || err != nil && !errors.Is(err, dynamics.ErrTooWide) {
				break
			}
		}
		return o
	}
	return &Claim{Name: name, Statement: statement, Expected: theory.Certified, Space: inRegime, check: check}
}

// firstEffort is loose, since the proof's bounds have a factor of 2 or more to spare.
var firstEffort = dynamics.Effort{Tolerance: 1e-2, Blocks: 300_000}

// outOfRegime gives the outcome for a case that does not meet the theorem's hypothesis.
func (in *Instance) outOfRegime() (Outcome, bool) {
	r := in.report()
	if o, failed := unmet(r.Weakest()); failed {
		return o, true
	}
	if !present(in.Delta, in.Eta) || !r.InRegime(in.Delta.Rat, in.Eta.Rat) {
		return inapplicable("outside the regime δ ≤ " + Number{r.DeltaMax}.String() + ", η ≤ " + Number{r.EtaMax()}.String()), true
	}
	return Outcome{}, false
}

// lap is a trajectory at one effort, with the numbers that the proof attaches to it.
type lap struct {
	*Instance
	*dynamics.Lap
	constants assumptions.Constants
	h, c1     interval.Float
}

func (in *Instance) lap(level int, effort dynamics.Effort) *lap {
	if level == len(in.laps) {
		if in.sharp {
			effort.Tolerance /= 10_000
		}
		c, eta := in.report().Constants, interval.FloatOf(in.Eta.Rat)
		in.laps = append(in.laps, &lap{in, dynamics.NewLap(in.Subject.Regularizer, in.Delta.Rat, in.Eta.Rat, effort),
			c, eta.Mul(interval.FloatOf(c.L)), interval.FloatOf(c.C1)})
	}
	return in.laps[level]
}

func (l *lap) time(stage dynamics.Stage) interval.Float {
	leg, err := l.Leg(l.ctx, stage)
	if err != nil {
		return interval.Undefined()
	}
	return leg.Time()
}

// roundsOver is c₁/(k·hδ).
func (l *lap) roundsOver(k int64) *big.Rat {
	return new(big.Rat).Quo(l.constants.C1, times(times(l.Eta, l.Delta), times(Number{l.constants.L}, ratio(k, 1))).Rat)
}

// n is N = ⌊c₁/(2hδ)⌋.
func (l *lap) n() *big.Rat { return floor(l.roundsOver(2)) }

// m is M = ⌊c₁N/10⌋ − 2, so that T3 = T2 + M.
func (l *lap) m() *big.Rat {
	m := floor(times(times(Number{l.constants.C1}, Number{l.n()}), ratio(1, 10)).Rat)
	return m.Sub(m, big.NewRat(2, 1))
}

func floor(q *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom())) }

// playAtT3 works at high precision, since c₂ can be below what float64 resolves beside ½.
func (l *lap) playAtT3(leg *dynamics.Leg, player int) []interval.Real {
	a := leg.At(interval.FloatOf(l.m())).A[player]
	eta := l.real(l.Eta)
	f := theory.Bind(l.Subject.Regularizer, eta)
	at := func(end float64) theory.Strategy[interval.Real] { return f(eta.Mul(eta.FromFloat(end))) }
	lo, hi := at(a.Lo), at(a.Hi)
	return []interval.Real{lo.X.Hull(hi.X), lo.Z.Hull(hi.Z)}
}
