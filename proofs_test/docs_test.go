package proofs_test

import (
	"go/build"
	"os"
	"regexp"
	"slices"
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

func TestGoCodeInTheDocsIsRun(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for doc, source := range map[string]string{"README.md": "proofs/search/search_test.go", "docs/claims.md": "proofs/example_test.go"} {
		block := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(read(t, doc))
		require.NotNil(t, block, doc)
		assert.Contains(t, squeeze(read(t, source)), squeeze(block[1]), doc)
	}
}

func TestImportsFollowTheLayout(t *testing.T) {
	layout := read(t, "docs/layout.md")
	var layers []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\S+)` \\|").FindAllStringSubmatch(layout, -1) {
		layers = append(layers, row[1])
	}
	require.Contains(t, layers, "interval")
	for i, layer := range layers {
		pkg, err := build.ImportDir("../"+layer, 0)
		require.NoError(t, err)
		for _, path := range pkg.Imports {
			own := strings.TrimPrefix(path, "example.com/forgetful/")
			assert.False(t, slices.Contains(layers[:i], own), "%s imports %s", layer, own)
			assert.False(t, strings.Contains(path, "bigfloat") || strings.Contains(path, "rapid") && layer != "proofs/search", "%s imports %s", layer, path)
			assert.False(t, layer == "interval" && strings.Contains(path, "."), "the trusted base imports %s", path)
		}
	}
}
