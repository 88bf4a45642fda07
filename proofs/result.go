package proofs

import (
	"cmp"
	"slices"
	"strconv"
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
	Cases       int            `json:"cases,omitempty"`     // that were checked
	Undecided   int            `json:"undecided,omitempty"` // of those
	Reason      string         `json:"reason,omitempty"`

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

// Inequality is a comparison, in decimals.
type Inequality struct {
	Quantity string             `json:"quantity"`
	Observed interval.Enclosure `json:"observed"`
	Relation Relation           `json:"relation"`
	Claimed  interval.Enclosure `json:"claimed"`
	// Margin is the room in the inequality, relative to its larger side, to three digits.
	Margin float64 `json:"margin"`
}

// Figure is a proved constant or a measured value.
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

// Witness is a case on which a claim fails, with the inequality that it breaks.
type Witness struct {
	Case
	Round *interval.Enclosure `json:"t,omitempty"`
	*Inequality
	// Command reproduces the failure, where a command line can.
	Command string `json:"command,omitempty"`
}

func (w *Witness) String() string {
	text := w.Case.String()
	if w.Round != nil {
		text += ", round " + w.Round.String()
	}
	if w.Inequality != nil {
		text += ": " + w.Quantity + " = " + w.Brief(false)
	}
	return text
}

// Explain gives the reason, the witness and the command that reproduces it, as far as the result has them.
func (r Result) Explain() string {
	parts := []string{r.Fault, r.Reason}
	if w := r.Witness; w != nil {
		if parts = append(parts, "witness: "+w.String()); w.Command != "" {
			parts = append(parts, "reproduce with: "+w.Command)
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "; ")
}

// resultDigits is how many digits of an enclosure a result keeps.
const resultDigits = 12

func (c Comparison) inequality() *Inequality {
	if !c.Observed.Defined() || !c.Claimed.Defined() {
		return nil
	}
	// A narrow failure needs the digits that show it.
	digits := resultDigits
	for c.Holds == interval.No && digits < 200 && c.Observed.Enclosure(digits).Hi == c.Claimed.Enclosure(digits).Hi &&
		c.Observed.Sub(c.Claimed).Abs().Float().Lo > 0 {
		digits *= 2
	}
	margin, _ := strconv.ParseFloat(strconv.FormatFloat(c.margin(), 'g', 3, 64), 64)
	return &Inequality{c.Quantity, c.Observed.Enclosure(digits), c.Relation, c.Claimed.Enclosure(digits), margin}
}

// show puts the outcome's inequalities, reason and witness into the result.
func (r *Result) show(o Outcome) {
	r.Reason = o.Reason
	var parts []Comparison
	for _, part := range o.Parts {
		if inequality := part.inequality(); inequality != nil {
			parts, r.Slack = append(parts, part), append(r.Slack, *inequality)
		}
	}
	if o.Verdict == theory.Refuted {
		worst := o.worst()
		r.Witness = &Witness{Case: o.Case, Inequality: worst.inequality()}
		if worst.Round.Hi > 0 {
			round := worst.Round.Enclosure(15)
			r.Witness.Round = &round
		}
		parts = slices.DeleteFunc(parts, func(c Comparison) bool { return c.Holds != interval.No })
	}
	if len(parts) > 0 {
		main, margin := parts[0].inequality(), r.Tightest().Margin
		r.Quantity, r.Observed, r.Relation, r.Claimed, r.Margin = main.Quantity, &main.Observed, main.Relation, &main.Claimed, &margin
	}
}

// Tightest is the inequality with the least margin. It is the zero value if the result has none.
func (r Result) Tightest() Inequality {
	if len(r.Slack) == 0 {
		return Inequality{}
	}
	return slices.MinFunc(r.Slack, func(a, b Inequality) int { return cmp.Compare(a.Margin, b.Margin) })
}

// proved is the result of an argument that covers the whole domain.
func proved(domain string, o Outcome) Result {
	r := Result{Verdict: o.Verdict, Domain: domain}
	if o.Verdict.Holds() {
		r.Verdict = theory.Proved
	}
	r.show(o)
	return r
}

// label names the result after its claim.
func (r *Result) label(c *Claim, regularizer string) {
	r.Claim, r.Statement, r.Expected = c.Name, c.Statement, c.Expected
	if c.PerRegularizer() {
		r.Regularizer = regularizer
	}
	if r.Witness != nil && (c.Space == inRegime || c.Space == arguments) {
		r.Witness.Command = command(c, r.Witness.Case)
	}
}

func command(c *Claim, w Case) string {
	words := []string{"forgetful verify --claim", c.Name}
	flags := []parameter{{"--lipschitz", &w.L}, {"--delta", &w.Delta}, {"--eta", &w.Eta}}
	switch {
	case present(w.C2):
		words, flags = []string{"forgetful constants"}, []parameter{flags[0], {"--c2", &w.C2}, {"--c3", &w.C3}, {"--delta-max", &w.DeltaMax}}
	case present(w.E):
		return ""
	}
	words = append(words, "--reg", Quote(w.Subject.String()))
	for _, flag := range flags {
		if present(*flag.value) {
			words = append(words, flag.name, flag.value.String())
		}
	}
	return strings.Join(words, " ")
}
