package matrixfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/forgetful/interval"
)

func TestArraysThatNumpySaved(t *testing.T) {
	exact := func(a, b string) string {
		return interval.Text(interval.MustParse(a)) + " " + interval.Text(interval.MustParse(b))
	}
	games := map[string]string{
		"bool.npy":         "1 0 0; 0 1 1",
		"tenth.npy":        exact("3602879701896397/36028797018963968", "-1/2"),
		"least-half.npy":   exact("-1/16777216", "1/16384"),
		"least-int.npy":    exact("-9223372036854775808", "9007199254740993"),
		"largest-uint.npy": interval.Text(interval.MustParse("18446744073709551615")),
	}
	for name := range strings.FieldsSeq("i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16 fortran big-endian-i2 big-endian-f2 big-endian-f8") {
		games["same-"+name+".npy"] = "3 1 0; 2 4 100"
	}
	checkFiles(t, "testdata/npy/*.npy", games, map[string]string{
		"nan.npy": "row 1, column 2: this is NaN", "imaginary.npy": "not real",
		"vector.npy": "shape [3]", "empty.npy": "shape [0 3]", "both-players.npy": "shape [2 2 3]",
		"object.npy": "not a plain number", "record.npy": "not a plain number", "longdouble.npy": "longdouble",
	})
}

func npyOf(dtype, shape, data string) string {
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }\n", dtype, shape)
	return fmt.Sprintf("\x93NUMPY\x01\x00%c\x00%s%s", len(header), header, data)
}

func TestDamagedArrays(t *testing.T) {
	for dtype, size := range map[string]int{"'|b1'": 1, "'|u1'": 1, "'<i2'": 2, "'<f2'": 2, "'<i8'": 8, "'<f8'": 8, "'<c16'": 16} {
		whole := npyOf(dtype, "(1, 2)", strings.Repeat("\x00", 2*size))
		_, err := read(whole, auto)
		require.NoError(t, err)
		for end := range len(whole) {
			_, err := read(whole[:end], auto)
			assert.Error(t, err, "%s cut at %d", dtype, end)
		}
		_, err = read(whole+whole, auto)
		assert.ErrorContains(t, err, "more follows")
	}
	_, err := read(npyOf("'<f8'", "(4294967296, 4294967296)", ""), auto)
	assert.ErrorIs(t, err, errTooLarge)
}
