// Command arb writes seeded cases with forgetful's results, for check.py to recompute with Arb:
//
//	go run ./audit/arb | python audit/arb/check.py
//
// A line is a family, a check, its arguments and the result, and can be checked without the others. The last line
// counts those before it, so that a truncated stream fails. The checker needs python-flint.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"time"
)

// patience turns a hang into a failure. It is long, as a draw also waits for the checker to read.
const patience = 3 * time.Minute

// family draws related cases. One draw may write several.
type family struct {
	name  string
	draws float64 // at scale 1
	draw  func(*audit)
}

var families = []family{
	{"Float", 220_000, floats.operation},
	{"Double", 220_000, doubles.operation},
	{"Big", 220_000, bigs.operation},
	{"Real", 100_000, reals.operation},
	{"Split/Widen/Narrow", 15_000, balls},
	{"Dot", 15_000, dot},
	{"Parse", 15_000, parse},
	{"Print", 25_000, decimals},
	{"F", 8_000, responses},
	{"Ranges", 5_000, ranges},
	{"Leaps", 300, shortLap},
	{"Leaps/long", 8, longLap},
	{"Runs/2x2", 600, shortRun},
	{"Runs/long", 5, longRun},
	{"Runs/larger", 40, largerRun},
	{"Leaps/pairs", 150, leapedRounds},
	{"Leaps/laps", 40, laterLaps},
}

// audit is the state of the stream.
type audit struct {
	*rand.Rand
	out    *bufio.Writer
	family string
	turn   int // how many draws this family has made
	cases  int
}

// emit writes one case. No field may contain a space.
func (a *audit) emit(fields ...any) {
	if _, err := fmt.Fprintln(a.out, append([]any{a.family}, fields...)...); err != nil {
		log.Fatal(err)
	}
	a.cases++
}

func main() {
	seed := flag.Uint64("seed", 1, "seed of the random cases")
	scale := flag.Float64("scale", 1, "multiplies the number of cases in each family")
	only := flag.String("only", "", "regular expression for the families to write")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}

	a := &audit{out: bufio.NewWriter(os.Stdout)}
	for i, f := range families {
		if !wanted.MatchString(f.name) {
			continue
		}
		// Each family has its own generator, so that -only replays the same cases.
		a.Rand, a.family = rand.New(rand.NewPCG(*seed, uint64(i))), f.name
		for a.turn = range int(math.Ceil(f.draws * *scale)) {
			watchdog := time.AfterFunc(patience, func() { log.Fatalf("a draw of %s did not end in %v", f.name, patience) })
			f.draw(a)
			watchdog.Stop()
		}
	}
	if _, err := fmt.Fprintln(a.out, "end", a.cases); err != nil {
		log.Fatal(err)
	}
	if err := a.out.Flush(); err != nil {
		log.Fatal(err)
	}
}
