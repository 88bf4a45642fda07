package proofs

import (
	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// The proof, stage by stage, with h = ηL. A leg counts its rounds from 0, and F falls as its argument rises.

var stage1Warmup = stageClaim("stage1.warmup", "Ts ≥ 1/(2h), and eᵧᵗ ≥ 1/5 for t < Ts", dynamics.Warmup,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		return []Comparison{
			AtLeast("Ts", leg.Time(), l.h.Add(l.h).Inv()),
			AtLeast("eᵧ", leg.MaxFrom(round0, minus(loss(y))).Neg(), fifth),
		}
	})

var stage1Descent = stageClaim("stage1.descent", "yᵗ ≤ ½ − c₁ for Ts ≤ t ≤ T1", dynamics.StageI,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		from := l.time(dynamics.Warmup).Sub(leg.Start)
		lowest := leg.MaxFrom(from, minus(argument(y))).Neg().Min(leg.End.A[y])
		return []Comparison{AtMost("y", l.F(lowest).X, half.Sub(l.c1))}
	})

var stage2Flat = stageClaim("stage2.flat", "yᵗ ≤ ½ − c₁/2 and eₓᵗ ≤ −c₁/4 for T1 ≤ t < T1 + N", dynamics.StageII,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		last := interval.FloatOf(l.n()).Sub(interval.Point(1))
		return []Comparison{
			AtMost("y", l.F(leg.Max(round0, last, minus(argument(y))).Neg()).X, half.Sub(l.c1.Mul(half))),
			AtMost("eₓ", leg.Max(round0, last, loss(x)), l.c1.Div(interval.Point(-4))),
		}
	})

var stage2Length = stageClaim("stage2.length", "T2 − T1 ≥ N ≥ c₁/(3hδ)", dynamics.StageII,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		return []Comparison{
			AtLeast("T2 − T1", leg.Length, interval.FloatOf(l.n())),
			AtLeast("N", l.real(Number{l.n()}), l.real(Number{l.roundsOver(3)})),
		}
	})

var stage2Memory = stageClaim("stage2.memory", "aₓ at T2 is at most aₓ at T1, less c₁N/5", dynamics.StageII,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		atT1 := leg.At(round0).A[x]
		return []Comparison{AtLeast("fall of aₓ", atT1.Sub(leg.End.A[x]), l.c1.Mul(interval.FloatOf(l.n())).Mul(fifth))}
	})

var stage3Pinned = stageClaim("stage3.pinned", "xᵗ ≥ (1 + c₃)/(1 + c₃ + δ) and eᵧᵗ ≤ −c₃δ/2 for T2 ≤ t ≤ T3", dynamics.StageIII,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		m, c3, delta := interval.FloatOf(l.m()), interval.FloatOf(l.constants.C3), interval.FloatOf(l.Delta.Rat)
		return []Comparison{
			AtMost("eᵧ/δ", leg.Max(round0, m, loss(y)).Div(delta), c3.Mul(half).Neg()),
			AtMost("(1 − x)/δ", l.F(leg.Max(round0, m, argument(x))).Z.Div(delta), interval.Point(1).Add(c3).Add(delta).Inv()),
		}
	})

var stage3Rise = stageClaim("stage3.rise", "y ≥ ½ + c₂ at T3", dynamics.StageIII,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		rise := l.playAtT3(leg, y)[0].Sub(l.real(ratio(1, 2)))
		return []Comparison{AtLeast("y − ½", rise, l.real(Number{l.constants.C2}))}
	})

var theoremMain = stageClaim("theorem.main", "T3 ≥ c₁/(3hδ), and the gap at T3 is at least c₂", dynamics.StageIII,
	func(l *lap, leg *dynamics.Leg) []Comparison {
		c2 := l.real(Number{l.constants.C2})
		gap := theory.BindGame(theory.HardGame(l.Delta.Rat), c2, false).Gap(l.playAtT3(leg, x), l.playAtT3(leg, y))
		return []Comparison{
			AtLeast("gap at T3", gap, c2),
			AtLeast("T3", leg.Start.Add(interval.FloatOf(l.m())), interval.FloatOf(l.roundsOver(3))),
		}
	})

var round0, half, fifth = interval.Point(0), interval.Point(0.5), interval.Point(5).Inv()

type quantity = func(dynamics.Box) interval.Float

func argument(player int) quantity { return func(b dynamics.Box) interval.Float { return b.A[player] } }
func loss(player int) quantity     { return func(b dynamics.Box) interval.Float { return b.Loss[player] } }
func minus(f quantity) quantity    { return func(b dynamics.Box) interval.Float { return f(b).Neg() } }
