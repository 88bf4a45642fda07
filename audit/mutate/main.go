// Command mutate plants faults, one at a time, and requires go test to catch each.
//
// With no flag it plants those in the faults folder. With -mechanical N it chooses N of its own in each part of the
// trusted code, by a hash, so that whoever wrote the tests has no say in them. One of those may survive only if
// harmless.txt says why it changes no result.
//
// Run it from the root of the repository. The sources are never changed: each fault is a build overlay. Arguments
// select the listed faults whose file or description contains one of them, or the parts with those names.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

// fault is a changed file.
type fault struct {
	file, description string
	source            []byte
	packages          []string // whose tests may catch it, the likeliest first
}

func (f fault) String() string { return f.file + ": " + f.description }

// audit counts what became of the faults.
type audit struct {
	tester
	planted, excused, survived int
}

func (a *audit) plant(f fault) error {
	test, err := a.catch(f)
	if err != nil {
		return err
	}
	a.planted++
	switch reason := harmless()[f.String()]; {
	case test != "":
		fmt.Printf("%v: caught by %s\n", f, test)
	case reason != "":
		a.excused++
		fmt.Printf("%v: harmless, as %s\n", f, reason)
	default:
		a.survived++
		fmt.Printf("%v: SURVIVED\n", f)
	}
	return nil
}

func (a *audit) plantListed(selected []string) error {
	faults, err := listed(".")
	if err != nil {
		return err
	}
	for _, f := range faults {
		if len(selected) == 0 || slices.ContainsFunc(selected, func(s string) bool { return strings.Contains(f.String(), s) }) {
			if err := a.plant(f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *audit) plantMechanical(selected []string, count int, seed string) error {
	for _, p := range parts {
		if len(selected) > 0 && !slices.Contains(selected, p.name) {
			continue
		}
		faults, err := p.faults(".", seed)
		if err != nil {
			return err
		}
		for enough := a.planted + count; a.planted < enough && len(faults) > 0; faults = faults[1:] {
			if err := a.plant(faults[0]); err != nil && !errors.Is(err, errDoesNotBuild) {
				return err
			}
		}
	}
	return nil
}

func run(selected []string, mechanical int, seed string) (survivors int, err error) {
	scratch, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	a := audit{tester: tester{scratch, map[string]bool{}}}
	if mechanical > 0 {
		err = a.plantMechanical(selected, mechanical, seed)
	} else {
		err = a.plantListed(selected)
	}
	fmt.Printf("%d faults planted: %d harmless, and %d survived\n", a.planted, a.excused, a.survived)
	return a.survived, err
}

func main() {
	mechanical := flag.Int("mechanical", 0, "choose this many faults in each part of the trusted code")
	seed := flag.String("seed", "", "choose other faults")
	flag.Parse()
	log.SetFlags(0)
	survivors, err := run(flag.Args(), *mechanical, *seed)
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(min(survivors, 1))
}
