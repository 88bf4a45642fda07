package theorem

import (
	"context"
	"errors"

	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// Constants is the verdict on the assumptions, with the constants behind it.
type Constants struct {
	Verdict  theory.Verdict      `json:"verdict"`
	L        proofs.Number       `json:"L,omitzero"`
	C1       *interval.Enclosure `json:"c1,omitempty"`
	C2       proofs.Number       `json:"c2,omitzero"`
	C3       proofs.Number       `json:"c3,omitzero"`
	DeltaMax proofs.Number       `json:"delta_max,omitzero"`
	Results  []proofs.Result     `json:"results"`
	// Bound is what the sharper theorem gives at its default corner, and what really happens there.
	Bound Bound `json:"bound"`
}

// ProveConstants derives the constants for a regularizer, or checks those in the request, which must name no claims or
// subjects of its own.
func ProveConstants(ctx context.Context, subject *proofs.Subject, request proofs.Request) (Constants, error) {
	if request.Claims != nil || request.Subjects != nil {
		return Constants{}, errors.New("the constants are proved for one subject, by the claims of the assumptions")
	}
	request.Subjects, request.Claims = []*proofs.Subject{subject}, hypotheses()
	results, err := proofs.Verify(ctx, request)
	if err != nil {
		return Constants{}, err
	}
	r := subject.Assumptions(request.Constants()).Report()
	c := Constants{Verdict: r.Verdict(), L: exact(r.L), Results: results}
	for _, result := range results {
		if result.Verdict == theory.Refuted { // a point that fails beats the proof
			c.Verdict = theory.Refuted
		}
	}
	if r.TrueC1.Defined() {
		c1 := r.TrueC1.Enclosure(20)
		c.C1 = &c1
	}
	if request.C2.Present() || c.Verdict == theory.Proved { // otherwise they were chosen only to give a witness
		c.C2, c.C3, c.DeltaMax = exact(r.C2), exact(r.C3), exact(r.DeltaMax)
	}
	c.Bound, err = ProveBound(ctx, subject, proofs.Request{L: request.L})
	return c, err
}
