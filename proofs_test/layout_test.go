package proofs_test

import (
	"go/build"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/proofs/catalogue"
)

// layers is the packages in the order of the docs.
func layers(t *testing.T) (layers []string) {
	layout := read(t, "docs/layout.md")
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\S+)` \\|").FindAllStringSubmatch(layout, -1) {
		layers = append(layers, row[1])
	}
	require.Contains(t, layers, "interval")
	return layers
}

func TestImportsFollowTheLayout(t *testing.T) {
	layers := layers(t)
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

func TestTheCatalogueUsesOnlyWhatAUserCan(t *testing.T) {
	for _, dir := range []string{"proofs/theorem", "proofs/talk", "proofs/catalogue"} {
		pkg, err := build.ImportDir("../"+dir, 0)
		require.NoError(t, err)
		for _, path := range pkg.Imports {
			assert.NotContains(t, path, "/internal/", dir)
		}
	}
}

func TestTheFrameworkNamesNoClaim(t *testing.T) {
	for _, dir := range []string{"proofs", "proofs/result"} {
		pkg, err := build.ImportDir("../"+dir, 0)
		require.NoError(t, err)
		for _, file := range pkg.GoFiles {
			source := read(t, dir+"/"+file)
			for _, claim := range catalogue.All() {
				assert.False(t, strings.Contains(source, claim.Name), "%s names %s", file, claim.Name)
			}
		}
	}
}

// rapid reads RAPID_SEED and RAPID_CHECKS at start-up, and panics on a value that it does not like.
func TestTheCommandDoesNotLinkRapid(t *testing.T) {
	linked, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "../cmd/forgetful").Output()
	require.NoError(t, err)
	assert.Contains(t, string(linked), "example.com/forgetful/proofs/catalogue")
	assert.NotContains(t, string(linked), "pgregory.net/rapid")
}

func TestEachPublicPackageOpensWithWhatToCall(t *testing.T) {
	opening := regexp.MustCompile(`(?m)^// Package \w+ .*\n(//.*\n){0,4}`)
	for _, layer := range layers(t) {
		if strings.Contains(layer, "internal") || strings.HasPrefix(layer, "cmd") {
			continue
		}
		pkg, err := build.ImportDir("../"+layer, 0)
		require.NoError(t, err)
		var doc string
		for _, file := range pkg.GoFiles {
			doc += opening.FindString(read(t, layer+"/"+file))
		}
		assert.Regexp(t, `\[[A-Z][\w.]*\]|//\t.*\(`, doc, "the first five lines of %s's doc should show a call, or link to one", layer)
	}
}
