package proofs

import (
	"strconv"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
)

// Inequality is one inequality of a comparison, in decimals.
type Inequality struct {
	Quantity string             `json:"quantity"`
	Observed interval.Enclosure `json:"observed"`
	Relation Relation           `json:"relation"`
	Claimed  interval.Enclosure `json:"claimed"`
	// Margin is the room in the inequality, relative to its larger side, to three digits.
	Margin float64 `json:"margin"`
}

// A result keeps resultDigits of an enclosure. A narrow failure gets the digits that show it, up to about mostDigits.
const (
	resultDigits = 12
	mostDigits   = 200
)

// inequality is nil if a side is undefined.
func (p part) inequality() *Inequality {
	observed, claimed := p.observed.big(), p.claimed.big()
	if p.relation == "" || !observed.Defined() || !claimed.Defined() {
		return nil
	}
	digits := resultDigits
	if apart := observed.Sub(claimed).Abs().Float().Lo > 0; apart && p.state == failed {
		for digits < mostDigits && observed.Enclosure(digits).Hi == claimed.Enclosure(digits).Hi {
			digits *= 2
		}
	}
	margin, _ := strconv.ParseFloat(strconv.FormatFloat(p.margin, 'g', 3, 64), 64) // it reads what it wrote
	return &Inequality{p.quantity, observed.Enclosure(digits), p.relation, claimed.Enclosure(digits), margin}
}

// Brief is "observed ≤ claimed", or "observed not ≤ claimed". If it holds, the observed value is shown by the end of
// its enclosure that is nearer to the bound.
func (q Inequality) Brief(holds bool) string {
	switch {
	case !holds:
		return q.briefFailure()
	case q.Relation == atMost || q.Relation == below:
		q.Observed.Lo = q.Observed.Hi
	case q.Relation == atLeast || q.Relation == above:
		q.Observed.Hi = q.Observed.Lo
	}
	return decimal.Brief(q.Observed) + " " + string(q.Relation) + " " + decimal.Brief(q.Claimed)
}

// briefFailure uses as many digits as it takes for the two sides to differ.
func (q Inequality) briefFailure() string {
	for digits := decimal.BriefDigits; ; digits++ {
		observed, claimed := decimal.Nearest(q.Observed, digits), decimal.Nearest(q.Claimed, digits)
		if observed != claimed || q.Observed == q.Claimed || digits >= len(q.Observed.Lo) {
			return observed + " not " + string(q.Relation) + " " + claimed
		}
	}
}
