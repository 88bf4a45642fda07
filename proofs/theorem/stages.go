package theorem

import (
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// The proof, stage by stage. Max and Min include both ends of their range.

func over(v interval.Float, divisor float64) interval.Float { return v.Div(interval.Point(divisor)) }

var one, half = interval.Point(1), interval.Point(0.5)

var warmup = lemma{"stage1.warmup", "Ts ≥ 1/(2h), and eᵧᵗ ≥ 1/5 for t < Ts", lap.Warmup,
	func(k symbols, s stage) proofs.Comparison {
		ts := s.End()
		return proofs.And(
			proofs.AtLeast("Ts", ts.Number(), half.Div(k.h)),
			proofs.AtLeast("eᵧ", s.Min(lap.LossY, s.Start(), ts.Previous()), over(one, 5)))
	}}

var descent = lemma{"stage1.descent", "yᵗ ≤ ½ − c₁ for Ts ≤ t ≤ T1", lap.StageI,
	func(k symbols, s stage) proofs.Comparison {
		ts, t1 := k.ts(), s.End()
		return proofs.AtMost("y", s.Max(lap.Y, ts, t1), half.Sub(k.c1))
	}}

var flat = lemma{"stage2.flat", "yᵗ ≤ ½ − c₁/2 and eₓᵗ ≤ −c₁/4 for T1 ≤ t < T1 + N", lap.StageII,
	func(k symbols, s stage) proofs.Comparison {
		t1 := s.Start()
		last := t1.Plus(k.n()).Previous()
		return proofs.And(
			proofs.AtMost("y", s.Max(lap.Y, t1, last), half.Sub(over(k.c1, 2))),
			proofs.AtMost("eₓ", s.Max(lap.LossX, t1, last), over(k.c1, 4).Neg()))
	}}

var length = lemma{"stage2.length", "T2 − T1 ≥ N ≥ c₁/(3hδ)", lap.StageII,
	func(k symbols, s stage) proofs.Comparison {
		return proofs.And(
			proofs.AtLeast("T2 − T1", s.Length(), float(k.n())),
			proofs.AtLeast("N", k.like.FromRat(k.n()), k.like.FromRat(k.leastN())))
	}}

var memory = lemma{"stage2.memory", "aₓ at T2 is at most aₓ at T1, less c₁N/5", lap.StageII,
	func(k symbols, s stage) proofs.Comparison {
		t1, t2 := s.Start(), s.End()
		fall := s.At(lap.ArgumentX, t1).Sub(s.At(lap.ArgumentX, t2))
		return proofs.AtLeast("fall of aₓ", fall, over(k.c1.Mul(float(k.n())), 5))
	}}

// The bound on x is 1 − x ≤ δ/(1 + c₃ + δ), since only 1 − x has the digits.
var pinned = lemma{"stage3.pinned", "xᵗ ≥ (1 + c₃)/(1 + c₃ + δ) and eᵧᵗ ≤ −c₃δ/2 for T2 ≤ t ≤ T3", lap.StageIII,
	func(k symbols, s stage) proofs.Comparison {
		t2 := s.Start()
		t3 := t2.Plus(k.m())
		return proofs.And(
			proofs.AtMost("eᵧ/δ", s.Max(lap.LossY, t2, t3).Div(k.delta), over(k.c3, 2).Neg()),
			proofs.AtMost("(1 − x)/δ", s.Max(lap.OneMinusX, t2, t3).Div(k.delta), one.Add(k.c3).Add(k.delta).Inv()))
	}}

var rise = lemma{"stage3.rise", "y ≥ ½ + c₂ at T3", lap.StageIII,
	func(k symbols, s stage) proofs.Comparison {
		t3 := s.Start().Plus(k.m())
		_, y := s.Play(t3, k.like)
		return proofs.AtLeast("y − ½", y[0].Sub(k.like.Frac(1, 2)), k.c2())
	}}

var conclusion = lemma{"theorem.main", "T3 ≥ c₁/(3hδ), and the gap at T3 is at least c₂", lap.StageIII,
	func(k symbols, s stage) proofs.Comparison {
		t3 := s.Start().Plus(k.m())
		gap := theory.BindGame(theory.HardGame(k.in.delta.Rat), k.like, false).Gap(s.Play(t3, k.like))
		return proofs.And(
			proofs.AtLeast("gap at T3", gap, k.c2()),
			proofs.AtLeast("T3", t3.Number(), float(k.leastN())))
	}}

// PeakFigure names the largest gap over T2 ≤ t < Texit, which shows how far the rebound is above c₂. The gap goes on
// rising after Texit, so this is not the peak of the lap. Baselines know the figure by this name.
const PeakFigure = "peak gap"

func mainTheorem() *proofs.Claim {
	return proofs.Property(conclusion.name, conclusion.statement, regime, func(in *instance) proofs.Comparison {
		c := conclusion.decide(in)
		if !in.first || c.Holds() != interval.Yes {
			return c
		}
		stages, err := lap.First(in.ctx, lap.OFTRL(in.reg, in.delta.Rat, in.eta.Rat))
		if err != nil { // the case is beyond the limits on δ or η
			return c
		}
		return c.Showing(proofs.Figure{Name: PeakFigure, Value: stages.PeakGap.Enclosure(6), Better: proofs.Higher})
	}).ProvedBy(byTheTalk(conclusion.name, "stage3.gap", stageTimes))
}
