package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"

	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// pageWidth is how many columns the tables of verdicts and theorems take.
const pageWidth = 120

// paragraph wraps a text to the page.
func paragraph(text string) string { return wordwrap.WrapString(text, pageWidth) + "\n" }

// wrapped aligns rows of a name, a verdict and a text. It wraps the text to the page.
func wrapped(rows [][3]string) string {
	const gutter, leastRoom = 2, 40
	var name, verdict int
	for _, row := range rows {
		name, verdict = max(name, utf8.RuneCountInString(row[0])), max(verdict, len(row[1]))
	}
	room := max(pageWidth-name-verdict-2*gutter, leastRoom)
	var lines [][]string
	for _, row := range rows {
		for text := range strings.SplitSeq(wordwrap.WrapString(row[2], uint(room)), "\n") {
			lines = append(lines, []string{row[0], row[1], text})
			row[0], row[1] = "", ""
		}
	}
	return align(lines)
}

// align pads the cells of each column. The last cell of a row is left out of that, so it may be long.
func align(rows [][]string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for len(row) > 0 && row[len(row)-1] == "" {
			row = row[:len(row)-1]
		}
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // a strings.Builder never fails
	}
	_ = w.Flush()
	return out.String()
}

func where(results []proofs.Result, keep func(proofs.Result) bool) []proofs.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r proofs.Result) bool { return !keep(r) })
}

func ofClaim(results []proofs.Result, name string) []proofs.Result {
	return where(results, func(r proofs.Result) bool { return r.Claim == name })
}

// inequality is "observed ≤ claimed", or nothing if the result compares nothing.
func inequality(r proofs.Result) string {
	if r.Observed == nil || r.Claimed == nil {
		return ""
	}
	return proofs.Inequality{Observed: *r.Observed, Relation: r.Relation, Claimed: *r.Claimed}.Brief(r.Verdict != theory.Refuted)
}

func figureList(r proofs.Result) string {
	var parts []string
	for _, f := range r.Figures {
		parts = append(parts, summary.Label(f)+": "+decimal.Brief(f.Value))
	}
	return strings.Join(parts, "; ")
}

// evidence is the one line that says most about a result.
func evidence(r proofs.Result) string {
	switch {
	case r.Witness != nil && r.Fault == "" && r.Expected == theory.Refuted:
		return r.Witness.String()
	case r.Explain() != "":
		return r.Explain()
	case len(r.Figures) > 0 && r.Verdict != theory.Proved:
		return figureList(r)
	case inequality(r) != "" && r.Relation != "=":
		return r.Quantity + ": " + inequality(r)
	case r.Verdict != theory.Proved && r.Cases > 0:
		return fmt.Sprint(r.Cases, " cases")
	}
	return cmp.Or(figureList(r), r.Domain)
}

// list has one row for each result.
func list(results []proofs.Result) string {
	var rows [][]string
	for _, r := range results {
		rows = append(rows, []string{r.Claim, r.Verdict.String(), evidence(r)})
	}
	return align(rows)
}

// addNote explains a verdict other than the expected one. A reason that was given already is not repeated.
func addNote(notes []string, r proofs.Result) []string {
	_, cause, _ := strings.Cut(r.Reason, ": ")
	repeated := slices.ContainsFunc(notes, func(note string) bool {
		return strings.Contains(note, " for "+r.Regularizer+" is ") && strings.Contains(note, cmp.Or(cause, r.Reason))
	})
	if r.Verdict == r.Expected || repeated && r.Verdict != theory.Refuted {
		return notes
	}
	return append(notes, fmt.Sprintf("%s is %v: %s\n", r.Title(), r.Verdict, r.Explain()))
}

// longList gives each result in full.
func longList(results []proofs.Result) string {
	var blocks []string
	for _, r := range results {
		rows := [][]string{{"  statement", r.Statement}, {"  domain", r.Domain}, {"  observed on", r.ObservedOn}}
		if r.Undecided+r.Empty+r.Inapplicable > 0 {
			rows = append(rows, []string{"  cases", fmt.Sprintf("%d checked, of which %d undecided; %d with no round in range; %d outside the hypothesis",
				r.Cases, r.Undecided, r.Empty, r.Inapplicable)})
		}
		for _, s := range r.Slack {
			rows = append(rows, []string{"  " + s.Quantity, fmt.Sprintf("%v, claimed %s %v", decimal.Shorten(s.Observed, 6), s.Relation, decimal.Shorten(s.Claimed, 6))})
		}
		for _, f := range r.Figures {
			rows = append(rows, []string{"  " + summary.Label(f), f.Value.String()})
		}
		rows = slices.DeleteFunc(append(rows, []string{"  why", r.Explain()}), func(row []string) bool { return row[1] == "" })
		blocks = append(blocks, fmt.Sprintf("%s: %v (expected %v)\n%s", r.Title(), r.Verdict, r.Expected, align(rows)))
	}
	return strings.Join(blocks, "\n")
}

func tally(results []proofs.Result, exhaustive bool) string {
	text := fmt.Sprintf("\n%d results", len(results))
	if len(results) == 1 {
		text = "\n1 result"
	}
	others := 0
	for _, kind := range []struct {
		name string
		is   func(proofs.Result) bool
	}{
		{"failed", func(r proofs.Result) bool { return r.Failed(exhaustive) }},
		{"undecided", func(r proofs.Result) bool { return r.Verdict == theory.Undecided }},
		{"inapplicable", func(r proofs.Result) bool { return r.Verdict == theory.Inapplicable }},
	} {
		if n := len(where(results, kind.is)); n > 0 {
			text, others = text+fmt.Sprintf(", %d %s", n, kind.name), others+n
		}
	}
	if others == 0 && len(results) > 0 {
		text += ", all as expected"
	}
	return text + ".\n"
}
