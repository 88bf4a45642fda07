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

// median repeats a timing up to seven times, for up to a second.
func median(timing func() float64) float64 {
	var times []float64
	for start := time.Now(); len(times) == 0 || len(times) < 7 && time.Since(start) < time.Second; {
		times = append(times, timing())
	}
	slices.Sort(times)
	return times[len(times)/2]
}

func (s setting) time(program string, args ...string) float64 {
	return median(func() float64 {
		_, seconds := run(s.path(program), args...)
		return seconds
	})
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
