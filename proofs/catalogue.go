package proofs

import (
	"slices"
	"strings"

	"example.com/forgetful/internal/suggest"
)

// Section is a group of claims, in the order of the talk.
type Section struct {
	Title  string
	Claims []*Claim
}

// Sections is the whole catalogue. The first three are the proof of the theorem.
func Sections() []Section {
	return []Section{
		{"The hard game", []*Claim{gameEquilibrium, gameBadRegion, gameLossRange}},
		{"The assumptions", []*Claim{
			responseMonotone, responseOptimal, assumptionUnbiased, assumptionRational, assumptionLipschitz, assumptionItem1, assumptionItem2,
		}},
		{"The proof", []*Claim{
			proofArithmetic, stage1Warmup, stage1Descent, stage2Flat, stage2Length, stage2Memory, stage3Pinned, stage3Rise, theoremMain, theoremNoRate,
		}},
		{"The slides, read literally (the proof uses none of these)", []*Claim{
			talkXRises, talkXRisesRepaired, talkYFalls, talkYFallsRepaired, talkYStep, talkYStepRepaired,
			talkXKeepsRising, talkXKeepsRisingRepaired, talkYKeepsRising, talkYKeepsRisingRepaired, talkMemory, talkMemoryRepaired,
			talkInformal1, talkInformal1Repaired, talkInformal2, talkInformal2Repaired,
		}},
		{"The preprint's constants, as transcribed", []*Claim{
			preprintEntropy, preprintEntropyRepaired, preprintEuclidean, preprintEuclideanRepaired,
			preprintLogBarrier, preprintLogBarrierRepaired, preprintTsallis,
		}},
		{"Equivalences, rates and experiments", []*Claim{
			equivReformulation, equivClosedForm, equivOMDFTRL, equivEuclideanDiffers, equivLift,
			rateErgodicOMWU, rateErgodicOGDA, rateLastOGDA, rateLinear, rateCorollary, rateBestIterate, gameSubregularity,
			experimentFlatRegion, experimentAdaptive, experimentMixing,
		}},
	}
}

func claimsOf(sections []Section) (claims []*Claim) {
	for _, section := range sections {
		claims = append(claims, section.Claims...)
	}
	return claims
}

// Catalogue lists every claim.
func Catalogue() []*Claim { return claimsOf(Sections()) }

// Theorem lists the claims that prove the theorem for a regularizer.
func Theorem() []*Claim { return claimsOf(Sections()[:3]) }

// Select lists the claims whose names start with any of the prefixes. A prefix that matches nothing is an error.
func Select(prefixes ...string) ([]*Claim, error) {
	all := Catalogue()
	matches := func(prefix string) func(*Claim) bool {
		return func(c *Claim) bool { return strings.HasPrefix(c.Name, prefix) }
	}
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(all, matches(prefix)) {
			return nil, unknownClaim(prefix)
		}
	}
	return slices.DeleteFunc(all, func(c *Claim) bool {
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return matches(prefix)(c) })
	}), nil
}

// Named returns the claim with exactly this name.
func Named(name string) (*Claim, error) {
	for _, c := range Catalogue() {
		if c.Name == name {
			return c, nil
		}
	}
	return nil, unknownClaim(name)
}

func unknownClaim(name string) error {
	var names, groups []string
	for _, c := range Catalogue() {
		group, short, _ := strings.Cut(c.Name, ".")
		if names, groups = append(names, c.Name), append(groups, group); short == name {
			return suggest.Instead("claim", name, c.Name)
		}
	}
	groups = slices.Compact(slices.Sorted(slices.Values(groups)))
	if best, ok := suggest.Closest(name, append(names, groups...)); ok {
		return suggest.Instead("claim", name, best)
	}
	return suggest.Unknown("claim", name, groups)
}
