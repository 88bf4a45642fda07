// Command mutate plants each fault in the faults folder, one at a time, and requires go test to catch it.
//
// A fault is a line with a file and a description, the text to find after "-", and the text to plant after "+".
//
// Run it from the root of the repository. The sources are never changed: each fault is a build overlay. Arguments
// select the faults whose file or description contains one of them.
package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed faults
var faultFiles embed.FS

// faultList joins the files. They are embedded, so reading them cannot fail.
func faultList() string {
	var list strings.Builder
	names, _ := fs.Glob(faultFiles, "faults/*")
	for _, name := range names {
		text, _ := faultFiles.ReadFile(name)
		list.Write(text)
		list.WriteByte('\n')
	}
	return list.String()
}

// fault replaces one piece of text in a file.
type fault struct{ file, description, old, planted string }

var faultPattern = regexp.MustCompile(`(?m)^(\S+\.go): (.*)\n- (.*)\n\+ (.*)$`)

func faults() (all []fault) {
	for _, m := range faultPattern.FindAllStringSubmatch(strings.ReplaceAll(faultList(), "\r", ""), -1) {
		all = append(all, fault{m[1], m[2], m[3], m[4]})
	}
	return all
}

// apply returns the file with the fault in it.
func (f fault) apply(root string) ([]byte, error) {
	source, err := os.ReadFile(filepath.Join(root, f.file))
	if n := strings.Count(string(source), f.old); err == nil && n != 1 {
		err = fmt.Errorf("%s: %q occurs %d times", f.file, f.old, n)
	}
	return []byte(strings.Replace(string(source), f.old, f.planted, 1)), err
}

var failedTest = regexp.MustCompile(`--- FAIL: (\S+)|panic: (.*)`)

// catch names the first test that fails with the fault in place, or nothing if all of them pass.
func (f fault) catch(scratch string) (string, error) {
	source, err := f.apply(".")
	if err != nil {
		return "", err
	}
	mutant, overlay := filepath.Join(scratch, "mutant.go"), filepath.Join(scratch, "overlay.json")
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {f.file: mutant}})
	if err != nil {
		return "", err
	}
	for path, data := range map[string][]byte{mutant: source, overlay: replace} {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return "", err
		}
	}
	// The fault's own package is the likeliest to catch it, and the quickest.
	for _, packages := range []string{"./" + filepath.Dir(f.file), "./..."} {
		out, err := exec.Command("go", "test", "-overlay", overlay, "-vet=off", "-failfast", "-timeout=3m", packages).CombinedOutput()
		if m := failedTest.FindSubmatch(out); m != nil {
			return string(m[1]) + string(m[2]), nil
		} else if err != nil {
			return "", fmt.Errorf("%s: %s does not build:\n%s", f.file, f.description, out)
		}
	}
	return "", nil
}

func run(selected []string) (survivors int, _ error) {
	scratch, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	if out, err := exec.Command("go", "test", "./...").CombinedOutput(); err != nil {
		return 0, fmt.Errorf("the tests fail with no fault planted:\n%s", out)
	}
	planted := 0
	for _, f := range faults() {
		name := f.file + ": " + f.description
		if len(selected) > 0 && !slices.ContainsFunc(selected, func(s string) bool { return strings.Contains(name, s) }) {
			continue
		}
		test, err := f.catch(scratch)
		if err != nil {
			return 0, err
		}
		if planted++; test == "" {
			survivors, test = survivors+1, "NOTHING"
		}
		fmt.Printf("%s: caught by %s\n", name, test)
	}
	fmt.Printf("%d faults planted, %d survived\n", planted, survivors)
	return survivors, nil
}

func main() {
	log.SetFlags(0)
	if err := os.Setenv("RAPID_SHRINKTIME", "1ms"); err != nil {
		log.Fatal(err)
	}
	survivors, err := run(os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(min(survivors, 1))
}
