package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"time"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	_ "example.com/forgetful/proofs/catalogue"
	"example.com/forgetful/theory"
)

// arb times Arb on that many rounds or, unless the setting is full, on at most sample of them, scaled up.
func (s setting) arb(reg, delta string, rounds, sample, bits int) float64 {
	if s.full || rounds < sample {
		sample = rounds
	}
	return s.time("arb_oftrl", reg, delta, s.eta, fmt.Sprint(sample), fmt.Sprint(bits)) * float64(rounds) / float64(sample)
}

func (s setting) laps() (rows []row) {
	for _, reg := range []string{"entropy", "logbarrier"} {
		args := []string{"stages", "--reg", reg, "--delta", s.lapDelta, "--eta", s.eta, "--json"}
		out, _ := run(s.path("forgetful"), args...)
		rounds := int(find(out, `"Texit": {\s*"lo": "(.*)"`))
		rows = append(rows, row{"First lap, " + reg + ", δ = " + s.lapDelta, "Arb, 64 bits", s.arb(reg, s.lapDelta, rounds, 1e6, 64), s.time("forgetful", args...), "1000×"})
	}
	return rows
}

func (s setting) run(rounds int, flags ...string) timing {
	return s.process("forgetful", append([]string{"run", "--delta", s.delta, "--eta", s.eta, "--rounds", fmt.Sprint(rounds), "--last"}, flags...)...)
}

func (s setting) omwu(rounds int, mode ...string) timing {
	return s.run(rounds, append(mode, "--algo", "omwu")...)
}

// againstArb gives Arb the fewest bits that deliver the digits, and steps it through every round.
func (s setting) againstArb(reg string, rounds, digits int, target string) row {
	arb := func(bits int) (certain int, seconds float64) {
		out, seconds := run(s.path("arb_oftrl"), reg, s.delta, s.eta, fmt.Sprint(rounds), fmt.Sprint(bits))
		return int(find(out, `certain_bits=(\S+)`)), seconds
	}
	need := int(math.Ceil(float64(digits) * math.Log2(10)))
	gained, _ := arb(0) // it loses the same bits at any precision
	bits := need - gained
	theirs := func() float64 {
		certain, seconds := arb(bits)
		if certain > need+2 { // too few would only flatter it
			log.Fatalf("Arb was given %d bits more than it needs", certain-need)
		}
		return seconds
	}
	learner := "OMWU"
	if reg != "entropy" {
		learner = "OFTRL with `" + reg + "`"
	}
	work := fmt.Sprintf("%s, δ = %s, 1e%.0f rounds, %d digits", learner, s.delta, math.Log10(float64(rounds)), digits)
	ours := s.run(rounds, "--algo", "oftrl", "--reg", reg, "--digits", fmt.Sprint(digits))
	return sideBySide(work, fmt.Sprintf("Arb, %d bits", bits), theirs, ours, target)
}

func (s setting) shortRun() []row { return []row{s.againstArb("entropy", 1e5, 6, "3×")} }

func (s setting) longRun() []row { return []row{s.againstArb("entropy", 1e6, 6, "150×")} }

func (s setting) manyDigits() []row {
	return []row{
		s.againstArb("entropy", 1e5, 30, "1×"), s.againstArb("entropy", 1e5, 100, "1×"), s.againstArb("entropy", 1e4, 1000, "1×"),
		s.againstArb("logbarrier", 1e5, 30, "1×"),
	}
}

func (s setting) formulas() (rows []row) {
	const rounds = 500_000
	entropy := s.omwu(rounds)
	for _, formula := range []string{"x*log(x)", "x^1.5", "-x^0.37", "x*log(x) - log(x)/10"} {
		work := fmt.Sprintf("OFTRL with `%s`, 5e5 rounds", formula)
		rows = append(rows, sideBySide(work, "its own `entropy`", entropy, s.run(rounds, "--algo", "oftrl", "--reg="+formula), "0.2×"))
	}
	return rows
}

func (s setting) floatLoop() []row {
	const rounds = 20_000_000
	r := sideBySide("`--float`, 2×2, a round", "C loop", s.process("float_omwu", s.delta, s.eta, fmt.Sprint(rounds)), s.omwu(rounds, "--float"), "0.67×")
	r.theirs, r.ours = r.theirs/rounds, r.ours/rounds
	return []row{r}
}

// python takes the peer's own clock, which leaves out starting the interpreter.
func (s setting) python() []row {
	if err := os.Setenv("OPENBLAS_NUM_THREADS", "1"); err != nil {
		log.Fatal(err)
	}
	out, _ := run("env", "-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE", s.path("bin/python"), "bench/peers/python_baselines.py", s.delta, s.eta)
	each := func(name string) float64 { return find(out, name+`: (\S+) us`) / 1e6 }
	rows := []row{
		{"OMWU, δ = " + s.delta + ", 1000 digits, a round", "mpmath on GMP", each("1000 digits"), median(s.omwu(1e4, "--digits", "1000")) / 1e4, "2×"},
		{"Stage I property, a case, one core", "Hypothesis, python-flint", each("Stage I case"), median(stageOne), "30×"},
	}
	for i, size := range []int{10, 100, 1000} {
		rows = append(rows, row{fmt.Sprintf("`--float`, %d×%[1]d, a round", size), "numpy, one thread", each(fmt.Sprintf("on %dx%[1]d", size)),
			median(func() float64 { return s.matrixGame(size) }), []string{"20×", "2×", "1×"}[i]})
	}
	return rows
}

// stageOne draws as the peer does, but stays in regime: δ from 1e-12 to 6e-6, log-uniform, and η from 0.05 to 1.
func stageOne() float64 {
	claim, err := proofs.Named("stage1.descent")
	if err != nil {
		log.Fatal(err)
	}
	subject := proofs.NewSubject(theory.Entropy())
	random := rand.New(rand.NewPCG(1, 1))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*random.Float64() }
	exact := func(f float64) proofs.Number { return proofs.Number{Rat: new(big.Rat).SetFloat64(f)} }
	const count = 5000
	start := time.Now()
	for range count {
		on := proofs.Case{"regularizer": subject, "delta": exact(math.Pow(10, between(-12, -5.2))), "eta": exact(between(0.05, 1))}
		if c, err := claim.Check(context.Background(), on); err != nil || c.Holds() != interval.Yes {
			log.Fatalf("%v: %v %s", on, err, c.Reason())
		}
	}
	return time.Since(start).Seconds() / count
}

// matrixGame times a run on a random game, converting its exact entries included.
func (s setting) matrixGame(size int) float64 {
	const rounds = 5000
	entries := make([]interval.Number, size*size)
	for i := range entries {
		entries[i], _ = interval.ParseNumber(fmt.Sprintf("0.%09d", rand.IntN(1e9))) // always a number
	}
	game, err := theory.GameOf(size, entries)
	if err != nil {
		log.Fatal(err)
	}
	start := time.Now()
	match := dynamics.SelfPlay(game, dynamics.OMWU(dynamics.Constant(interval.MustParse(s.eta))))
	for _, err := range match.Float(context.Background(), dynamics.Options{Rounds: rounds, Every: rounds}) {
		if err != nil {
			log.Fatal(err)
		}
	}
	return time.Since(start).Seconds() / rounds
}
