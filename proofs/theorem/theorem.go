// Package theorem holds the claims that prove the theorem: OFTRL keeps a constant duality gap after Ω(1/δ) rounds of A_δ.
//
// [Game], [Assumptions] and [Proof] list them, for [proofs.Verify]. [ProveConstants] derives a regularizer's constants,
// and [ProveBound] the gap that the sharper theorem gives. [Files] holds the proofs that the kernel checks.
//
// The claims use the public API alone, as a user's would.
package theorem

import (
	"math/big"
	"slices"

	"example.com/forgetful/proofs"
)

// Claims is the whole proof.
func Claims() []*proofs.Claim { return slices.Concat(Game(), Assumptions(), Proof()) }

// Game is the facts about A_δ.
func Game() []*proofs.Claim {
	return []*proofs.Claim{equilibrium(hardGame), badRegion(hardGame), lossRange(hardGame)}
}

// Assumptions is the facts about F, and the two assumptions on it.
func Assumptions() []*proofs.Claim {
	return append([]*proofs.Claim{monotone(trueResponse), optimal(trueResponse)}, hypotheses()...)
}

// Proof is the side conditions, the lemmas, the talk's theorem, the sharper one and their corollary.
func Proof() []*proofs.Claim {
	return []*proofs.Claim{
		arithmetic(),
		warmup.claim(), descent.claim(), flat.claim(), length.claim(), memory.claim(), pinned.claim(), rise.claim(),
		mainTheorem(), sharpTheorem(),
		noRate("10/sqrt(T)", "1e6/T^0.1", "20/log(T+1)"),
	}
}

var number = proofs.MustNumber

func ratio(num, den int64) proofs.Number { return proofs.Number{Rat: big.NewRat(num, den)} }

// exact is absent if q is nil.
func exact(q *big.Rat) proofs.Number { return proofs.Number{Rat: q} }
