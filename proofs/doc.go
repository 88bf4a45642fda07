// Package proofs says what a claim is, and settles it. It names no particular claim.
//
// [Conjecture] makes a claim about OFTRL on A_δ, and [Verify] gives its verdict:
//
//	claim := proofs.Conjecture("mine.gap-falls", "the gap never rises", func(tr *proofs.Trajectory) proofs.Comparison {
//		return proofs.ForAll(2, tr.Texit(), func(t int) proofs.Comparison {
//			return proofs.AtMost("gap", tr.Gap(t), tr.Gap(t-1))
//		})
//	})
//	results, err := proofs.Verify(ctx, proofs.Request{Claims: []*proofs.Claim{claim}})
//
// [Search] tries more cases, and [Replay] checks a stored witness again.
//
// A [Setting] gives a conjecture other ranges, learners and games, and [Trajectory.Throughout] checks a range of rounds
// of any length.
//
// For any other kind of case, define a [Space] and make a [Property] on it. [Claim.ProvedBy] adds an argument
// for the whole domain, which may rest on a checked proof through [Follows]. [Fact], [Measurement], [Vacuity] and
// [Deduction] make claims that have no parameters.
//
// A check returns a [Comparison] of enclosures, which holds or fails only when that is certain. If it is too close
// to tell, the check runs again at a higher precision, and in the end the case is undecided.
package proofs
