package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The audit is too slow for every run, so these keep its lists in step with the code.

func TestEveryListedFaultStillApplies(t *testing.T) {
	faults, err := listed("../..")
	require.NoError(t, err)
	assert.Len(t, faults, strings.Count(faultList(), "\n+ "))
}

func TestEveryHarmlessFaultStillExists(t *testing.T) {
	unmatched := harmless()
	for _, p := range parts {
		faults, err := p.faults("../..", "")
		require.NoError(t, err)
		for _, f := range faults {
			delete(unmatched, f.String())
		}
	}
	assert.Empty(t, unmatched)
}
