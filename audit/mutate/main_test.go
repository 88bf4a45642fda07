package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The audit is too slow for every run, so this keeps its list in step with the code.
func TestEveryFaultStillApplies(t *testing.T) {
	assert.Len(t, faults(), strings.Count(faultList(), "\n+ "))
	for _, f := range faults() {
		_, err := f.apply("../..")
		assert.NoError(t, err)
	}
}
