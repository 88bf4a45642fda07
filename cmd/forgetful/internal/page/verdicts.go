package page

import (
	"strings"

	"example.com/forgetful/cmd/forgetful/internal/summary"
	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/theory"
)

type section struct {
	Title  string
	Claims []claim
}

type claim struct {
	Name, Statement string
	Repair          bool // of the claim before it
	Rows            []row
}

// row is a result, with its numbers cut down for reading.
type row struct {
	proofs.Result
	Evidence []fact
}

type fact struct{ Name, Value string }

// sectionsOf groups the results as the catalogue does, and leaves out claims that have none.
func sectionsOf(results []proofs.Result) (sections []section) {
	for _, s := range catalogue.Sections() {
		shown := section{Title: s.Title}
		for _, c := range s.Claims {
			entry := claim{Name: c.Name, Statement: c.Statement, Repair: strings.HasSuffix(c.Name, ".repaired")}
			for _, r := range results {
				if r.Claim == c.Name {
					entry.Rows = append(entry.Rows, row{r, evidenceOf(r)})
				}
			}
			if entry.Rows != nil {
				shown.Claims = append(shown.Claims, entry)
			}
		}
		if shown.Claims != nil {
			sections = append(sections, shown)
		}
	}
	return sections
}

func evidenceOf(r proofs.Result) (facts []fact) {
	slack := r.Slack
	if slack == nil && r.Observed != nil && r.Claimed != nil {
		slack = []proofs.Inequality{{Quantity: r.Quantity, Observed: *r.Observed, Relation: r.Relation, Claimed: *r.Claimed}}
	}
	// Where a claim is not known to hold, neither is each of its inequalities, and the witness shows the broken one.
	if r.Verdict.Holds() {
		for _, q := range slack {
			facts = append(facts, fact{q.Quantity, q.Brief(true)})
		}
	}
	for _, f := range r.Figures {
		facts = append(facts, fact{summary.Label(f), decimal.Brief(f.Value)})
	}
	return facts
}

type meaning struct {
	Verdict theory.Verdict
	Text    string
}

var legend = []meaning{
	{theory.Proved, "True for every parameter in the stated domain."},
	{theory.Certified, "True at the listed instances, with all rounding accounted for."},
	{theory.Tested, "No violation in the stated number of random cases."},
	{theory.Refuted, "False, with a certified witness."},
	{theory.Measured, "The statement names no constant; this is the constant observed."},
	{theory.Vacuous, "It says nothing at any reachable horizon."},
	{theory.Inapplicable, "Its hypothesis is not met. This says nothing against its conclusion."},
	{theory.Undecided, "Precision or budget ran out; the result says which."},
}
