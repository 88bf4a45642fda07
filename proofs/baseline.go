package proofs

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/forgetful/theory"
)

// Regressions says, one line each, where the results are worse than a baseline: a verdict weakened or changed in
// kind, a result gone, or a proved constant or measured figure certainly worse.
func Regressions(baseline, results []Result) (lines []string) {
	for _, old := range baseline {
		name := old.Claim
		if old.Regularizer != "" {
			name += " for " + old.Regularizer
		}
		i := slices.IndexFunc(results, func(r Result) bool { return r.Claim == old.Claim && r.Regularizer == old.Regularizer })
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

func worsenings(old, now Result) (changes []string) {
	if stronger := old.Verdict < now.Verdict && now.Verdict <= theory.Proved; now.Verdict != old.Verdict && !stronger {
		return []string{fmt.Sprintf("was %v, and is now %v", old.Verdict, now.Verdict)}
	}
	figures := now.watched()
	for _, before := range old.watched() {
		i := slices.IndexFunc(figures, func(f Figure) bool { return f.Name == before.Name })
		switch {
		case i < 0:
			changes = append(changes, before.Name+" is missing")
		case figures[i].worseThan(before):
			changes = append(changes, fmt.Sprintf("%s was %v, and is now %v", before.Name, before.Value, figures[i].Value))
		}
	}
	return changes
}

// watched lists the figures that a baseline holds a result to.
func (r Result) watched() []Figure {
	figures := slices.Clone(r.Figures)
	if r.Verdict == theory.Measured && r.Observed != nil {
		better := Same
		if len(figures) > 0 {
			better = figures[0].Better
		}
		figures = append(figures, Figure{"the observed value", *r.Observed, better})
	}
	return figures
}

// worseThan needs the two enclosures to be disjoint, so that rounding on another machine is no regression.
func (f Figure) worseThan(old Figure) bool {
	lo, hi, errNow := ends(f.Value)
	oldLo, oldHi, errOld := ends(old.Value)
	if cmp.Or(errNow, errOld) != nil {
		return f.Value != old.Value
	}
	return hi.Cmp(oldLo.Rat) < 0 && f.Better != Lower || lo.Cmp(oldHi.Rat) > 0 && f.Better != Higher
}
