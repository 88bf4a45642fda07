package summary

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// DefaultEta is the largest η of both theorems, unless another was asked for.
const DefaultEta = "1/(4L)"

// answer has a sentence for each of the main results that is proved.
func answer(results []proofs.Result, largestEta string) (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	sharp, talk := provedFor(results, "theorem.sharp"), provedFor(results, "theorem.main")
	if len(sharp) > 0 {
		say("Proved for %s: at every δ ≤ %s and η ≤ %s, optimistic FTRL on A_δ still has a duality gap of at least %s in some round t = Ω(1/δ).",
			listed(sharp), sharpDelta.least(results, sharp), largestEta, SharpGap.least(results, sharp))
	}
	if len(talk) > 0 {
		sentence := "The talk's theorem is proved for " + listed(talk)
		if slices.Equal(talk, sharp) {
			sentence = "The talk's theorem is proved too"
		}
		if gap := TalkGap.span(results, talk); gap != "" {
			sentence += fmt.Sprintf(". It promises a gap of c₂ = %s, below δ′ = %s", gap, talkDelta.span(results, talk))
		}
		say("%s.", sentence)
	}
	if peak := RealGap.span(results, sharp); peak != "" {
		say("In certified runs at the largest δ and η that are covered, the gap really reaches %s.", peak)
	}
	for _, r := range results {
		if r.Claim == "rate.ogda-bound" && r.Verdict == theory.Proved {
			say("OGDA forgets, and is proved not to stall: %s.", r.Statement)
		}
	}
	return sentences
}

func provedFor(results []proofs.Result, claim string) (regularizers []string) {
	for _, r := range results {
		if r.Claim == claim && r.Verdict == theory.Proved {
			regularizers = append(regularizers, r.Regularizer)
		}
	}
	return regularizers
}

func listed(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func lowerEnd(e interval.Enclosure) *big.Rat {
	lo, _, err := decimal.Ends(e)
	if err != nil {
		return new(big.Rat)
	}
	return lo
}

func (c Constant) sorted(results []proofs.Result, regularizers []string) []interval.Enclosure {
	values := c.values(results, regularizers...)
	slices.SortFunc(values, func(a, b interval.Enclosure) int { return lowerEnd(a).Cmp(lowerEnd(b)) })
	return values
}

// least is rounded down, so that what it is said of stays true for every regularizer.
func (c Constant) least(results []proofs.Result, regularizers []string) string {
	values := c.sorted(results, regularizers)
	if len(values) == 0 {
		return "?"
	}
	return interval.Text(interval.Round(lowerEnd(values[0]), decimal.BriefDigits, interval.Down))
}

// span is the range of the values, or empty if there is none.
func (c Constant) span(results []proofs.Result, regularizers []string) string {
	values := c.sorted(results, regularizers)
	if len(values) == 0 {
		return ""
	}
	ends := []string{decimal.Brief(values[0]), decimal.Brief(values[len(values)-1])}
	return strings.Join(slices.Compact(ends), " to ")
}
