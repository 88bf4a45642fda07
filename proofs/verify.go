package proofs

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// verifySeed makes Verify test the same cases in every run.
const verifySeed = 0

// Verify settles the claims on all cores: on listed or seeded random cases, and by their arguments. A panic in a
// claim or a space is returned as an error.
func Verify(ctx context.Context, request Request) ([]Result, error) {
	if err := request.validate(); err != nil {
		return nil, err
	}
	subjects := request.Subjects
	if len(subjects) == 0 {
		subjects = Builtins()
	}
	groups := request.groups(subjects)
	if err := request.refuseUnused(ctx, groups); err != nil {
		return nil, err
	}

	byGroup := make([][]Result, len(groups))
	workers, working := errgroup.WithContext(ctx)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, g := range slices.Backward(groups) { // long measurements tend to come last
		workers.Go(func() (err error) {
			if working.Err() == nil {
				byGroup[i], err = await(working, func() ([]Result, error) { return g.verify(working, request) })
			}
			return err
		})
	}
	err := workers.Wait()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, err
	}
	return inOrder(slices.Concat(byGroup...), request.Claims), nil
}

func (g *group) verify(ctx context.Context, request Request) (results []Result, err error) {
	switch {
	case g.space == nil:
		results = make([]Result, len(g.tallies))
	case g.space.listed != nil:
		results, err = g.certify(ctx, request)
	default:
		results, err = g.test(ctx)
	}
	if err != nil {
		return nil, err
	}
	for i, t := range g.tallies {
		if t.claim.argument != nil {
			if results[i], err = t.claim.argue(ctx, g.subject, request, results[i]); err != nil {
				return nil, err
			}
		}
		results[i] = g.label(results[i], t.claim)
	}
	return results, nil
}

// given is a listed or hinted case, in which the request's pins take precedence.
func (g *group) given(ctx context.Context, c Case, place int) *instance {
	return g.space.instance(Source{ctx: ctx, pins: g.pinsFor(g.subject), given: c, place: place})
}

// tryHints checks the cases that each claim is trying. Their indices come before all others.
func (g *group) tryHints(ctx context.Context) error {
	for _, t := range g.tallies {
		for i, hint := range t.claim.hints {
			o, err := g.given(ctx, hint, 0).pursue(t.claim)
			if err != nil {
				return err
			}
			t.add(i-len(t.claim.hints), o)
		}
	}
	return nil
}

// test checks seeded random cases. A claim drops out at its first counterexample.
func (g *group) test(ctx context.Context) ([]Result, error) {
	if err := g.tryHints(ctx); err != nil {
		return nil, err
	}
	for index := 0; index < g.space.samples && ctx.Err() == nil; index++ {
		in := g.draw(ctx, verifySeed, index, g.subject)
		for _, t := range g.tallies {
			if t.refuted() {
				continue
			}
			o, err := in.pursue(t.claim)
			if err != nil {
				return nil, err
			}
			t.add(index, o)
		}
		if len(in.builds) == 0 || !in.builds[0].source.chose { // every claim is refuted, or every case is this one
			break
		}
	}
	results := make([]Result, len(g.tallies))
	for i, t := range g.tallies {
		if err := g.shrinkWitness(ctx, t); err != nil {
			return nil, err
		}
		results[i] = g.sampled(t)
	}
	return results, nil
}

// certify checks every listed case.
func (g *group) certify(ctx context.Context, request Request) ([]Result, error) {
	var listed []Case
	if _, err := guard("the space "+g.space.name, func() { listed = g.space.listed(g.subject, request) }); err != nil {
		return nil, err
	}
	if err := g.tryHints(ctx); err != nil {
		return nil, err
	}
	seen := map[string]bool{} // pins can make two listed cases the same
	applied := make([][]Case, len(g.tallies))
	for index, c := range listed {
		text := c.with(g.pins).String()
		if seen[text] || ctx.Err() != nil {
			continue
		}
		seen[text] = true
		in := g.given(ctx, c, index+1)
		// An undecided case has used up the whole budget, and so would the next. Cases that only cross-check an
		// argument stop for all the claims that share them.
		exhausted := slices.ContainsFunc(g.tallies, func(t *tally) bool { return t.counts[unknown] > 0 })
		for i, t := range g.tallies {
			if t.counts[unknown] > 0 || exhausted && t.claim.argument != nil {
				t.add(index, outcome{})
				continue
			}
			o, err := in.pursue(t.claim)
			if err != nil {
				return nil, err
			}
			t.add(index, o)
			if b := in.builds[0]; b.unmet == nil && o.state != inapplicable {
				applied[i] = append(applied[i], b.source.drawn.stored())
			}
		}
	}
	results := make([]Result, len(g.tallies))
	for i, t := range g.tallies {
		results[i] = t.result(t.claim.onListed)
		if _, err := guard("the space "+g.space.name, func() { results[i].Domain = g.space.describe(applied[i]) }); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (sp *space) describe(cases []Case) string {
	if len(cases) > 0 && sp.domain != nil {
		return sp.domain(cases)
	}
	var texts []string
	for _, c := range cases {
		texts = append(texts, c.String())
	}
	return strings.Join(texts, "; ")
}
