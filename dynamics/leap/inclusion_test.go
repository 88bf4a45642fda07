package leap

import (
	"errors"
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/internal/seeded"
	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

func TestMain(m *testing.M) { seeded.Main(m, 30) }

var number = interval.MustParse

func game(a, b, c, d *big.Rat) *theory.Game {
	g, err := theory.NewGame([][]*big.Rat{{a, b}, {c, d}})
	if err != nil {
		panic(err)
	}
	return g
}

// drawGame has small whole entries, so ties and pure equilibria are common; or it is A_δ with its actions reordered,
// whose laps have sharp turns.
func drawGame(t *rapid.T) *theory.Game {
	var e [4]*big.Rat
	if rapid.Bool().Draw(t, "hard") {
		hard, flip := theory.HardGame(big.NewRat(1, rapid.Int64Range(3, 200).Draw(t, "1/δ"))), rapid.IntRange(0, 3).Draw(t, "flip")
		for k := range e {
			e[k] = hard.Entry((k^flip)/2, (k^flip)%2)
		}
	} else {
		for k := range e {
			e[k] = big.NewRat(rapid.Int64Range(0, 4).Draw(t, "entry"), 4)
		}
	}
	return game(e[0], e[1], e[2], e[3])
}

var regularizers = append(theory.Builtins(), theory.Euclidean(), theory.MustParse("x^2.2"), theory.MustParse("x1^2 + x2^2 + x1/2"),
	theory.MustParse("x1*log(x1) + x2^2"))

func drawRule(t *rapid.T, step int64) dynamics.Rule {
	r := dynamics.Rule{
		Algorithm:   dynamics.Algorithm(rapid.IntRange(0, 3).Draw(t, "algorithm")),
		Regularizer: regularizers[rapid.IntRange(0, len(regularizers)-1).Draw(t, "regularizer")],
		Step:        dynamics.Constant(big.NewRat(rapid.Int64Range(2, 6).Draw(t, "η"), step)),
	}
	if !r.Algorithm.Mirror() && rapid.Bool().Draw(t, "discounted") {
		r.Discount = complement(big.NewRat(1, rapid.SampledFrom([]int64{3, 30, 300, 3000, 1e9}).Draw(t, "1/ε")))
	}
	if rapid.Bool().Draw(t, "started") {
		p := big.NewRat(rapid.Int64Range(1, 11).Draw(t, "start"), 12)
		r.First = []*big.Rat{p, complement(p)}
	}
	return r
}

func drawMatch(t *rapid.T) dynamics.Match {
	step := rapid.SampledFrom([]int64{11, 31, 101, 1001}).Draw(t, "1/η")
	m := dynamics.Match{Game: drawGame(t), X: drawRule(t, step)}
	if m.Y = m.X; rapid.Bool().Draw(t, "mixed") {
		m.Y = drawRule(t, step)
	}
	return m
}

// truth has the quantities of each round, from the stepped engine. Those that it does not give hold everything.
type truth [][T + 1]interval.Float

func step(t *rapid.T, m dynamics.Match, rounds int64) truth {
	all := truth{{}}
	entry := func(i, j int) interval.Float { return interval.FloatOf(m.Game.Entry(i, j)) }
	for row, err := range m.Bounds(t.Context(), dynamics.Options{Rounds: rounds, AllGaps: true}) {
		require.NoError(t, err)
		x, y := row.X, row.Y
		all = append(all, [T + 1]interval.Float{
			X: x[0], Y: y[0], OneMinusX: x[1], OneMinusY: y[1], ArgumentX: everything, ArgumentY: everything,
			LossX: entry(0, 0).Sub(entry(1, 0)).Mul(y[0]).Add(entry(0, 1).Sub(entry(1, 1)).Mul(y[1])),
			LossY: entry(0, 1).Sub(entry(0, 0)).Mul(x[0]).Add(entry(1, 1).Sub(entry(1, 0)).Mul(x[1])),
			Gap:   row.Gap, BestGap: row.Best, MeanGap: row.Mean, AverageGap: row.Average, T: interval.Point(float64(row.T)),
		})
	}
	return all
}

func overlaps(x, y interval.Float) bool { return x.Lo <= y.Hi && y.Lo <= x.Hi }

// holds reports whether some round of the block encloses every quantity of round t.
func (tr truth) holds(b Block, t int) bool {
	b, ok := b.between(interval.Point(float64(t)).Sub(b.start), interval.Point(float64(t)).Sub(b.start))
	for q := X; ok && q <= T; q++ {
		ok = overlaps(b.At(q), tr[t][q]) || isGap(q) && !b.before.best.Defined() && !b.At(q).Defined() // from a sketch on
	}
	return ok
}

func isGap(q Quantity) bool { return Gap <= q && q <= AverageGap }

// seen counts what the property met, so that it cannot pass by never leaping.
type seen struct{ leaps, slides, splits, traps, legs, sketches, endless int }

// checkBlocks requires each round from..until to be enclosed by a block, and each certain block to hold a true round.
func (tr truth) checkBlocks(t *rapid.T, run *Run, from, until Round, first, last int, s *seen) {
	covered := make([]bool, len(tr))
	for b, err := range run.Blocks(t.Context(), from, until) {
		if errors.Is(err, theory.ErrUndecided) {
			return // loose enclosures may fail, but must not be wrong
		}
		require.NoError(t, err)
		if b.rounds.Lo > 1 {
			s.leaps++
		}
		if b.rounds.Lo < b.rounds.Hi {
			s.slides++
		}
		rounds := b.At(T)
		for round := max(int(rounds.Lo), 1); round <= min(int(rounds.Hi), len(tr)-1); round++ {
			covered[round] = covered[round] || tr.holds(b, round)
		}
		if certain, ok := b.Certain(); ok {
			early, late := certain.Ends()
			for _, end := range []Block{early, late} {
				found, rounds := false, end.At(T)
				for round := max(int(rounds.Lo), first); round <= min(int(rounds.Hi), last); round++ {
					found = found || tr.holds(end, round)
				}
				require.True(t, found, "no round of %v within %d..%d is as a certain block says", rounds, first, last)
			}
		}
	}
	for round := first; round <= last; round++ {
		if !covered[round] {
			t.Fatalf("no block holds round %d: %v", round, tr[round])
		}
	}
}

// passes is the first round from some round on that meets a gate. It is 0 if there is none, and −1 after a near tie.
func (tr truth) passes(g Gate, from int) int {
	for t := from; t < len(tr); t++ {
		switch met := interval.FloatOf(g.Level).LessEq(tr[t][X+Quantity(g.Player)]); {
		case met == interval.Unknown:
			return -1
		case (met == interval.Yes) != g.Below:
			return t
		}
	}
	return 0
}

// checkLegs follows random gates, at the balance or elsewhere.
func (tr truth) checkLegs(t *rapid.T, run *Run, s *seen) {
	var previous *Leg
	for start, from := 1, 1; ; from = start + 1 {
		g := Gate{Player: rapid.IntRange(0, 1).Draw(t, "player"), Level: big.NewRat(rapid.Int64Range(1, 12).Draw(t, "level"), 13)}
		if balance := run.precise[g.Player].balance; balance != nil && rapid.IntRange(0, 3).Draw(t, "elsewhere") < 3 {
			g.Level = balance
		}
		g.Below = tr[start][X+Quantity(g.Player)].Lo >= interval.FloatOf(g.Level).Lo
		if rapid.IntRange(0, 7).Draw(t, "sketch") == 7 {
			g.SketchFrom = (tr[start][X+Quantity(g.Player)].Hi + interval.FloatOf(g.Level).Lo) / 2
		}
		end := tr.passes(g, from)
		leg, err := run.Leg(t.Context(), previous, g, float64(len(tr)))
		if end < 0 || errors.Is(err, theory.ErrUndecided) {
			return
		}
		require.NoError(t, err)
		if end == 0 {
			require.False(t, leg.End().Number().Hi < float64(len(tr)), "the leg ends in %v", leg.End().Number())
			s.endless++
			return
		}
		s.legs++
		require.True(t, leg.End().Number().Contains(interval.Point(float64(end))), "%d is not in %v", end, leg.End().Number())
		require.True(t, leg.Length().Contains(interval.Point(float64(end-start))))
		var peak interval.Float
		for _, round := range tr[start:end] {
			peak = peak.Max(round[Gap])
		}
		if g.SketchFrom != 0 && end > start {
			s.sketches++
			require.False(t, leg.Peak().Defined())
		} else {
			require.True(t, overlaps(leg.Peak(), peak), "%v misses %v", leg.Peak(), peak)
		}
		if len(leg.end.cells) > 2 {
			s.splits++
		}
		early, late := rapid.IntRange(1-start, end-start).Draw(t, "early"), rapid.IntRange(-3, 3).Draw(t, "late")
		if start+early <= end+late && end+late < len(tr) {
			tr.checkBlocks(t, run, leg.Start().Plus(big.NewRat(int64(early), 1)), leg.End().Plus(big.NewRat(int64(late), 1)), start+early, end+late, s)
		}
		if previous, start = leg, end; rapid.IntRange(0, 11).Draw(t, "stop") == 11 {
			return
		}
	}
}

// thicken makes a run start from a whole cell of states, as it does after a long stage. The true one is among them.
func thicken(t *rapid.T, run *Run) {
	run.first.exact = false
	c := &run.first.cells[0]
	for i := range c.sum {
		radius := math.Pow(10, -float64(rapid.IntRange(1, 9).Draw(t, "thickness")))
		c.sum[i] = c.sum[i].plus(within(radius).Add(interval.Point(radius * float64(rapid.IntRange(-1, 1).Draw(t, "side")))))
	}
}

func TestLeapingEnclosesStepping(t *testing.T) {
	t.Parallel()
	const rounds = 3000
	var s seen
	rapid.Check(t, func(t *rapid.T) {
		match := drawMatch(t)
		tr := step(t, match, rounds)
		for _, tolerance := range []float64{1e-2, 1e-4, 1e-6} {
			run := newRun(match, tolerance, rapid.SampledFrom([]int{0, 0, 0, 1}).Draw(t, "level"))
			run.budget = 30_000
			if rapid.Bool().Draw(t, "thick") {
				thicken(t, run)
			}
			tr.checkBlocks(t, run, Numbered(number("1")), Numbered(big.NewRat(rounds, 1)), 1, rounds, &s)
			tr.checkLegs(t, run, &s)
			for w := run.walkAfter(nil, nil); w.clock.Lo < rounds; {
				if _, err := w.next(t.Context()); err != nil || w.trap != nil {
					if w.trap != nil {
						s.traps++
					}
					break
				}
			}
		}
	})
	t.Logf("%+v", s)
	require.Positive(t, min(s.leaps, s.slides, s.splits, s.traps, s.legs, s.sketches, s.endless), "%+v", s)
}
