package proofs

import (
	"context"
	"errors"

	"example.com/forgetful/interval"
)

// maxShrinks limits the cases that shrinking one witness may check.
const maxShrinks = 200

// shrink simplifies a refuted case, one parameter at a time. What it returns is still refuted, still inside the
// space, and still has the pinned values.
func shrink(ctx context.Context, claim *Claim, pins Case, o outcome) (outcome, error) {
	candidates := o.neighbours()
	for tried := 0; len(candidates) > 0 && tried < maxShrinks && ctx.Err() == nil; tried++ {
		in := claim.space.instance(Source{ctx: ctx, pins: pins, given: candidates[0], inside: true})
		next, err := await(ctx, func() (outcome, error) { return in.check(claim) })
		candidates = candidates[1:]
		switch {
		case ctx.Err() != nil: // the witness stays as short as it has become
		case errors.As(err, new(refusal)): // the change took another parameter out of its range
		case err != nil:
			return outcome{}, err
		case next.state == failed && next.simplerThan(o):
			o, candidates = next, next.neighbours()
		}
	}
	return o, nil
}

// neighbours lists the cases that differ in one parameter, and are no longer to write.
func (o outcome) neighbours() []Case {
	var cases []Case
	for _, v := range o.variables {
		for _, value := range v.simpler() {
			if c := o.on.with(Case{v.name: value}); c.length() <= o.on.length() && c.validate() == nil {
				cases = append(cases, c)
			}
		}
	}
	return cases
}

// simplerThan prefers shorter numbers, and then an earlier round.
func (o outcome) simplerThan(other outcome) bool {
	if o.on.length() != other.on.length() {
		return o.on.length() < other.on.length()
	}
	return o.broken().round.Less(other.broken().round) == interval.Yes
}

// length counts the characters of the numbers. A shorter name makes a case no simpler.
func (c Case) length() (n int) {
	for name, value := range c {
		if _, isText := value.(Text); !isText && c.has(name) {
			n += len(value.String())
		}
	}
	return n
}
