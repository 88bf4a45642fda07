// Package result is the results file, and baselines.
//
// [Encode] writes results and [Read] reads them back. [Regressions] compares results with a baseline, and [StatusOf]
// sums them up.
package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/forgetful/internal/decimal"
	"example.com/forgetful/interval"
	"example.com/forgetful/proofs"
	"example.com/forgetful/theory"
)

// version is the version of the results format that is written. Every earlier one stays readable.
const version = 1

// maxFileSize limits a results file, in bytes.
const maxFileSize = 64 << 20

// file is a results file. It serves as a baseline and holds witnesses.
type file struct {
	Version int             `json:"version"`
	Results []proofs.Result `json:"results"`
}

// Encode writes results in the current format.
func Encode(results []proofs.Result) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(file{version, append([]proofs.Result{}, results...)})
	return out.Bytes(), err
}

// Read reads a results file, in UTF-8 or, with a byte-order mark, UTF-16.
func Read(r io.Reader) ([]proofs.Result, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("a results file is limited to %d MiB", maxFileSize>>20)
	}
	// The results are left as text at first, since those of a newer format may fit nothing here.
	var header struct {
		Version *int              `json:"version"`
		Results []json.RawMessage `json:"results"`
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(text, &header); { // which goes on past a member of the wrong type
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("line %d: not a whole results file: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case header.Version == nil || err != nil && *header.Version == 0:
		return nil, errors.New("not a results file: it has no version number")
	case *header.Version < 1 || *header.Version > version:
		return nil, fmt.Errorf("it has format version %d, and this program reads versions up to %d", *header.Version, version)
	case err != nil || header.Results == nil:
		return nil, errors.New("not a results file: it has no list of results")
	}
	results := make([]proofs.Result, len(header.Results))
	for i, text := range header.Results {
		if err := decode(text, &results[i]); err != nil {
			return nil, fmt.Errorf("result %d: %w", i+1, err)
		}
	}
	return results, nil
}

// noVerdict shows that a result has no verdict, where the zero value would read as undecided.
const noVerdict = ^theory.Verdict(0)

func decode(text []byte, r *proofs.Result) error {
	r.Verdict = noVerdict
	if err := json.Unmarshal(text, r); err != nil {
		return err
	}
	if r.Claim == "" || r.Verdict == noVerdict {
		return errors.New("it needs a claim and a verdict")
	}
	for _, figure := range watched(*r) {
		if _, _, err := decimal.Ends(figure.Value); errors.Is(err, interval.ErrSyntax) {
			return fmt.Errorf("%s: %w", figure.Name, err)
		}
	}
	return nil
}
