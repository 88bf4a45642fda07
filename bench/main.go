// Command bench builds the peers, runs them and forgetful on the same work, and prints the ratios as a table.
//
// Run it from the root of the repository, on an idle machine. It needs gcc, and micromamba to install the peers.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

// setting is the work to time, and where the programs are.
type setting struct {
	dir                  string
	delta, lapDelta, eta string
	full                 bool
}

// row compares the time of one piece of work.
type row struct {
	work, peer   string
	theirs, ours float64 // in seconds
	target       string
}

func main() {
	var s setting
	flag.StringVar(&s.dir, "dir", filepath.Join(os.TempDir(), "forgetful-peers"), "the folder for the peers, made if need be")
	flag.StringVar(&s.delta, "delta", "0.01", "δ for the runs, as a decimal")
	flag.StringVar(&s.lapDelta, "lap-delta", "1e-6", "δ for the first lap, as a decimal")
	flag.StringVar(&s.eta, "eta", "0.1", "η, as a decimal")
	flag.BoolVar(&s.full, "full", false, "step Arb through whole laps and 1e6 rounds, which takes ten minutes; otherwise time the start of each lap and scale up")
	flag.Parse()
	log.SetFlags(0)
	s.build()

	fmt.Println("| Work | Peer | Peer's time | forgetful | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |")
	for _, measure := range []func() []row{s.laps, s.certifiedRuns, s.floatLoop, s.python} {
		for _, r := range measure() {
			fmt.Printf("| %s | %s | %s | %s | %s× | %s |\n", r.work, r.peer, duration(r.theirs), duration(r.ours), ratio(r.theirs/r.ours), r.target)
		}
	}
}

func duration(seconds float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 1 {
			return fmt.Sprintf("%.3g %s", seconds, unit)
		}
		seconds *= 1000
	}
	return fmt.Sprintf("%.3g ns", seconds)
}

func ratio(r float64) string {
	if r >= 100 {
		return fmt.Sprintf("%.0f", r)
	}
	return fmt.Sprintf("%.3g", r)
}
