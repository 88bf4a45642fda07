package script

import (
	"fmt"
	"slices"

	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

// phase reads
//
//	name from ROUND by HINTS
//	until END: CONDITION
//	have … | keep … | rank … falls …
func (r *reader) phase() {
	p, t := &Phase{}, r.script.Round
	during := &Fact{Kind: During, Place: r.place(), Phase: p, Variables: []kernel.Symbol{t}}
	first := r.next
	during.Name = r.unused(r.title())
	r.countLine()
	r.expect("from")
	p.From = r.term()
	span, err := kernel.Onward(t, p.From)
	if err != nil {
		r.fail("%w", err)
	}
	p.Span, p.During = span, during
	entryHints := r.hints()
	if r.accept("until") {
		r.until(p)
	}
	during.Text = "phase " + r.since(first)

	failure := func(format string) func(string) string {
		return func(text string) string { return "phase " + during.Name + ": " + fmt.Sprintf(format, text) }
	}
	entry, next := kernel.Substitution{t: p.From}, kernel.Substitution{t: t.Of().Plus(kernel.Int(1))}
	var invariant []kernel.Formula
	var entryLines, stepLines []Line
	for r.peek().text == "have" || r.peek().text == "keep" {
		if r.accept("have") {
			stepLines = append(stepLines, r.line(failure("cannot show %s"))...)
			continue
		}
		r.expect("keep")
		for _, kept := range r.line(func(text string) string { return text }) {
			invariant = append(invariant, kept.Claim)
			entryLines = append(entryLines,
				Line{kept.Claim.Substitute(entry), entryHints, kept.Place, failure("cannot show %s in its first round")(kept.Failure)})
			stepLines = append(stepLines,
				Line{kept.Claim.Substitute(next), kept.Hints, kept.Place, failure("cannot show that a step keeps %s")(kept.Failure)})
		}
	}
	p.Invariant = kernel.And(invariant...)

	progress := Line{Place: r.place(), Failure: "phase " + during.Name + ": it has no rank, so it must end within a round"}
	if r.accept("rank") {
		ranks := r.next
		r.commas(func() {
			entryLines = append(entryLines, r.rank(p, entryHints, failure("cannot show that %s is positive")))
		})
		progress.Failure = failure("cannot show that it ends, by the rank %s")(r.since(ranks))
		progress.Hints = r.hints()
	}

	entryGoal, stepGoal := p.Obligations()
	p.Entry, p.Step = r.argument(entryGoal), r.argument(stepGoal)
	p.Entry.Lines, p.Step.Lines = entryLines, stepLines
	var ended kernel.Formula
	during.Statement, ended = p.Conclusions()
	r.unused(during.Name)
	r.addFact(during)
	if p.Ended != nil {
		_, wanted := kernel.Suppositions(stepGoal)
		progress.Claim = wanted[len(wanted)-1]
		p.Step.Lines = append(p.Step.Lines, progress)
		p.Ended.Statement, p.Ended.Text = ended, during.Text
		r.addFact(p.Ended)
	}
}

// until makes the constant for the end of a phase. What is known of that round goes by the same name.
func (r *reader) until(p *Phase) {
	p.Ended = &Fact{Kind: Ended, Place: r.place(), Phase: p}
	p.Ended.Name = r.unused(r.name())
	r.expect(":")
	p.Until = r.formula()
	span, end, err := p.Span.Until(p.Until, p.Ended.Name)
	if err != nil {
		r.fail("%w", err)
	}
	p.Span = span
	r.addSymbol(&Symbol{Symbol: end, Role: End, Phase: p, reach: phaseEnds})
}

// rank reads "value falls amount", and returns the claim that the amount is positive.
func (r *reader) rank(p *Phase, hints []search.Lesson, failure func(string) string) Line {
	if p.Ended == nil {
		r.fail("a phase with a rank needs an end, as in \"until T: x >= 1\"")
	}
	if len(p.Ranks) == maxRanks {
		r.fail("a phase is limited to %d ranks", maxRanks)
	}
	rank := kernel.Rank{Value: r.term()}
	r.expect("falls")
	place, first := r.place(), r.next
	if rank.Fall = r.term(); slices.Contains(rank.Fall.Variables(), r.script.Round) {
		r.fail("a rank must fall by a constant, and %s depends on the round", r.since(first))
	}
	p.Ranks = append(p.Ranks, rank)
	return Line{kernel.Int(0).Below(rank.Fall), hints, place, failure(r.since(first))}
}
