package proofs

import (
	"cmp"
	"slices"
	"strings"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Result is the verdict on one claim, for one regularizer where that applies.
type Result struct {
	Claim       string         `json:"claim"`
	Regularizer string         `json:"regularizer,omitempty"`
	Verdict     theory.Verdict `json:"verdict"`
	Expected    theory.Verdict `json:"expected"`
	Statement   string         `json:"statement,omitempty"`
	Domain      string         `json:"domain,omitempty"`
	// ObservedOn is the cases that give the observed values, where an argument covers a wider domain.
	ObservedOn string `json:"observed_on,omitempty"`

	Cases        int    `json:"cases,omitempty"`        // that were checked
	Undecided    int    `json:"undecided,omitempty"`    // of those
	Empty        int    `json:"empty,omitempty"`        // further cases, with no round in range
	Inapplicable int    `json:"inapplicable,omitempty"` // further cases, which do not meet the hypothesis
	Reason       string `json:"reason,omitempty"`

	// The claim's main inequality where it was tightest or failed, or else its first figure.
	Quantity string              `json:"quantity,omitempty"`
	Observed *interval.Enclosure `json:"observed,omitempty"`
	Relation Relation            `json:"relation,omitempty"`
	Claimed  *interval.Enclosure `json:"claimed,omitempty"`
	// Margin is the least margin of any of the claim's inequalities.
	Margin *float64 `json:"margin,omitempty"`
	// Slack is every inequality of the claim where it was tightest.
	Slack   []Inequality `json:"slack,omitempty"`
	Figures []Figure     `json:"figures,omitempty"`
	Witness *Witness     `json:"witness,omitempty"`
	// Fault is set by Replay on a witness that does not stand.
	Fault string `json:"fault,omitempty"`
}

// Figure is a proved constant or a measured value. A baseline knows it by its name.
type Figure struct {
	Name   string             `json:"name"`
	Value  interval.Enclosure `json:"value"`
	Better Better             `json:"better"`
}

// Better says which change to a figure is not a regression.
type Better string

// Same is for a figure that is a plain fact, so that any change is a regression.
const (
	Higher Better = "higher"
	Lower  Better = "lower"
	Same   Better = "same"
)

// Title is the claim, with its regularizer if it has one.
func (r Result) Title() string {
	if r.Regularizer == "" {
		return r.Claim
	}
	return r.Claim + " for " + r.Regularizer
}

// Failed reports whether a claim that should hold was refuted, or a known-false one was not. A random search
// may miss a rare counterexample, so it passes exhaustive = false.
func (r Result) Failed(exhaustive bool) bool {
	if r.Expected == theory.Refuted {
		return r.Fault != "" || exhaustive && r.Verdict.Holds()
	}
	return r.Fault != "" || r.Verdict == theory.Refuted
}

// Explain gives the reason, the witness and the command that reproduces it, as far as the result has them.
func (r Result) Explain() string {
	parts := []string{r.Fault, r.Reason}
	if w := r.Witness; w != nil {
		parts = append(parts, "witness: "+w.String())
		if w.Command != "" {
			parts = append(parts, "reproduce with: "+w.Command)
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; ")
}

// Tightest is the inequality with the least margin. It is the zero value if the result has none.
func (r Result) Tightest() Inequality {
	if len(r.Slack) == 0 {
		return Inequality{}
	}
	return slices.MinFunc(r.Slack, func(a, b Inequality) int { return cmp.Compare(a.Margin, b.Margin) })
}

// show puts one case into the result: its inequalities, its reason and, if the claim fails on it, the witness.
func (r *Result) show(claim *Claim, o outcome) {
	r.Reason = o.Reason()
	r.showInequalities(o.Comparison)
	if o.state == failed {
		r.Witness = newWitness(claim, o)
	}
}

// showInequalities takes the broken inequality as the main one, or else the first.
func (r *Result) showInequalities(c Comparison) {
	r.Slack = c.Inequalities()
	if len(r.Slack) == 0 {
		return
	}
	main, margin := r.Slack[0], r.Tightest().Margin
	if broken := c.broken().inequality(); broken != nil {
		main = *broken
	}
	r.Quantity, r.Observed, r.Relation, r.Claimed, r.Margin = main.Quantity, &main.Observed, main.Relation, &main.Claimed, &margin
}

// showFirstFigure makes it the observed value, in place of any inequality.
func (r *Result) showFirstFigure() {
	if len(r.Figures) > 0 {
		first := r.Figures[0].Value
		r.Quantity, r.Observed, r.Relation, r.Claimed, r.Margin, r.Slack = "", &first, "", nil, nil, nil
	}
}
