package proofs

import (
	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The proof, stage by stage, with h = ηL.

var stage1Warmup = stageClaim("stage1.warmup", "Ts ≥ 1/(2h), and eᵧᵗ ≥ 1/5 for t < Ts", lap.Warmup,
	func(l *lemma, stage *lap.Leg) []Comparison {
		return []Comparison{
			AtLeast("Ts", stage.End().Number(), l.h.Add(l.h).Inv()),
			AtLeast("eᵧ", stage.Min(lap.LossY, stage.Start(), stage.End().Previous()), fifth),
		}
	})

var stage1Descent = stageClaim("stage1.descent", "yᵗ ≤ ½ − c₁ for Ts ≤ t ≤ T1", lap.StageI,
	func(l *lemma, stage *lap.Leg) []Comparison {
		warmup, _ := l.Leg(l.ctx, lap.Warmup) // if it fails, Ts is undefined
		ts, t1 := warmup.End(), stage.End()
		return []Comparison{AtMost("y", stage.Max(lap.Y, ts, t1), half.Sub(l.c1))}
	})

var stage2Flat = stageClaim("stage2.flat", "yᵗ ≤ ½ − c₁/2 and eₓᵗ ≤ −c₁/4 for T1 ≤ t < T1 + N", lap.StageII,
	func(l *lemma, stage *lap.Leg) []Comparison {
		t1 := stage.Start()
		last := t1.Plus(l.n()).Previous()
		return []Comparison{
			AtMost("y", stage.Max(lap.Y, t1, last), half.Sub(l.c1.Mul(half))),
			AtMost("eₓ", stage.Max(lap.LossX, t1, last), l.c1.Div(interval.Point(-4))),
		}
	})

var stage2Length = stageClaim("stage2.length", "T2 − T1 ≥ N ≥ c₁/(3hδ)", lap.StageII,
	func(l *lemma, stage *lap.Leg) []Comparison {
		return []Comparison{
			AtLeast("T2 − T1", stage.Length(), interval.FloatOf(l.n())),
			AtLeast("N", l.real(Number{l.n()}), l.real(Number{l.roundsOver(3)})),
		}
	})

var stage2Memory = stageClaim("stage2.memory", "aₓ at T2 is at most aₓ at T1, less c₁N/5", lap.StageII,
	func(l *lemma, stage *lap.Leg) []Comparison {
		atT1, atT2 := stage.At(lap.ArgumentX, stage.Start()), stage.At(lap.ArgumentX, stage.End())
		return []Comparison{AtLeast("fall of aₓ", atT1.Sub(atT2), l.c1.Mul(interval.FloatOf(l.n())).Mul(fifth))}
	})

var stage3Pinned = stageClaim("stage3.pinned", "xᵗ ≥ (1 + c₃)/(1 + c₃ + δ) and eᵧᵗ ≤ −c₃δ/2 for T2 ≤ t ≤ T3", lap.StageIII,
	func(l *lemma, stage *lap.Leg) []Comparison {
		t2, t3 := stage.Start(), stage.Start().Plus(l.m())
		c3, delta := interval.FloatOf(l.constants.C3), interval.FloatOf(l.Delta.Rat)
		return []Comparison{
			AtMost("eᵧ/δ", stage.Max(lap.LossY, t2, t3).Div(delta), c3.Mul(half).Neg()),
			AtMost("(1 − x)/δ", stage.Max(lap.OneMinusX, t2, t3).Div(delta), interval.Point(1).Add(c3).Add(delta).Inv()),
		}
	})

var stage3Rise = stageClaim("stage3.rise", "y ≥ ½ + c₂ at T3", lap.StageIII,
	func(l *lemma, stage *lap.Leg) []Comparison {
		_, y := stage.Play(stage.Start().Plus(l.m()), l.real(l.Eta))
		rise := y[0].Sub(l.real(ratio(1, 2)))
		return []Comparison{AtLeast("y − ½", rise, l.real(Number{l.constants.C2}))}
	})

var theoremMain = stageClaim("theorem.main", "T3 ≥ c₁/(3hδ), and the gap at T3 is at least c₂", lap.StageIII,
	func(l *lemma, stage *lap.Leg) []Comparison {
		c2 := l.real(Number{l.constants.C2})
		t3 := stage.Start().Plus(l.m())
		gap := theory.BindGame(theory.HardGame(l.Delta.Rat), c2, false).Gap(stage.Play(t3, l.real(l.Eta)))
		return []Comparison{
			AtLeast("gap at T3", gap, c2),
			AtLeast("T3", t3.Number(), interval.FloatOf(l.roundsOver(3))),
		}
	})

var half, fifth = interval.Point(0.5), interval.Point(5).Inv()
