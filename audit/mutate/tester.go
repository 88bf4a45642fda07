package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// tester runs go test with a fault in place.
type tester struct {
	scratch string
	passing map[string]bool // the packages whose tests pass with no fault
}

var (
	failedTest      = regexp.MustCompile(`--- FAIL: (\S+)|(?:panic|fatal error): (.*)`)
	errDoesNotBuild = errors.New("it does not build")
)

func goTest(args ...string) ([]byte, error) {
	test := exec.Command("go", append([]string{"test", "-vet=off", "-failfast", "-timeout=3m"}, args...)...)
	test.Env = append(os.Environ(), "RAPID_SHRINKTIME=1ms")
	return test.CombinedOutput()
}

// catch names the first test that fails with the fault in place, or nothing if all of them pass.
func (t tester) catch(f fault) (string, error) {
	mutant, overlay := filepath.Join(t.scratch, "mutant.go"), filepath.Join(t.scratch, "overlay.json")
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {f.file: mutant}})
	if err != nil {
		return "", err
	}
	if err := errors.Join(os.WriteFile(mutant, f.source, 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		return "", err
	}
	for _, packages := range f.packages {
		if err := t.requirePassing(packages); err != nil {
			return "", err
		}
		out, err := goTest("-overlay", overlay, packages)
		if m := failedTest.FindSubmatch(out); m != nil {
			return string(m[1]) + string(m[2]), nil
		} else if err != nil {
			return "", fmt.Errorf("%v: %w:\n%s", f, errDoesNotBuild, out)
		}
	}
	return "", nil
}

func (t tester) requirePassing(packages string) error {
	if t.passing[packages] {
		return nil
	}
	if out, err := goTest(packages); err != nil {
		return fmt.Errorf("the tests fail with no fault planted:\n%s", out)
	}
	t.passing[packages] = true
	return nil
}
