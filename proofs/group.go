package proofs

import (
	"cmp"
	"context"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/forgetful/dynamics/lap"
	"example.com/forgetful/theory"
)

// Group is claims that share a space and a subject, and so the work on each case.
type Group struct {
	Claims  []*Claim
	Subject *Subject // nil unless the claims are per regularizer
}

// Groups sorts the claims for which shared is true by space and subject. Each other claim stands alone.
func Groups(claims []*Claim, subjects []*Subject, shared func(*Claim) bool) (groups []Group) {
	for _, c := range claims {
		about := []*Subject{nil}
		if c.PerRegularizer() {
			about = subjects
		}
		for _, s := range about {
			i := slices.IndexFunc(groups, func(g Group) bool {
				return shared(c) && shared(g.Claims[0]) && g.Claims[0].Space == c.Space && g.Subject == s
			})
			if i < 0 {
				i, groups = len(groups), append(groups, Group{Subject: s})
			}
			groups[i].Claims = append(groups[i].Claims, c)
		}
	}
	return groups
}

// Tallies starts one for each claim.
func (g Group) Tallies() (tallies []*Tally) {
	for _, c := range g.Claims {
		tallies = append(tallies, &Tally{Claim: c, Regularizer: g.regularizer()})
	}
	return tallies
}

const randomRegularizer = "random"

// regularizer names the group's subject. An empty subject stands for a new random one in each case.
func (g Group) regularizer() string {
	switch {
	case g.Subject == nil:
		return ""
	case g.Subject.Regularizer == nil:
		return randomRegularizer
	}
	return g.Subject.String()
}

func (g Group) verify(ctx context.Context, request Request) []Result {
	switch c := g.Claims[0]; {
	case c.prove != nil:
		r := c.prove(ctx, g.Subject, request)
		r.label(c, g.regularizer())
		return []Result{r}
	case c.Space.listed != nil:
		return g.certify(ctx, c.Space.listed(g.Subject, request))
	}
	return g.sample(ctx)
}

// certify checks every listed case.
func (g Group) certify(ctx context.Context, cases []Case) (results []Result) {
	tallies := g.Tallies()
	var applicable []Case
	for i, c := range cases {
		in := NewInstance(ctx, c)
		in.sharp = true
		for _, t := range tallies {
			if t.counts[theory.Undecided] == 0 { // an undecided case has used up the whole budget, and so would the next
				t.Add(i, t.Claim.Check(in))
			}
		}
		if in.lap != nil {
			applicable = append(applicable, c)
		}
	}
	for _, t := range tallies {
		r := t.result(theory.Certified, func(o Outcome) Outcome { return o })
		r.Domain = cmp.Or(t.Claim.Space.domain, describe(applicable))
		if t.Claim == theoremMain && r.Verdict.Holds() {
			r.Figures = peakGap(ctx, applicable[0])
		}
		results = append(results, r)
	}
	return results
}

// describe lists a grid of δ and η.
func describe(cases []Case) string {
	if len(cases) == 0 {
		return ""
	}
	var deltas, etas []string
	for _, c := range cases {
		if !slices.Contains(deltas, c.Delta.String()) {
			deltas = append(deltas, c.Delta.String())
		}
		if !slices.Contains(etas, c.Eta.String()) {
			etas = append(etas, c.Eta.String())
		}
	}
	return "δ ∈ {" + strings.Join(deltas, ", ") + "}, η ∈ {" + strings.Join(etas, ", ") + "}"
}

// peakGap shows how far the real rebound is above c₂. It is left out where the case is beyond the limits on δ or η.
func peakGap(ctx context.Context, c Case) []Figure {
	stages, err := lap.First(ctx, lap.OFTRL(c.Subject.Regularizer, c.Delta.Rat, c.Eta.Rat))
	if err != nil {
		return nil
	}
	return []Figure{{"peak gap", stages.PeakGap.Enclosure(6), Higher}}
}

// sample checks seeded random cases. A claim drops out at its first counterexample.
func (g Group) sample(ctx context.Context) (results []Result) {
	space, tallies := g.Claims[0].Space, g.Tallies()
	name := fnv.New64a()
	_, _ = name.Write([]byte(space.Name)) // a hash never fails
	source := seededSource{rand.New(rand.NewPCG(1, name.Sum64()))}
	for _, t := range tallies {
		if t.Claim.hint != nil {
			t.Add(-1, t.Claim.Check(NewInstance(ctx, t.Claim.hint())))
		}
	}
	for i := 0; i < space.samples && ctx.Err() == nil; i++ {
		in := NewInstance(ctx, space.Draw(source, g.Subject))
		for _, t := range tallies {
			if !t.Refuted() {
				t.Add(i, t.Claim.Check(in))
			}
		}
	}
	for _, t := range tallies {
		results = append(results, t.Result(ctx))
	}
	return results
}
