package leap

import "example.com/forgetful/interval"

// ramp encloses a quantity over a block: in round k, counted from 0, it lies in first + k·rate, and in all.
type ramp struct{ first, rate, all interval.Float }

// flat is the ramp that knows only the range.
func flat(all interval.Float) ramp { return ramp{first: all, all: all} }

// at encloses the quantity in every round k of the interval.
func (r *ramp) at(k interval.Float) interval.Float {
	line := r.first
	if k != zero {
		line = line.Add(k.Mul(r.rate))
	}
	if line.Defined() {
		return line.Clamp(r.all)
	}
	return r.all
}

// greatest encloses the largest value in the first n ≥ 1 rounds.
func (r *ramp) greatest(n interval.Float) interval.Float {
	if n == one {
		return r.at(zero)
	}
	last := n.Sub(one)
	return interval.Float{Lo: max(r.at(zero).Lo, r.at(last).Lo), Hi: r.at(last.Hull(zero)).Hi}
}

// smallest is the same for the least value.
func (r *ramp) smallest(n interval.Float) interval.Float {
	negated := ramp{r.first.Neg(), r.rate.Neg(), r.all.Neg()}
	return negated.greatest(n).Neg()
}

// ramps has one for each quantity up to [Gap]. Losses and arguments are e and u, which include the step.
type ramps [Gap + 1]ramp

// include makes the ramps hold those of another cell too.
func (r *ramps) include(other *ramps) {
	for q := range r {
		own, more := &r[q], &other[q]
		own.first, own.rate, own.all = own.first.Hull(more.first), own.rate.Hull(more.rate), own.all.Hull(more.all)
	}
}

// history is what the gaps so far need to know of the earlier rounds.
type history struct {
	sums [Gap + 1]interval.Float // of each quantity but the arguments
	best interval.Float          // the least gap
}

// noHistory knows nothing of them.
func noHistory() (h history) {
	for q := range h.sums {
		h.sums[q] = interval.Undefined()
	}
	h.best = interval.Undefined()
	return h
}

var summed = [...]Quantity{X, Y, OneMinusX, OneMinusY, LossX, LossY, Gap}

// add takes in the first n rounds of a block. A total is n times the line's value at their middle, so it is second order.
func (h *history) add(r *ramps, n interval.Float) {
	middle := n.Sub(one).Mul(half)
	for _, q := range summed {
		total := r[q].at(middle)
		if n != one {
			total = n.Mul(total)
		}
		h.sums[q] = h.sums[q].Add(total)
	}
	h.best = h.best.Min(r[Gap].smallest(n))
}

func (h history) hull(g *history) history {
	for _, q := range summed {
		h.sums[q] = h.sums[q].Hull(g.sums[q])
	}
	h.best = h.best.Hull(g.best)
	return h
}
