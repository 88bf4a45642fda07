package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"
)

func (s setting) path(name string) string { return filepath.Join(s.dir, name) }

func (s setting) build() {
	if _, err := os.Stat(s.path("bin/python")); err != nil {
		run("micromamba", "create", "-y", "-p", s.dir, "-c", "conda-forge", "libflint", "python", "mpmath", "gmpy2", "python-flint", "hypothesis", "numpy")
	}
	for _, peer := range []string{"arb_oftrl", "arb_game"} {
		run("gcc", "-O2", "bench/peers/"+peer+".c", "-I"+s.path("include"), "-L"+s.path("lib"), "-Wl,-rpath,"+s.path("lib"), "-lflint", "-o", s.path(peer))
	}
	run("gcc", "-O2", "bench/peers/float_omwu.c", "-lm", "-o", s.path("float_omwu"))
	run("go", "build", "-o", s.path("forgetful"), "./cmd/forgetful")
}

// run returns a program's output and its wall time, start-up included.
func run(program string, args ...string) (out string, seconds float64) {
	command := exec.Command(program, args...)
	start := time.Now()
	text, err := command.CombinedOutput()
	if err != nil {
		log.Fatalf("%v: %v\n%s", command, err, text)
	}
	return string(text), time.Since(start).Seconds()
}

// timing does some work once, and returns the seconds that it took.
type timing func() float64

// medians takes the timings in turn, so that a change in the machine's pace meets them all. It does so up to seven
// times, for up to that long.
func medians(limit time.Duration, timings ...timing) []float64 {
	times := make([][]float64, len(timings))
	for start := time.Now(); len(times[0]) == 0 || len(times[0]) < 7 && time.Since(start) < limit; {
		for i, once := range timings {
			times[i] = append(times[i], once())
		}
	}
	middles := make([]float64, len(times))
	for i, all := range times {
		slices.Sort(all)
		middles[i] = all[len(all)/2]
	}
	return middles
}

func median(once timing) float64 { return medians(time.Second, once)[0] }

func sideBySide(work, peer string, theirs, ours timing, target string) row {
	both := medians(4*time.Second, theirs, ours)
	return row{work, peer, both[0], both[1], target}
}

func (s setting) process(program string, args ...string) timing {
	return func() float64 {
		_, seconds := run(s.path(program), args...)
		return seconds
	}
}

func (s setting) time(program string, args ...string) float64 {
	return median(s.process(program, args...))
}

// find reads the number that the pattern captures.
func find(out, pattern string) float64 {
	match := regexp.MustCompile(pattern).FindStringSubmatch(out)
	if match == nil {
		log.Fatalf("no %s in:\n%s", pattern, out)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		log.Fatal(err)
	}
	return value
}
