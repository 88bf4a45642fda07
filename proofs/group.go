package proofs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"example.com/forgetful/theory"
)

// group is claims that share a space and a subject, and so the work on each case.
type group struct {
	space   *space   // nil for a claim that has only an argument
	subject *Subject // nil unless the space is per regularizer
	random  bool     // each case has a new regularizer
	pins    Case
	tallies []*tally
}

// groups sorts the claims by space and subject. A nil subject stands for random regularizers.
func (r Request) groups(subjects []*Subject) []*group {
	var groups []*group
	for _, claim := range r.Claims {
		about := []*Subject{nil}
		if claim.PerRegularizer() {
			about = subjects
		}
		for _, subject := range about {
			i := slices.IndexFunc(groups, func(g *group) bool {
				return g.space != nil && claim.space != nil && g.space.identity == claim.space.identity && g.subject == subject
			})
			if i < 0 {
				i = len(groups)
				groups = append(groups, &group{space: claim.space, subject: subject, random: claim.PerRegularizer() && subject == nil, pins: r.pins()})
			}
			groups[i].tallies = append(groups[i].tallies, &tally{claim: claim})
		}
	}
	return groups
}

// pinsFor adds the subject, if there is one, to the request's numbers.
func (g *group) pinsFor(subject Value) Case {
	if g.space.perRegularizer {
		return g.pins.with(Case{keyRegularizer: subject})
	}
	return g.pins
}

// stream is the choices behind one case. They depend on nothing but these three.
func stream(seed uint64, purpose string, index int) *rand.Rand {
	return rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed, " ", index, " ", purpose))))
}

// draw is the one sampler: Verify, Search and go test all get their cases here.
func (g *group) draw(ctx context.Context, seed uint64, index int, subject *Subject) *instance {
	return g.space.instance(Source{ctx: ctx, pins: g.pinsFor(subject), random: stream(seed, g.space.name, index)})
}

// shrinkWitness shrinks the first counterexample, if there is one.
func (g *group) shrinkWitness(ctx context.Context, t *tally) (err error) {
	if t.refuted() {
		first := &t.first[failed]
		first.outcome, err = shrink(ctx, t.claim, g.pinsFor(first.on[keyRegularizer]), first.outcome)
	}
	return err
}

// sampled is the result on random cases.
func (g *group) sampled(t *tally) Result {
	r := t.result(theory.Tested)
	r.Domain = fmt.Sprintf("random cases (%d): %s", r.Cases, g.space.description)
	pinned := maps.Clone(g.pins)
	maps.DeleteFunc(pinned, func(name string, _ Value) bool {
		return !slices.ContainsFunc(t.first[:], func(o indexed) bool { return o.on.has(name) })
	})
	if len(pinned) > 0 {
		r.Domain += fmt.Sprintf(", but with %v as asked", pinned)
	}
	return r
}

// label names a result after its claim and regularizer.
func (g *group) label(r Result, claim *Claim) Result {
	r.Claim, r.Statement, r.Expected = claim.Name, claim.Statement, claim.Expected
	switch {
	case g.random:
		r.Regularizer = randomName
	case g.subject != nil:
		r.Regularizer = g.subject.String()
	case g.space != nil:
		r.Regularizer = g.space.regularizer
	}
	return r
}

// inOrder sorts results by the order of their claims, and keeps the order of regularizers.
func inOrder(results []Result, claims []*Claim) []Result {
	place := func(r Result) int { return slices.IndexFunc(claims, func(c *Claim) bool { return c.Name == r.Claim }) }
	slices.SortStableFunc(results, func(a, b Result) int { return cmp.Compare(place(a), place(b)) })
	return results
}
