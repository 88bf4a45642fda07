package proofs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/forgetful/assumptions"
	"example.com/forgetful/theory"
)

// Request says what to check. Each field that is set applies to every claim that has such a parameter, and is an
// error if none has.
type Request struct {
	Claims []*Claim
	// Subjects defaults to the four built-in regularizers.
	Subjects []*Subject
	// Delta and Eta pin δ and η, in place of the values that would be listed or drawn.
	Delta, Eta Number
	// L replaces the least Lipschitz constant. C2, C3 and DeltaMax together replace the derived constants.
	L, C2, C3, DeltaMax Number
}

// Constants is those that the request gives, for [Subject.Assumptions].
func (r Request) Constants() assumptions.Constants {
	return assumptions.Constants{L: r.L.Rat, C2: r.C2.Rat, C3: r.C3.Rat, DeltaMax: r.DeltaMax.Rat}
}

// pins is the numbers that are set.
func (r Request) pins() Case {
	pins := Case{keyDelta: r.Delta, keyEta: r.Eta, keyL: r.L, keyC2: r.C2, keyC3: r.C3, keyDeltaMax: r.DeltaMax}
	maps.DeleteFunc(pins, func(_ string, v Value) bool { return isAbsent(v) })
	return pins
}

func (r Request) validate() error {
	if len(r.Claims) == 0 {
		return errors.New("a request needs claims; package catalogue lists the project's own")
	}
	for _, claim := range r.Claims {
		if err := claim.validate(); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(r.Subjects, func(s *Subject) bool { return s == nil || s.Regularizer == nil }) {
		return errors.New("a subject needs a regularizer")
	}
	if len(r.Subjects) > 0 && !slices.ContainsFunc(r.Claims, (*Claim).PerRegularizer) {
		return errors.New("a regularizer is given, but each of these claims names its own")
	}
	if err := theory.DeltaRange.Check(r.Delta.Rat); r.Delta.Present() && err != nil {
		return err
	}
	if err := theory.EtaRange.Check(r.Eta.Rat); r.Eta.Present() && err != nil {
		return err
	}
	return r.pins().validate()
}

// refuseUnused draws cases to see that some claim asks for each number that the request pins.
func (r Request) refuseUnused(ctx context.Context, groups []*group) error {
	unused := r.pins()
	for _, g := range groups {
		if len(unused) == 0 {
			break
		}
		if g.space == nil || g.random {
			continue
		}
		b, err := g.draw(ctx, verifySeed, 0, g.subject).build(0)
		if err != nil {
			return err
		}
		if b.unmet != nil { // nothing will be claimed for this case, and the space may have asked for the rest
			return nil
		}
		maps.DeleteFunc(unused, func(name string, _ Value) bool { return b.source.drawn.has(name) })
	}
	if len(unused) > 0 {
		return fmt.Errorf("%s is given, but is not a parameter of any of these claims", symbol(unused.names()[0]))
	}
	return nil
}
