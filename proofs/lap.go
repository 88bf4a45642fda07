package proofs

import (
	"math/big"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

const x, y = dynamics.X, dynamics.Y

// stageClaim makes a claim about one leg of the lap, in regime. It raises the effort until the answer is certain.
func stageClaim(name, statement string, stage lap.Stage, parts func(*lemma, *lap.Leg) []Comparison) *Claim {
	check := func(in *Instance) Outcome {
		if o, failed := in.outOfRegime(); failed {
			return o
		}
		if in.lap == nil {
			tolerance := firstTolerance
			if in.sharp {
				tolerance /= 10_000
			}
			in.lap = lap.New(lap.OFTRL(in.Subject.Regularizer, in.Delta.Rat, in.Eta.Rat), tolerance)
		}
		c := in.report().Constants
		h, c1 := interval.FloatOf(in.Eta.Rat).Mul(interval.FloatOf(c.L)), interval.FloatOf(c.C1)
		var o Outcome
		_ = in.lap.Refine(func(l *lap.Lap) error { // the outcome holds the reason
			leg, err := l.Leg(in.ctx, stage)
			if err != nil {
				o = undecided(err)
				return err
			}
			if o = conjunction(parts(&lemma{in, l, c, h, c1}, leg)...); o.Verdict == theory.Undecided {
				return dynamics.ErrTooWide
			}
			return nil
		})
		return o
	}
	return &Claim{Name: name, Statement: statement, Expected: theory.Certified, Space: inRegime, check: check}
}

// firstTolerance is loose, since the proof's bounds have a factor of 2 or more to spare.
const firstTolerance = 1e-2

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

// lemma is a trajectory at one effort, with the numbers that the proof attaches to it.
type lemma struct {
	*Instance
	*lap.Lap
	constants assumptions.Constants
	h, c1     interval.Float
}

// roundsOver is c₁/(k·hδ).
func (l *lemma) roundsOver(k int64) *big.Rat {
	return new(big.Rat).Quo(l.constants.C1, times(times(l.Eta, l.Delta), times(Number{l.constants.L}, ratio(k, 1))).Rat)
}

// n is N = ⌊c₁/(2hδ)⌋.
func (l *lemma) n() *big.Rat { return floor(l.roundsOver(2)) }

// m is M = ⌊c₁N/10⌋ − 2, so that T3 = T2 + M.
func (l *lemma) m() *big.Rat {
	m := floor(times(times(Number{l.constants.C1}, Number{l.n()}), ratio(1, 10)).Rat)
	return m.Sub(m, big.NewRat(2, 1))
}

func floor(q *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(q.Num(), q.Denom())) }
