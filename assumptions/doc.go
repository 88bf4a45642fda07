// Package assumptions proves or refutes the theorem's two assumptions on a regularizer, and derives its constants.
//
//	report, err := assumptions.Derive(reg, nil) // or Check, for constants of your own
//	report.Verdict()                            // proved, refuted or undecided
//	report.Weakest().Reason                     // why, unless it is proved
//	report.InRegime(delta, eta)                 // whether the theorem speaks of this δ and η
//
// Assumption 1 says that F is unbiased (F(0) = ½), rational (it tends to 1 and 0) and L-Lipschitz.
//
// Assumption 2 takes c₁ = ½ − F(1/(20L)), and asks for δ′, c₂ > 0 and c₃ ∈ (0, ½] such that, for all E and
// 0 < δ ≤ δ′,
//
//  1. F(E) ≥ 1/(1 + δ) implies F(E − c₁²/(30Lδ)) ≥ (1 + c₃)/(1 + c₃ + δ);
//  2. F(E) ≥ 1/(2(1 + δ)) implies F(E − c₃c₁²/(120L) + δ/(4L)) ≥ ½ + c₂.
//
// F is monotone, so the worst E is the one that meets the premise with equality.
package assumptions
