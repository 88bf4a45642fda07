package search

import "slices"

// column is a polynomial that is known not to be negative, or if strict to be positive.
type column struct {
	value   polynomial
	strict  bool
	factors []*comparison
}

// cancel finds weights, none negative, that make the columns add up to 0 while a strict one has a positive weight.
// It treats each monomial as an unknown of its own, which makes this a linear programme.
func (s *search) cancel(columns []*column) (used []*column, weights []fraction) {
	columns, rows := s.presolve(columns)
	if !slices.ContainsFunc(columns, func(c *column) bool { return c.strict }) {
		return nil, nil
	}
	for j, weight := range s.newTableau(columns, rows).ray() {
		if !weight.isZero() {
			used, weights = append(used, columns[j]), append(weights, weight)
		}
	}
	return used, weights
}

// signs counts the columns in which a monomial is negative, and those in which it is positive.
type signs [2]int

func side(c fraction) int {
	if c.positive() {
		return 1
	}
	return 0
}

// presolve drops each column with a monomial that nothing can cancel, and lists the monomials that remain.
func (s *search) presolve(columns []*column) ([]*column, []monomial) {
	seen := map[monomial]*signs{}
	counters := make(map[*column][][2]*int, len(columns)) // for each monomial of a column: its own sign's count, and the other's
	for _, c := range columns {
		s.spend(mapCost * len(c.value))
		pairs := make([][2]*int, 0, len(c.value))
		for m, coefficient := range c.value {
			if seen[m] == nil {
				seen[m] = new(signs)
			}
			own := side(coefficient)
			seen[m][own]++
			pairs = append(pairs, [2]*int{&seen[m][own], &seen[m][1-own]})
		}
		counters[c] = pairs
	}
	columns = slices.Clone(columns)
	for before := 0; len(columns) != before; {
		before = len(columns)
		s.spend(mapCost * before)
		columns = slices.DeleteFunc(columns, func(c *column) bool {
			useless := slices.ContainsFunc(counters[c], func(pair [2]*int) bool { return *pair[1] == 0 })
			if useless {
				for _, pair := range counters[c] {
					*pair[0]--
				}
			}
			return useless
		})
	}
	var rows []monomial
	for m, count := range seen {
		if count[0] > 0 {
			rows = append(rows, m)
		}
	}
	// High degrees are the sparsest rows, and eliminating those first keeps the rest sparse.
	slices.SortFunc(rows, func(m, n monomial) int { return byDegree(n, m) })
	return columns, rows
}

// tableau holds one equation for each monomial, and last the total weight of the strict columns.
// The last entry of each row is its right-hand side.
type tableau struct {
	*search
	rows  [][]fraction
	basic []int // the column that each equation is solved for, or −1
	width int
}

func (s *search) newTableau(columns []*column, monomials []monomial) *tableau {
	t := &tableau{search: s, width: len(columns)}
	s.spend(t.width * len(monomials))
	rowOf := make(map[monomial][]fraction, len(monomials))
	for _, m := range monomials {
		rowOf[m] = make([]fraction, t.width+1)
		t.rows = append(t.rows, rowOf[m])
	}
	objective := make([]fraction, t.width+1)
	t.rows = append(t.rows, objective)
	for j, c := range columns {
		for m, coefficient := range c.value {
			rowOf[m][j] = coefficient
		}
		if c.strict {
			objective[j] = one
		}
	}

	t.basic = make([]int, len(monomials))
	for i := range t.basic {
		t.basic[i] = -1
		for j, entry := range t.rows[i][:t.width] {
			if !entry.isZero() && (t.basic[i] < 0 || len(columns[j].value) < len(columns[t.basic[i]].value)) {
				t.basic[i] = j
			}
		}
		if t.basic[i] >= 0 {
			t.pivot(i, t.basic[i])
		}
	}
	// The weights that are sought form a ray along which the objective is unbounded. The rays do not depend on the
	// right-hand sides, and positive ones let each pivot make progress.
	for i := range t.basic {
		t.rows[i][t.width] = one
	}
	return t
}

func (t *tableau) pivot(i, j int) {
	source := t.rows[i]
	scale := source[j].inv()
	var filled []int
	for k := range source {
		if !source[k].isZero() {
			source[k] = source[k].mul(scale)
			filled = append(filled, k)
		}
	}
	work := t.width + len(t.rows)
	for other, row := range t.rows {
		if other == i || row[j].isZero() {
			continue
		}
		multiple := row[j].neg()
		for _, k := range filled {
			row[k] = row[k].add(multiple.mul(source[k]))
			work += row[k].cost()
		}
	}
	t.basic[i] = j
	t.spend(work)
}

// ray runs the simplex method, and returns nil if the objective is bounded.
func (t *tableau) ray() []fraction {
	for pivots := 0; ; pivots++ {
		j := t.entering(pivots > t.width)
		if j < 0 {
			return nil
		}
		if i := t.leaving(j); i >= 0 {
			t.pivot(i, j)
			continue
		}
		weights := make([]fraction, t.width)
		weights[j] = one
		for i, basic := range t.basic {
			if basic >= 0 {
				weights[basic] = t.rows[i][j].neg()
			}
		}
		return weights
	}
}

// entering picks the column that gains most or, under Bland's rule against cycling, the first that gains.
func (t *tableau) entering(bland bool) int {
	objective := t.rows[len(t.basic)][:t.width]
	best := -1
	for j, gain := range objective {
		if gain.positive() && (best < 0 || !bland && objective[best].less(gain)) {
			best = j
		}
	}
	return best
}

// leaving picks the equation that first stops column j from growing, or −1.
func (t *tableau) leaving(j int) int {
	best, least := -1, fraction{}
	for i, basic := range t.basic {
		if !t.rows[i][j].positive() {
			continue
		}
		room := t.rows[i][t.width].mul(t.rows[i][j].inv())
		if best < 0 || room.less(least) || !least.less(room) && basic < t.basic[best] {
			best, least = i, room
		}
	}
	return best
}
