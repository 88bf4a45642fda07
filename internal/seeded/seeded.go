// Package seeded makes the project's property tests repeatable and quick, unless asked for a longer search.
package seeded

import (
	"flag"
	"os"
	"runtime/debug"
	"strconv"
	"testing"
)

// Main runs the tests with rapid's seed fixed and the given number of checks. RAPID_SEED, RAPID_CHECKS and
// rapid's own flags take precedence.
func Main(m *testing.M, checks int) {
	for name, setting := range map[string][2]string{
		"RAPID_SEED":       {"rapid.seed", "1"},
		"RAPID_CHECKS":     {"rapid.checks", strconv.Itoa(checks)},
		"RAPID_NOFAILFILE": {"rapid.nofailfile", "true"},
	} {
		if os.Getenv(name) == "" {
			if err := flag.Set(setting[0], setting[1]); err != nil {
				panic(err)
			}
		}
	}
	debug.SetGCPercent(400) // little stays alive in a test, so by default the collector runs all the time
	os.Exit(m.Run())
}
