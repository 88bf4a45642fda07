package proofs

import (
	"context"
	"slices"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// maxShrinks limits the cases that shrinking one witness may check.
const maxShrinks = 200

// shrunk simplifies a refuted case toward short parameters and early rounds. What it returns is still refuted.
func shrunk(ctx context.Context, claim *Claim, o Outcome) Outcome {
	// The length of its text, and then its round, says how simple a witness is.
	cost := func(o Outcome) (int, float64) { return length(o.Case), o.worst().Round.Hi }
	for tried, improved := 0, true; improved; {
		improved = false
		for _, c := range simpler(o.Case, claim.PerRegularizer()) {
			size, round := cost(o)
			if length(c) > size || c.validate() != nil || !claim.Space.complete(&c) {
				continue
			}
			if tried++; tried > maxShrinks || ctx.Err() != nil {
				return o
			}
			next := claim.Check(NewInstance(ctx, c))
			if newSize, newRound := cost(next); next.Verdict == theory.Refuted && (newSize < size || newSize == size && newRound < round) {
				o, improved = next, true
				break
			}
		}
	}
	return o
}

func length(c Case) int {
	c.Subject = nil
	return len(c.String())
}

// simpler lists cases that differ from c in one place.
func simpler(c Case, keepSubject bool) []Case {
	var cases []Case
	vary := func(change func(*Case)) {
		next := c
		change(&next)
		cases = append(cases, next)
	}
	if !keepSubject && c.Subject != nil && c.Game == nil {
		vary(func(c *Case) { c.Subject = euclidean() })
		vary(func(c *Case) { c.Subject = entropy() })
	}
	if !present(c.C2) {
		vary(func(c *Case) { c.L = Number{} })
	}
	for i, p := range c.parameters() {
		if p.value == &c.L || p.value == &c.C2 || p.value == &c.C3 || p.value == &c.DeltaMax {
			continue // the constants are what the case is about
		}
		for _, n := range shorter(*p.value) {
			vary(func(c *Case) { *c.parameters()[i].value = n })
		}
	}
	if c.Rounds > 1 {
		vary(func(c *Case) { c.Rounds = min(c.Rounds/2, 9) })
	}
	for i, row := range c.Game {
		for j, entry := range row {
			for _, n := range shorter(entry) {
				vary(func(c *Case) {
					c.Game = slices.Clone(c.Game)
					c.Game[i] = slices.Replace(slices.Clone(row), j, j+1, n)
				})
			}
		}
	}
	return cases
}

func shorter(n Number) (options []Number) {
	if n.Rat == nil {
		return nil
	}
	options = []Number{ratio(1, 1), ratio(1, 2), {interval.Round(times(n, ratio(10, 1)).Rat, 1, interval.Down)}}
	for digits := 1; digits <= 2; digits++ {
		options = append(options, Number{interval.Round(n.Rat, digits, interval.Up)}, Number{interval.Round(n.Rat, digits, interval.Down)})
	}
	return slices.DeleteFunc(options, func(m Number) bool { return m.Cmp(n.Rat) == 0 })
}
