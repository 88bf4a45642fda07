package prover

import (
	"context"
	"fmt"
	"slices"

	"example.com/forgetful/prover/internal/script"
	"example.com/forgetful/prover/internal/search"
	"example.com/forgetful/prover/kernel"
)

// Checked is a proof that the kernel has seen. It is safe for concurrent use.
type Checked struct {
	script *script.Script
	found  certificates
	// For each fact, what the kernel made of it, or why it made nothing.
	theorems []kernel.Theorem
	failures []error
	// premises is empty between uses. A new one for each argument would be most of the work on a long proof.
	premises []kernel.Theorem
}

// Check proves what it can. A step that fails is no error: see [Checked.Theorems].
func (p *Proof) Check(ctx context.Context) (*Checked, error) {
	if p.script == nil {
		return nil, errNotRead
	}
	found, err := certify(ctx, p.script)
	if err != nil {
		return nil, err
	}
	count := len(p.script.Facts)
	c := &Checked{p.script, found, make([]kernel.Theorem, count), make([]error, count), make([]kernel.Theorem, count)}
	for i, f := range p.script.Facts {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch f.Kind {
		case script.Hypothesis:
			c.theorems[i], c.failures[i] = kernel.Assume(f.Statement), c.exemplify(f)
		case script.Recursion:
			c.theorems[i] = kernel.Assume(f.Statement)
		case script.Lemma, script.Theorem:
			c.theorems[i], c.failures[i] = c.prove(f.Argument)
		case script.During:
			c.provePhase(f.Phase)
		case script.Ended: // it was proved with the phase
		}
	}
	return c, nil
}

// prove gives the kernel just the premises that are used, so that the theorem has no needless hypothesis.
func (c *Checked) prove(a *script.Argument) (_ kernel.Theorem, err error) {
	found := c.found[a]
	if found.err != nil {
		return kernel.Theorem{}, found.err
	}
	defer clear(c.premises)
	for _, i := range premisesOf(found.steps) {
		if c.failures[i] != nil {
			return kernel.Theorem{}, c.failures[i]
		}
		c.premises[i] = c.theorems[i]
	}
	defer search.Recover(&err)
	return kernel.Prove(a.Goal, c.premises, found.steps)
}

func (c *Checked) provePhase(p *script.Phase) {
	var during, ended kernel.Theorem
	entry, err := c.prove(p.Entry)
	if err == nil {
		var step kernel.Theorem
		if step, err = c.prove(p.Step); err == nil {
			during, ended, err = p.Prove(entry, step)
		}
	}
	c.theorems[p.During.Index], c.failures[p.During.Index] = during, err
	if p.Ended != nil {
		c.theorems[p.Ended.Index], c.failures[p.Ended.Index] = ended, err
	}
}

// exemplify proves a hypothesis at the values of the example, from no hypothesis at all.
func (c *Checked) exemplify(hypothesis *script.Fact) error {
	theorem, err := c.prove(hypothesis.Argument)
	if err == nil && len(theorem.Hypotheses()) > 0 {
		err = fmt.Errorf("%s: the example for %s rests on a hypothesis", hypothesis.Place, hypothesis.Name)
	}
	return err
}

// Theorem is a statement in a file, with what became of it.
type Theorem struct {
	Statement
	checked *Checked
}

// Theorem finds a theorem or a lemma by name. If there is none, its [Theorem.Err] says so.
func (c *Checked) Theorem(name string) Theorem {
	if c.script != nil {
		for _, f := range c.script.Facts {
			if f.Name == name && (f.Kind == script.Theorem || f.Kind == script.Lemma) {
				return Theorem{Statement{c.script, f}, c}
			}
		}
	}
	return Theorem{Statement: Statement{fact: &script.Fact{Name: name}}}
}

// Theorems lists the theorems of the file itself or, if it has none, its lemmas and phases. With them comes anything
// else that fails for a reason of its own.
func (c *Checked) Theorems() (all []Theorem) {
	if c.script == nil {
		return nil
	}
	results := c.script.Results()
	for i, f := range c.script.Facts {
		if slices.Contains(results, f) || c.failures[i] != nil && !slices.Contains(c.failures[:i], c.failures[i]) {
			all = append(all, Theorem{Statement{c.script, f}, c})
		}
	}
	return all
}

// Statements lists what the file assumes and what it claims, its recursion and its invariants included.
func (c *Checked) Statements() (all []Statement) {
	if c.script == nil {
		return nil
	}
	for _, f := range c.script.Facts {
		all = append(all, Statement{c.script, f})
	}
	return all
}

// Err is nil if the kernel accepted the theorem, and its hypotheses were shown not to contradict each other.
// Otherwise it names the line, the phase or lemma, and the inequality at which the proof fails.
func (t Theorem) Err() error {
	if t.checked == nil {
		return fmt.Errorf("the proof has no theorem named %q", t.Name())
	}
	_, err := t.hypotheses()
	return err
}

// Hypotheses lists all that the kernel says the theorem rests on, apart from the recursion. That a constant n was
// declared an integer is one of them, and says floor(n) = n.
func (t Theorem) Hypotheses() []Statement {
	if t.checked == nil {
		return nil
	}
	list, _ := t.hypotheses() // Err reports the failure
	return list
}

func (t Theorem) hypotheses() (list []Statement, _ error) {
	if err := t.checked.failures[t.fact.Index]; err != nil {
		return nil, err
	}
	theorem := t.checked.theorems[t.fact.Index]
	if !theorem.Statement().Same(t.fact.Statement) {
		return nil, fmt.Errorf("%s: the kernel proved something other than %s", t.fact.Place, t.Name())
	}
	assumed := t.checked.assumed(t.fact)
	for _, hypothesis := range theorem.Hypotheses() {
		if !slices.ContainsFunc(assumed, func(f *script.Fact) bool { return f.Statement.Same(hypothesis) }) {
			return nil, fmt.Errorf("%s: %s rests on something that the file does not assume", t.fact.Place, t.Name())
		}
	}
	for _, s := range t.checked.script.Mentioned(append(theorem.Hypotheses(), t.fact.Statement)...) {
		if s.Whole != nil {
			list = append(list, Statement{t.script, s.Whole})
		}
	}
	for _, f := range assumed {
		if f.Kind == script.Hypothesis {
			list = append(list, Statement{t.script, f})
		}
	}
	return list, nil
}

// assumed lists the hypotheses of the file, and the parts of its recursion, that the kernel's theorem rests on.
func (c *Checked) assumed(proved *script.Fact) []*script.Fact {
	hypotheses := c.theorems[proved.Index].Hypotheses()
	return slices.DeleteFunc(slices.Clone(c.script.Facts), func(f *script.Fact) bool {
		return f.Kind != script.Hypothesis && f.Kind != script.Recursion || !slices.ContainsFunc(hypotheses, f.Statement.Same)
	})
}
