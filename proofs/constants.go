package proofs

import (
	"context"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// Constants is the verdict on the assumptions, with the constants behind it.
type Constants struct {
	Verdict  theory.Verdict      `json:"verdict"`
	L        Number              `json:"L,omitzero"`
	C1       *interval.Enclosure `json:"c1,omitempty"`
	C2       Number              `json:"c2,omitzero"`
	C3       Number              `json:"c3,omitzero"`
	DeltaMax Number              `json:"delta_max,omitzero"`
	Results  []Result            `json:"results"`
}

// ProveConstants derives the constants for a regularizer, or checks those in the request.
func ProveConstants(ctx context.Context, s *Subject, request Request) (Constants, error) {
	request.Subjects = []*Subject{s}
	request.Claims = []*Claim{assumptionUnbiased, assumptionRational, assumptionLipschitz, assumptionItem1, assumptionItem2}
	results, err := Verify(ctx, request)
	if err != nil {
		return Constants{}, err
	}
	r := NewInstance(ctx, request.constants(s)).report()
	c := Constants{Verdict: r.Verdict(), L: Number{r.L}, Results: results}
	if r.TrueC1.Defined() {
		c1 := r.TrueC1.Enclosure(20)
		c.C1 = &c1
	}
	if present(request.C2) || c.Verdict == theory.Proved { // otherwise they were chosen only to give a witness
		c.C2, c.C3, c.DeltaMax = Number{r.C2}, Number{r.C3}, Number{r.DeltaMax}
	}
	return c, nil
}
