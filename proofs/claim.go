package proofs

import (
	"context"
	"errors"
	"fmt"

	"example.com/forgetful/theory"
)

// Claim is one checkable statement. Make it with the constructor for its kind.
type Claim struct {
	Name      string
	Statement string
	// Expected is the verdict that Verify should reach, and has no bearing on the one that it does. Set it to
	// Refuted for a statement known to be false.
	Expected theory.Verdict

	space    *space
	check    func(parameters any) Comparison
	onListed theory.Verdict // the verdict if the check holds on every listed case
	argument Argument
	hints    []Case
}

// Property is the claim that the check holds on every case of the space. It is certified if the space lists its
// cases, and otherwise tested on random ones. Claims on the same space share the work on each case.
func Property[P any](name, statement string, over *Space[P], check func(P) Comparison) *Claim {
	claim := &Claim{Name: name, Statement: statement, Expected: theory.Tested, onListed: theory.Certified}
	if over == nil || over.Draw == nil || check == nil {
		return claim // which validate refuses
	}
	claim.space = over.erased()
	claim.check = func(parameters any) Comparison { return check(parameters.(P)) }
	if over.Listed != nil {
		claim.Expected = theory.Certified
	}
	return claim
}

// Fact is a claim with no parameters, which one computation certifies. The domain says what was computed.
func Fact(name, statement, domain string, check func(context.Context) Comparison) *Claim {
	return single(theory.Certified, name, statement, domain, check)
}

// Vacuity is a claim that says nothing within reach, as the check shows.
func Vacuity(name, statement, domain string, check func(context.Context) Comparison) *Claim {
	return single(theory.Vacuous, name, statement, domain, check)
}

// Measurement is a statement that names no constant. Its figures are the constants that were observed.
func Measurement(name, statement, domain string, measure func(context.Context) ([]Figure, error)) *Claim {
	return single(theory.Measured, name, statement, domain, func(ctx context.Context) Comparison {
		figures, err := measure(ctx)
		if err == nil && len(figures) == 0 {
			err = errors.New("nothing was measured")
		}
		if err != nil {
			return Undecided(err)
		}
		return Comparison{state: held, figures: figures}
	})
}

// single makes a claim on a space of one case.
func single(verdict theory.Verdict, name, statement, domain string, check func(context.Context) Comparison) *Claim {
	claim := Property(name, statement, &Space[context.Context]{
		Name:   name,
		Draw:   (*Source).Context,
		Listed: func(*Subject, Request) []Case { return []Case{{}} },
		Domain: func([]Case) string { return domain },
	}, check)
	claim.Expected, claim.onListed = verdict, verdict
	return claim
}

// Trying returns a copy of the claim for which Verify checks these cases first. It is for a rare counterexample.
func (c *Claim) Trying(cases ...Case) *Claim {
	hinted := *c
	hinted.hints = cases
	return &hinted
}

// PerRegularizer reports whether the claim is about whichever regularizer is asked for.
func (c *Claim) PerRegularizer() bool { return c.space != nil && c.space.perRegularizer }

// Searchable reports whether the claim has random cases.
func (c *Claim) Searchable() bool { return c.space != nil && c.space.samples > 0 }

// Check decides the claim on one case of its space. It is an error if the case is not in the space.
func (c *Claim) Check(ctx context.Context, on Case) (Comparison, error) {
	o, err := c.checkGiven(Source{ctx: ctx, given: on})
	return o.Comparison, err
}

func (c *Claim) checkGiven(given Source) (outcome, error) {
	if err := c.validate(); err != nil {
		return outcome{}, err
	}
	if c.space == nil {
		return outcome{}, fmt.Errorf("%s has no cases", c.Name)
	}
	return c.space.instance(given).check(c)
}

func (c *Claim) validate() error {
	switch {
	case c == nil:
		return errors.New("a claim is nil")
	case c.check == nil && c.argument == nil:
		return fmt.Errorf("the claim %q checks nothing: make it with a constructor such as Conjecture, from a space and a check that are not nil", c.Name)
	case c.Name == "":
		return errors.New("a claim needs a name")
	case c.space != nil && c.space.samples <= 0 && c.space.listed == nil:
		return fmt.Errorf("%s: its space needs Samples or Listed", c.Name)
	}
	return nil
}
