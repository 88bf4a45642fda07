package leap

import (
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// opening takes the first rounds in fractions or at high precision. Ties and near ties are real there: on A_δ, with the
// Euclidean regularizer and η = ½, x⁴ = ¾ − 0.44δ.
type opening struct {
	*model
	length int
	f      [2]theory.Response[interval.Real]
	states []exactState // before each round so far
}

type exactState struct{ sum, last [2]interval.Real }

func newOpening(m *model, length int) *opening {
	var first exactState
	for i := range m.precise {
		p := &m.precise[i]
		first.sum[i], first.last[i] = p.start, p.zero
	}
	return &opening{model: m, length: length, states: []exactState{first}}
}

// before returns the state before round t.
func (o *opening) before(t int) *exactState {
	for len(o.states) < t {
		now := &o.states[len(o.states)-1]
		var next exactState
		for i := range o.precise {
			p, opponent := &o.precise[i], &o.precise[1-i]
			if o.f[1-i] == nil {
				o.f[1-i] = theory.Bind(opponent.rule.Regularizer, opponent.start)
			}
			reply := o.f[1-i](o.exactArgument(now, 1-i))
			next.last[i] = reply.X.Mul(p.start.FromRat(reduced(opponent.gives[0]))).Add(reply.Z.Mul(p.start.FromRat(reduced(opponent.gives[1]))))
			kept := now.sum[i]
			if p.rule.Discount != nil {
				kept = kept.Mul(kept.FromRat(p.rule.Discount))
			}
			next.sum[i] = p.forget(kept.Add(next.last[i]))
		}
		o.states = append(o.states, next)
	}
	return &o.states[t-1]
}

func (o *opening) exactArgument(s *exactState, i int) interval.Real {
	if o.players[i].optimistic {
		return s.sum[i].Add(s.last[i])
	}
	return s.sum[i]
}

// cell rounds the state before round t outward.
func (o *opening) cell(t int) (c cell) {
	s := o.before(t)
	for i := range c.sum {
		p := &o.precise[i]
		sum := p.in(s.sum[i])
		if t == 1 && p.rule.First != nil { // a start at the balance stays exactly there
			sum = p.place(p.rule.First[0])
		}
		c.frame[i] = o.players[i].frameFor(sum[fromZero].Center())
		c.sum[i], c.last[i] = constant(sum[c.frame[i]]), constant(s.last[i].Float())
	}
	return c
}

// meets answers whether round t meets the gate's condition.
func (o *opening) meets(t int, g Gate) interval.Truth {
	p := &o.precise[g.Player]
	atLeast := o.exactArgument(o.before(t), g.Player).LessEq(p.argument(g.Level))
	if t == 1 && p.rule.First != nil {
		atLeast = interval.Certainly(p.rule.First[0].Cmp(g.Level) >= 0)
	}
	if g.Below {
		return atLeast.Not()
	}
	return atLeast
}
