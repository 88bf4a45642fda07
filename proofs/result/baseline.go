package result

import (
	"fmt"
	"slices"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Regressions says, one line each, where the results are worse than a baseline: a verdict weakened or changed in
// kind, a result gone, or a proved constant or measured figure certainly worse.
func Regressions(baseline, results []proofs.Result) (lines []string) {
	for _, old := range baseline {
		name := old.Title()
		i := slices.IndexFunc(results, func(r proofs.Result) bool { return r.Claim == old.Claim && r.Regularizer == old.Regularizer })
		if i < 0 {
			lines = append(lines, name+" is missing")
			continue
		}
		for _, change := range worsenings(old, results[i]) {
			lines = append(lines, name+": "+change)
		}
	}
	return lines
}

func worsenings(old, now proofs.Result) (changes []string) {
	if now.Verdict != old.Verdict && !stronger(now.Verdict, old.Verdict) {
		return []string{fmt.Sprintf("was %v, and is now %v", old.Verdict, now.Verdict)}
	}
	figures := watched(now)
	for _, before := range watched(old) {
		i := slices.IndexFunc(figures, func(f proofs.Figure) bool { return f.Name == before.Name })
		switch {
		case i < 0:
			changes = append(changes, before.Name+" is missing")
		case worse(figures[i], before):
			changes = append(changes, fmt.Sprintf("%s was %v, and is now %v", before.Name, before.Value, figures[i].Value))
		}
	}
	return changes
}

// stronger follows the order undecided, tested, certified, proved. A proof also covers an instance that was outside
// the hypothesis.
func stronger(now, old theory.Verdict) bool {
	if old == theory.Inapplicable {
		return now == theory.Proved
	}
	return old < now && now <= theory.Proved
}

// watched lists the figures that a baseline holds a result to.
func watched(r proofs.Result) []proofs.Figure {
	figures := slices.Clone(r.Figures)
	if r.Verdict == theory.Measured && r.Observed != nil {
		better := proofs.Same
		if len(figures) > 0 {
			better = figures[0].Better
		}
		figures = append(figures, proofs.Figure{Name: "the observed value", Value: *r.Observed, Better: better})
	}
	return figures
}

// worse needs the two enclosures to be disjoint, so that rounding on another machine is no regression.
func worse(now, old proofs.Figure) bool {
	fell, rose := decimal.Apart(now.Value, old.Value)
	return fell && now.Better != proofs.Lower || rose && now.Better != proofs.Higher
}
