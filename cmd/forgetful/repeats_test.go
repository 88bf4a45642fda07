package main

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFlagGivenTwice(t *testing.T) {
	t.Parallel()
	for line, flag := range map[string]string{
		"verify --eta 0.1 --eta=0.2":                                 "--eta",
		"constants --reg entropy --reg euclidean":                    "--reg",
		"stages --reg entropy --delta 0.1 --eta 0.1 --reg tsallis":   "--reg",
		"run --algo omwu --game a --game b --eta 0.1 --rounds 1":     "--game",
		"run --algo omwu --delta .1 --eta 1 --rounds 1 --rounds 1e3": "--rounds",
		"refute --rate 1/T --rate 2/T":                               "--rate",
		"fuzz --seed 1 --seed 2":                                     "--seed",
		"replay a --out b --out c":                                   "--out",
		"report --out a --out b":                                     "--out",
	} {
		_, stderr, code := forgetful(t, "", words(line)...)
		assert.Equal(t, badInput, code, line)
		assert.Contains(t, stderr, flag+" is given twice", line)
	}
	_, stderr, code := forgetful(t, "", words("verify --reg entropy --reg euclidean --claim assumption1 --claim assumption2 --json --json")...)
	assert.Zero(t, code, stderr)
	assert.False(t, accumulates(reflect.TypeFor[wholeList]()))
}

// wholeList is a list flag that each use would overwrite.
type wholeList []string

func (*wholeList) UnmarshalText([]byte) error { return nil }
