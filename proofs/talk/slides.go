package talk

import (
	"example.com/forgetful/assumptions"
	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
)

// The talk's informal statements about the stages, read literally, each beside its repair. They are shorthand on
// slides, and the proof uses none of them. "Increases" is read as "does not decrease", which is the kinder reading.

const x, y = dynamics.X, dynamics.Y

// steps is a trajectory whose rounds tests can replace.
type steps struct {
	*proofs.Trajectory
	at func(t int) *dynamics.Round
}

func newSteps(s *proofs.Source, subject *proofs.Subject, delta, eta proofs.Number) steps {
	tr := proofs.NewTrajectory(s, subject, delta, eta)
	return steps{tr, tr.At}
}

// change is the rise of a player's first probability from round t − 1 to round t.
func (s steps) change(player, t int) interval.Real {
	before, after := s.at(t - 1).Play[player], s.at(t).Play[player]
	if after.Z.Less(after.X) == interval.Yes { // near 1, only the complement has the digits
		return before.Z.Sub(after.Z)
	}
	return after.X.Sub(before.X)
}

// hDelta is ηLδ.
func (s steps) hDelta() interval.Real { return s.Eta.Mul(s.L).Mul(s.Delta) }

// shortLaps are within reach of stepping. They lie outside the theorem's regime, as the talk's figures do.
var shortLaps = &proofs.Space[steps]{
	Name: "lap", Description: "a built-in regularizer, 0.03 ≤ δ ≤ 0.5 and 0.2 ≤ η ≤ 2", Samples: 80,
	Draw: func(s *proofs.Source) steps {
		subject := regularizer(s, builtins()...)
		delta := s.Number("delta", proofs.Uniform(number("0.03"), number("0.5")).Open())
		eta := s.Number("eta", proofs.Uniform(number("0.2"), number("2")).Open())
		return newSteps(s, subject, delta, eta)
	},
}

// openingRounds is how much of a lap in regime is read.
const openingRounds = 1000

// openings are in regime, with a step large enough for Stage II to begin within reach of stepping.
var openings = &proofs.Space[steps]{
	Name: "opening", Description: "entropy or Euclidean in regime with η ≥ 0.1, over the first 1,000 rounds", Samples: 8,
	Draw: func(s *proofs.Source) steps {
		subject := regularizer(s, euclidean(), entropy())
		a := subject.Assumptions(assumptions.Constants{})
		s.Require(a.All())
		c := a.Constants()
		delta := s.Number("delta", upTo(number("1e-12"), exact(c.DeltaMax)))
		eta := s.Number("eta", upTo(number("0.1"), exact(c.EtaMax())))
		s.Require(a.InRegime(delta, eta))
		return newSteps(s, subject, delta, eta)
	},
}

// slide is a statement about stepped rounds.
type slide struct {
	name, statement string
	space           *proofs.Space[steps]
	check           func(steps) proofs.Comparison
}

func (s slide) claim() *proofs.Claim   { return proofs.Property(s.name, s.statement, s.space, s.check) }
func (s slide) refuted() *proofs.Claim { return knownFalse(s.claim()) }

var xRises = slide{"talk.x-rises", "x increases until T1", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(2, s.T1(), func(t int) proofs.Comparison { return proofs.AtLeast("Δx", s.change(x, t), zero) })
	}}

var xRisesRepaired = slide{"talk.x-rises.repaired", "x is higher at T1 than in any earlier round", shortLaps,
	func(s steps) proofs.Comparison {
		atT1 := s.at(s.T1()).A[x]
		return proofs.ForAll(1, s.T1()-1, func(t int) proofs.Comparison { return proofs.Above("aₓ", s.at(t).A[x], atT1) })
	}}

var yFalls = slide{"talk.y-falls", "y decreases until T1", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(2, s.T1(), func(t int) proofs.Comparison { return proofs.AtMost("Δy", s.change(y, t), zero) })
	}}

var yFallsRepaired = slide{"talk.y-falls.repaired", "Eᵧ rises before T1", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(1, s.T1()-1, func(t int) proofs.Comparison { return proofs.Above("eᵧ", s.at(t).Loss[y], zero) })
	}}

// yStep has the theorem's hypothesis, so that its witness shows it failing even there.
var yStep = slide{"talk.y-step", "in Stage II, y rises by at most ηLδ a round", openings,
	func(s steps) proofs.Comparison {
		last := openingRounds
		if t2, ended := s.TimeBy(lap.StageII, openingRounds); ended {
			last = t2 - 1
		}
		return proofs.ForAll(s.T1()+1, last, func(t int) proofs.Comparison { return proofs.AtMost("Δy", s.change(y, t), s.hDelta()) })
	}}

var yStepRepaired = slide{"talk.y-step.repaired", "yᵗ⁺¹ − yᵗ ≤ 2ηLδ whenever eᵧᵗ⁻¹ ≤ 0", shortLaps,
	func(s steps) proofs.Comparison {
		bound := s.hDelta().Mul(frac(2, 1))
		return proofs.ForAll(3, s.Texit(), func(t int) proofs.Comparison {
			return proofs.Implies(proofs.AtMost("eᵧ", s.at(t - 2).Loss[y], zero), proofs.AtMost("Δy", s.change(y, t), bound))
		})
	}}

var xKeepsRising = slide{"talk.x-keeps-rising", "x keeps growing through Stage II", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(s.T1()+1, s.T2(), func(t int) proofs.Comparison { return proofs.AtLeast("Δx", s.change(x, t), zero) })
	}}

var xKeepsRisingRepaired = slide{"talk.x-keeps-rising.repaired", "Eₓ falls on [T1, T2)", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(s.T1(), s.T2()-1, func(t int) proofs.Comparison { return proofs.Below("eₓ", s.at(t).Loss[x], zero) })
	}}

var yKeepsRising = slide{"talk.y-keeps-rising", "y increases until x ≤ 1/(1 + δ)", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(s.T2()+1, s.Texit(), func(t int) proofs.Comparison { return proofs.AtLeast("Δy", s.change(y, t), zero) })
	}}

var yKeepsRisingRepaired = slide{"talk.y-keeps-rising.repaired", "Eᵧ does not rise on [T2, Texit)", shortLaps,
	func(s steps) proofs.Comparison {
		return proofs.ForAll(s.T2(), s.Texit()-1, func(t int) proofs.Comparison { return proofs.AtMost("eᵧ", s.at(t).Loss[y], zero) })
	}}

var memory = slide{"talk.memory", "at Texit, Eₓ is back to at least its value at T1", shortLaps,
	func(s steps) proofs.Comparison {
		exit := s.Texit()
		return proofs.AtLeast("Eₓ", s.at(exit).Sum[x], s.at(s.T1()).Sum[x]).At(frac(int64(exit), 1))
	}}

var rareMemoryLoss = proofs.Case{"regularizer": proofs.Text("entropy"), "delta": number("0.155"), "eta": number("1.79")}

var memoryRepaired = slide{"talk.memory.repaired", "aₓ is higher at Texit than at T1", shortLaps,
	func(s steps) proofs.Comparison {
		exit := s.Texit()
		return proofs.Above("aₓ", s.at(exit).A[x], s.at(s.T1()).A[x]).At(frac(int64(exit), 1))
	}}
