package matrixfile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npy/float16"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// dtypes has a reader for each of numpy's names for a type of number, less its byte order.
var dtypes = map[string]entriesReader{
	"b1": entriesOf(fromBool),
	"i1": entriesOf(fromInteger[int8]), "i2": entriesOf(fromInteger[int16]),
	"i4": entriesOf(fromInteger[int32]), "i8": entriesOf(fromInteger[int64]),
	"u1": entriesOf(fromInteger[uint8]), "u2": entriesOf(fromInteger[uint16]),
	"u4": entriesOf(fromInteger[uint32]), "u8": entriesOf(fromInteger[uint64]),
	"f2": entriesOf(fromHalf), "f4": entriesOf(fromFloat[float32]), "f8": entriesOf(fromFloat[float64]),
	"c8": entriesOf(fromComplex[complex64]), "c16": entriesOf(fromComplex[complex128]),
}

func readNPY(in *bufio.Reader) (Reading, error) {
	header, err := readHeader(in)
	if err != nil {
		return Reading{}, fmt.Errorf("the .npy header cannot be read: %w", err)
	}
	shape, dtype := header.Descr.Shape, strings.Trim(header.Descr.Type, "'<>|=")
	read := dtypes[dtype]
	switch {
	case dtype == "f12" || dtype == "f16":
		return Reading{}, errors.New("the file does not say which machine's longdouble it holds; save A.astype(float), or text for more digits")
	case read == nil:
		return Reading{}, fmt.Errorf("the dtype %.40s is not a plain number; save A.astype(float)", header.Descr.Type)
	case len(shape) != 2 || min(shape[0], shape[1]) < 1:
		return Reading{}, fmt.Errorf("the array has shape %v; a game has two dimensions, and at least one entry", shape)
	case shape[0] > theory.MaxEntries/shape[1]:
		return Reading{}, errTooLarge
	}
	entries, err := read(in, header)
	if err != nil {
		return Reading{}, err
	}
	if _, err := in.ReadByte(); err == nil {
		return Reading{}, errors.New("more follows the first array; save the matrix of losses alone")
	}
	game, err := theory.GameOf(shape[0], entries)
	if dtype[0] == 'f' || dtype[0] == 'c' {
		return Reading{game, []string{"each float is taken at its exact binary value"}}, err
	}
	return Reading{Game: game}, err
}

// readHeader guards against the library, which panics on a header that is cut short or laid out unusually.
func readHeader(in io.Reader) (header npy.Header, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	r, err := npy.NewReader(in)
	if err != nil {
		return header, err
	}
	return r.Header, nil
}

// entriesReader reads the data after a header, and gives the entries row by row.
type entriesReader func(io.Reader, npy.Header) ([]interval.Number, error)

// entriesOf does not use the library, which can miss that the data is cut short.
func entriesOf[T any](convert func(T) (interval.Number, bool)) entriesReader {
	return func(in io.Reader, header npy.Header) ([]interval.Number, error) {
		var order binary.ByteOrder = binary.LittleEndian
		if strings.Contains(header.Descr.Type, ">") {
			order = binary.BigEndian
		}
		rows, cols := header.Descr.Shape[0], header.Descr.Shape[1]
		lines, length := rows, cols
		if header.Descr.Fortran {
			lines, length = cols, rows
		}
		entries, values := make([]interval.Number, rows*cols), make([]T, length)
		for line := range lines {
			if err := binary.Read(in, order, values); err != nil {
				return nil, fmt.Errorf("the array is cut short: %w", err)
			}
			for k, value := range values {
				i, j := line, k
				if header.Descr.Fortran {
					i, j = k, line
				}
				entry, ok := convert(value)
				if !ok {
					return nil, fmt.Errorf("row %d, column %d: this is NaN, infinite or not real", i+1, j+1)
				}
				entries[i*cols+j] = entry
			}
		}
		return entries, nil
	}
}

func fromBool(b bool) (interval.Number, bool) {
	if b {
		return fromFloat(1.0)
	}
	return fromFloat(0.0)
}

func fromInteger[T int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](n T) (interval.Number, bool) {
	switch {
	case math.Abs(float64(n)) < 1<<53: // a float64 holds it exactly
		return fromFloat(float64(n))
	case n < 0:
		return interval.NumberOf(new(big.Rat).SetInt64(int64(n))), true
	}
	return interval.NumberOf(new(big.Rat).SetUint64(uint64(n))), true
}

func fromFloat[T float32 | float64](f T) (interval.Number, bool) {
	return interval.NumberOfFloat(float64(f))
}

// fromHalf converts subnormal numbers itself, since the library's Float32 gets them wrong.
func fromHalf(bits uint16) (interval.Number, bool) {
	const exponentBits, fractionBits, leastHalf = 0x7c00, 0x03ff, 0x1p-24
	h := float16.Float16Frombits(bits)
	if bits&exponentBits == 0 {
		return fromFloat(math.Copysign(float64(bits&fractionBits)*leastHalf, float64(h.Float32())))
	}
	return fromFloat(h.Float32())
}

func fromComplex[T complex64 | complex128](z T) (interval.Number, bool) {
	n, ok := fromFloat(real(complex128(z)))
	return n, ok && imag(complex128(z)) == 0
}
