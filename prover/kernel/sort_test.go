package kernel_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/forgetful/prover/kernel"
)

// A variable of a third sort could gain 1 as an integer does, and then be given the value ½.
func TestThereAreOnlyTwoSorts(t *testing.T) {
	assert.Equal(t, reflect.Bool, reflect.TypeFor[kernel.Sort]().Kind())

	n, u := kernel.Variable("n", kernel.Integer).Of(), kernel.Variable("u", kernel.Real).Of()
	for _, join := range []func(a, b kernel.Term) kernel.Term{kernel.Term.Plus, kernel.Term.Times} {
		assert.Equal(t, kernel.Integer, join(n, n).Sort())
		assert.Equal(t, kernel.Real, join(n, u).Sort())
		assert.Equal(t, kernel.Real, join(u, n).Sort())
	}
}
