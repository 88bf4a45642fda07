package proofs

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/forgetful/theory"
)

// Request says what to verify.
type Request struct {
	// Claims defaults to the whole catalogue or, if Subjects is given, to [Theorem].
	Claims []*Claim
	// Subjects defaults to the four built-in regularizers.
	Subjects []*Subject
	// Delta and Eta each replace a fixed spread of values in regime.
	Delta, Eta Number
	// L replaces the least Lipschitz constant. C2, C3 and DeltaMax together replace the derived constants in the
	// assumptions.
	L, C2, C3, DeltaMax Number
}

// WithDefaults fills in the claims and subjects.
func (r Request) WithDefaults() Request {
	switch {
	case r.Claims == nil && r.Subjects == nil:
		r.Claims = Catalogue()
	case r.Claims == nil:
		r.Claims = Theorem()
	}
	if r.Subjects == nil {
		r.Subjects = builtins()
	}
	return r
}

func (r Request) constants(s *Subject) Case {
	return Case{Subject: s, L: r.L, C2: r.C2, C3: r.C3, DeltaMax: r.DeltaMax}
}

func (r Request) validate() error {
	if err := theory.DeltaRange.Check(r.Delta.Rat); present(r.Delta) && err != nil {
		return err
	}
	if err := theory.EtaRange.Check(r.Eta.Rat); present(r.Eta) && err != nil {
		return err
	}
	c := r.constants(nil)
	return c.validate()
}

// Verify settles the claims on all cores: by proof, on listed instances, or on seeded random cases.
func Verify(ctx context.Context, request Request) ([]Result, error) {
	if err := request.validate(); err != nil {
		return nil, err
	}
	request = request.WithDefaults()
	groups := Groups(request.Claims, request.Subjects, func(c *Claim) bool { return c.prove == nil })
	byGroup := make([][]Result, len(groups))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, g := range slices.Backward(groups) { // the long measurements come last in the catalogue
		workers.Go(func() error {
			if ctx.Err() == nil {
				byGroup[i] = g.verify(ctx, request)
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return InOrder(slices.Concat(byGroup...), request.Claims), nil
}

// InOrder sorts results by the order of their claims, and keeps the order of regularizers.
func InOrder(results []Result, claims []*Claim) []Result {
	place := func(r Result) int { return slices.IndexFunc(claims, func(c *Claim) bool { return c.Name == r.Claim }) }
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Compare(place(a), place(b)) })
	return results
}
