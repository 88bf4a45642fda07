// Package talk holds the talk's claims outside the proof of the theorem.
//
// [Slides], [Preprint] and [Comparisons] list them, for [proofs.Verify]. Each names its own regularizers.
//
// The claims use the public API alone, as a user's would.
package talk

import (
	"math/big"
	"slices"
	"sync"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Claims is all of them.
func Claims() []*proofs.Claim { return slices.Concat(Slides(), Preprint(), Comparisons()) }

// Slides is the talk's informal statements, read literally, each followed by its repair.
func Slides() []*proofs.Claim {
	return []*proofs.Claim{
		xRises.refuted(), xRisesRepaired.proved("lower_argument"),
		yFalls.refuted(), yFallsRepaired.proved("losing"),
		yStep.refuted(), yStepRepaired.proved("creeping"),
		xKeepsRising.refuted(), xKeepsRisingRepaired.claim(),
		yKeepsRising.refuted(), yKeepsRisingRepaired.claim(),
		memory.refuted().Trying(rareMemoryLoss), memoryRepaired.proved("lower_argument"),
		informal1(), formalItem("talk.informal1.repaired", "item 1 of the formal Assumption 2", proofs.Assumptions.Item1),
		informal2(), formalItem("talk.informal2.repaired", "item 2 of the formal Assumption 2", proofs.Assumptions.Item2),
	}
}

// Preprint is the preprint's constants, as transcribed, each followed by its repair if it needs one.
func Preprint() []*proofs.Claim {
	return []*proofs.Claim{
		knownFalse(transcribed("preprint.entropy", entropy(), entropyConstants(960),
			"as transcribed: L = c₃ = ½, c₂ = F(−c₁²/(480L)) − ½, and δ′ = c₁²/(480L) or, in its proof, c₁²/(960L)")),
		transcribed("preprint.entropy.repaired", entropy(), entropyConstants(1440), "δ′ = c₁²/(1440L)"),
		knownFalse(transcribed("preprint.euclidean", euclidean(), euclideanConstants(480),
			"as transcribed: L = c₃ = ½, c₂ = c₁²/(960L), δ′ = c₁²/(480L)")),
		transcribed("preprint.euclidean.repaired", euclidean(), euclideanConstants(720), "δ′ = c₁²/(720L)"),
		knownFalse(transcribed("preprint.logbarrier", logBarrier(), logBarrierConstants(transcribedBarrierC2),
			"as transcribed: L = ½, c₃ = c₁²/(60L), δ′ = c₃c₁²/(2160L), c₂ = √(¼ + a²) − a with a = c₃c₁²/(240L)")),
		transcribed("preprint.logbarrier.repaired", logBarrier(), logBarrierConstants(terms.lift), "c₂ = F(−a) − ½"),
		tsallisClaim(tsallisConstants),
	}
}

// Comparisons is the equivalences between learners, the rates and the experiments.
func Comparisons() []*proofs.Claim {
	return []*proofs.Claim{
		solvesArgmin("equiv.reformulation", "OFTRL on the simplex equals the scalar recursion in F", twoActionGames, dynamics.OFTRL),
		solvesArgmin("equiv.closed-form", "OMWU's closed form solves the OFTRL argmin", entropyGames, dynamics.OFTRL),
		mirrorIsLeader(legendreGames), differ(dynamics.OOMD, dynamics.OFTRL), lift(liftExponent),
		ergodicOMWU(omwuRegret), ergodicOGDA(ogdaRegret), ogdaBound(dynamics.OGDA, ogdaConstant),
		lastIterate(), linearRate(), corollary(frac(1200, 1)), bestIterate(), meanGap("0.1"), subregularity(),
		flatRegion(), adaptiveSteps(), mixedLearners(), forgetting(),
	}
}

func knownFalse(claim *proofs.Claim) *proofs.Claim {
	claim.Expected = theory.Refuted
	return claim
}

// The claims share these subjects, so that the constants of each are derived once.
var (
	entropy    = shared(theory.Entropy)
	euclidean  = shared(theory.Euclidean)
	logBarrier = shared(theory.LogBarrier)
	tsallis    = shared(func() *theory.Regularizer { return theory.MustParse("tsallis") })
)

func shared(reg func() *theory.Regularizer) func() *proofs.Subject {
	return sync.OnceValue(func() *proofs.Subject { return proofs.NewSubject(reg()) })
}

// builtins has the simplest first.
func builtins() []*proofs.Subject {
	return []*proofs.Subject{euclidean(), entropy(), logBarrier(), tsallis()}
}

func regularizer(s *proofs.Source, options ...*proofs.Subject) *proofs.Subject {
	return proofs.OneOf(s, "regularizer", options...)
}

// upTo favours the top, where a claim is usually tightest. It is open, since each claim checks its own hypothesis.
func upTo(floor, top proofs.Number) proofs.Range {
	return proofs.LogUniform(floor, top).Favouring(top).Open()
}

var number = proofs.MustNumber

func exact(q *big.Rat) proofs.Number { return proofs.Number{Rat: q} }

var zero = interval.Exact(new(big.Rat), 256)

func frac(num, den int64) interval.Real { return zero.Frac(num, den) }
