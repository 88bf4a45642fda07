package proofs

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
)

// outcome is a comparison, with the case that it was made on.
type outcome struct {
	Comparison
	on        Case
	variables []variable // of the case, for the shrinker
}

// instance is one case, built at each precision that its claims have needed. It is not safe for concurrent use.
type instance struct {
	space  *space
	start  Source
	builds []build
}

type build struct {
	source     *Source
	parameters any
	unmet      *Comparison // if a hypothesis of the space is not established
}

func (sp *space) instance(start Source) *instance { return &instance{space: sp, start: start} }

// build draws the case at the first level, and reads the same case back at each later one.
func (in *instance) build(level int) (build, error) {
	if level < len(in.builds) {
		return in.builds[level], nil
	}
	source := in.start
	source.level, source.drawn = level, Case{}
	if level > 0 {
		previous := in.builds[level-1]
		source.given = source.given.with(previous.source.drawn)
		if previous.unmet == nil { // the case is whole, so a parameter that it lacks is absent
			source.random = nil
		}
	}
	if err := source.given.validate(); err != nil {
		return build{}, err
	}
	b := build{source: &source}
	var err error
	if b.unmet, err = guard("the space "+in.space.name, func() { b.parameters = in.space.draw(&source) }); err != nil {
		return build{}, err
	}
	for name := range source.given {
		if b.unmet == nil && source.given.has(name) && !source.drawn.has(name) {
			return build{}, fmt.Errorf("the space %s has no parameter %.40q", in.space.name, name)
		}
	}
	in.builds = append(in.builds, b)
	return b, nil
}

// retries is how many times the precision may be raised.
const retries = 3

// check decides a claim on the case, and raises the precision for as long as that may help.
func (in *instance) check(claim *Claim) (outcome, error) {
	for level := 0; ; level++ {
		b, err := in.build(level)
		if err != nil {
			return outcome{}, err
		}
		o := outcome{on: b.source.drawn, variables: b.source.variables}
		stopped := b.unmet
		if stopped == nil {
			if stopped, err = guard(claim.Name, func() { o.Comparison = claim.check(b.parameters) }); err != nil {
				return outcome{}, o.on.blame(err)
			}
		}
		if stopped != nil {
			o.Comparison = *stopped
		}
		mayHelp := o.imprecise && b.source.computed && in.start.ctx.Err() == nil
		if !mayHelp || level == retries {
			return o, nil
		}
	}
}

// pursue is check, except that it moves on to a case that the check suspects, if the claim does fail there.
func (in *instance) pursue(claim *Claim) (outcome, error) {
	o, err := in.check(claim)
	if err != nil {
		return outcome{}, err
	}
	witness, err := claim.firstFailure(in.start.ctx, o.suspects)
	if witness == nil {
		return o, err
	}
	if o.state == failed {
		witness.reason = cmp.Or(o.reason, witness.reason)
	}
	return *witness, nil
}

// firstFailure is the first of the cases that refutes the claim, or nil. It was chosen on purpose, so it will not shrink.
func (c *Claim) firstFailure(ctx context.Context, cases []Case) (*outcome, error) {
	for _, suspect := range cases {
		o, err := c.checkGiven(Source{ctx: ctx, given: suspect})
		if err != nil {
			return nil, err
		}
		if o.state == failed {
			o.variables = nil
			return &o, nil
		}
	}
	return nil, nil
}

// A user's function cannot return an error, so that it reads as its inequality. What it calls leaves it early by
// a panic with one of these two types, which guard recovers.
type (
	answer  struct{ Comparison }
	refusal struct{ error }
)

// stop ends the user's function, with this as its answer.
func stop(c Comparison) { panic(answer{c}) }

// refuse ends the user's function, with an error for the caller.
func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// guard runs a user's function, often on a worker where the caller could not recover. It returns the answer of stop,
// and makes an error of any other panic.
func guard(who string, f func()) (stopped *Comparison, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case answer:
			stopped = &cause.Comparison
		case refusal:
			err = fmt.Errorf("%s: %w", who, cause)
		default:
			err = fmt.Errorf("%s panicked: %v\n%s", who, cause, debug.Stack())
		}
	}()
	f()
	return nil, nil
}
