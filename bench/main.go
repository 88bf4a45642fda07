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
	"regexp"
	"strings"
	"time"
)

// setting is the work to time, and where the programs are.
type setting struct {
	name                 string
	dir                  string
	delta, lapDelta, eta string
	seed                 uint64 // of the random games
	full                 bool
}

var settings = []setting{
	{name: "A", delta: "0.0099", lapDelta: "1e-6", eta: "0.1", seed: 1},
	{name: "B", delta: "0.003", lapDelta: "3e-7", eta: "0.25", seed: 2},
	{name: "C", delta: "0.02", lapDelta: "2e-6", eta: "0.05", seed: 3},
	{name: "D", delta: "0.014", lapDelta: "7e-7", eta: "0.15", seed: 4},
}

// row compares the time of one piece of work.
type row struct {
	work, peer   string
	theirs, ours float64 // in seconds
	target       string
}

// groups are what -only selects from. Each gives the same rows at every setting.
var groups = []struct {
	name    string
	measure func(setting) []row
}{
	{"laps", setting.laps},
	{"leap", setting.threeLaps},
	{"short", setting.shortRun},
	{"long", setting.longRun},
	{"digits", setting.manyDigits},
	{"games", setting.largerGames},
	{"formulas", setting.formulas},
	{"float", setting.floatLoop},
	{"python", setting.python},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, group := range groups {
		names = append(names, group.name)
	}
	own := settings[0]
	flag.StringVar(&own.dir, "dir", filepath.Join(os.TempDir(), "forgetful-peers"), "the folder for the peers, made if need be")
	flag.StringVar(&own.delta, "delta", own.delta, "δ for the runs of setting A, as a decimal")
	flag.StringVar(&own.lapDelta, "lap-delta", own.lapDelta, "δ for the laps of setting A, as a decimal")
	flag.StringVar(&own.eta, "eta", own.eta, "η of setting A, as a decimal")
	flag.BoolVar(&own.full, "full", false, "step Arb through whole first laps, which takes minutes; otherwise time the start of each and scale up")
	only := flag.String("only", "", "regular expression for the groups of rows, from "+strings.Join(names, ", "))
	letters := flag.String("settings", "ABCD", "the settings to run; times are shown for the first")
	flag.Parse()
	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	var chosen []setting
	for _, s := range append([]setting{own}, settings[1:]...) {
		if strings.Contains(*letters, s.name) {
			s.dir, s.full = own.dir, own.full
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		log.Fatal("-settings needs one or more of A, B, C and D")
	}
	own.build()

	start := time.Now()
	printHeader(chosen[1:])
	for _, group := range groups {
		if wanted.MatchString(group.name) {
			printRows(group.measure, chosen)
		}
	}
	log.Printf("that took %v", time.Since(start).Round(time.Second))
}

func printHeader(others []setting) {
	fmt.Print("| Work | Peer | Peer's time | forgetful | Ratio | Target |")
	for _, s := range others {
		fmt.Printf(" %s |", s.name)
	}
	fmt.Println("\n| --- | --- | --: | --: | --: | --: |" + strings.Repeat(" --: |", len(others)))
}

func printRows(measure func(setting) []row, chosen []setting) {
	var bySetting [][]row
	for _, s := range chosen {
		bySetting = append(bySetting, measure(s))
	}
	for i, r := range bySetting[0] {
		fmt.Printf("| %s | %s | %s | %s | %s | %s |", r.work, r.peer, duration(r.theirs), duration(r.ours), r.ratio(), r.target)
		for _, rows := range bySetting[1:] {
			fmt.Printf(" %s |", rows[i].ratio())
		}
		fmt.Println()
	}
}

func duration(seconds float64) string {
	if seconds >= 99.95 {
		return fmt.Sprintf("%.0f s", seconds)
	}
	for _, unit := range []string{"s", "ms", "µs"} {
		if seconds >= 0.9995 { // which rounds to 1
			return fmt.Sprintf("%.3g %s", seconds, unit)
		}
		seconds *= 1000
	}
	return fmt.Sprintf("%.3g ns", seconds)
}

func (r row) ratio() string {
	ratio := r.theirs / r.ours
	if ratio >= 100 {
		return fmt.Sprintf("%.0f×", ratio)
	}
	return fmt.Sprintf("%.3g×", ratio)
}
