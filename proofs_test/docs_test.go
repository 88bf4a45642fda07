package proofs_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/proofs/catalogue"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile("../" + path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r", "")
}

// manual is the text of all the project's documents.
func manual(t *testing.T) (text string) {
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, err := fs.Glob(os.DirFS(".."), pattern)
		require.NoError(t, err)
		for _, path := range paths {
			text += read(t, path)
		}
	}
	return text
}

func TestTheTalksTableMatchesTheCatalogue(t *testing.T) {
	var listed, catalogued []string
	for _, row := range regexp.MustCompile("\\| `(.+)` \\| (\\w+) \\|").FindAllStringSubmatch(read(t, "docs/talk.md"), -1) {
		listed = append(listed, row[1]+" "+row[2])
	}
	for _, claim := range catalogue.All() {
		catalogued = append(catalogued, claim.Name+" "+claim.Expected.String())
	}
	assert.ElementsMatch(t, catalogued, listed)
}

// outsideHead opens a test file that has the docs' code. Each claim there is false, and goes through every call
// that the docs list.
const outsideHead = `package mine

import (
	"context"
	"testing"

	"example.com/forgetful/dynamics"
	"example.com/forgetful/dynamics/leap"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/proofs/search"
	"example.com/forgetful/theory"
)

func refute(t *testing.T, claim *proofs.Claim) {
	claims := []*proofs.Claim{claim}
	verified, err := proofs.Verify(t.Context(), proofs.Request{Claims: claims})
	if err != nil {
		t.Fatal(err)
	}
	searched, err := search.Campaign{Claims: claims, Checks: 30}.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	found := append(verified, searched...)
	replayed, err := proofs.Replay(t.Context(), found, claim)
	if err != nil || len(replayed) != len(found) {
		t.Fatal(err, found)
	}
	for _, r := range replayed {
		if r.Verdict != theory.Refuted || r.Fault != "" {
			t.Fatal(r.Verdict, r.Explain())
		}
		t.Log(r.Witness)
	}
	var reg *theory.Regularizer
	if claim.PerRegularizer() {
		reg = theory.Entropy()
	}
	claim.Expected = theory.Refuted
	search.Check(t, reg, claim)
}
`

func TestGoCodeInTheDocsRunsFromAnotherModule(t *testing.T) {
	t.Parallel()
	source := outsideHead
	docs := manual(t)
	for i, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(docs, -1) {
		code := block[1]
		if strings.HasPrefix(code, "claim :=") {
			code = fmt.Sprintf("func TestClaim%d(t *testing.T) {\n%srefute(t, claim)\n}\n", i, code)
		}
		source += code
	}

	checkout, err := filepath.Abs("..")
	require.NoError(t, err)
	// The requirements are copied, where the docs have go mod tidy, so that the test needs no network.
	module := strings.Replace(read(t, "go.mod"), "module example.com/forgetful", "module mine", 1)
	outside := t.TempDir()
	for name, text := range map[string]string{"go.mod": module, "go.sum": read(t, "go.sum"), "mine_test.go": source} {
		require.NoError(t, os.WriteFile(filepath.Join(outside, name), []byte(text), 0o600))
	}
	args := strings.Fields(regexp.MustCompile(`go (mod edit .*)`).FindStringSubmatch(docs)[1])
	for i := range args {
		args[i] = strings.Replace(args[i], "../forgetful", checkout, 1)
	}
	edit := exec.CommandContext(t.Context(), "go", args...)
	edit.Dir = outside
	require.NoError(t, edit.Run())

	test := exec.CommandContext(t.Context(), "go", "test", "-v", "-vet=off", "-rapid.checks=5", "-rapid.seed=1")
	test.Dir = outside
	log, err := test.CombinedOutput()
	require.NoError(t, err, "%s", log)
	for _, want := range []string{"--- PASS: TestMyRegularizer", "entropy, δ = 0.5, η = 1, round 7", "game = [[1 0] [1 1] [0.5 1]], learner = omd"} {
		assert.Contains(t, string(log), want)
	}
}
