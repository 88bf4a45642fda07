package proofs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/forgetful/interval"
	"example.com/forgetful/theory"
)

// FileVersion is the version of the results format that is written. Every earlier one stays readable.
const FileVersion = 1

// maxFileSize limits a results file, in bytes.
const maxFileSize = 64 << 20

// File is a results file. It serves as a baseline and holds witnesses.
type File struct {
	Version int      `json:"version"`
	Results []Result `json:"results"`
}

// Encode writes results in the current format.
func Encode(results []Result) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(File{FileVersion, append([]Result{}, results...)})
	return out.Bytes(), err
}

// Read reads a results file, in UTF-8 or, with a byte-order mark, UTF-16.
func Read(r io.Reader) ([]Result, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("a results file is limited to %d MiB", maxFileSize>>20)
	}
	// The version is read alone first, since a newer format may fit nothing else.
	var header struct {
		Version *int            `json:"version"`
		Results json.RawMessage `json:"results"`
	}
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(text, &header); {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("line %d: not a whole results file: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case err != nil || header.Version == nil:
		return nil, errors.New("not a results file: it has no version number")
	case *header.Version < 1 || *header.Version > FileVersion:
		return nil, fmt.Errorf("it has format version %d, and this program reads versions up to %d", *header.Version, FileVersion)
	}
	var raw []json.RawMessage
	if json.Unmarshal(header.Results, &raw) != nil || raw == nil {
		return nil, errors.New("not a results file: it has no list of results")
	}
	results := make([]Result, len(raw))
	for i := range raw {
		if err := results[i].decode(raw[i]); err != nil {
			return nil, fmt.Errorf("result %d: %w", i+1, err)
		}
	}
	return results, nil
}

func (r *Result) decode(text []byte) error {
	var required struct {
		Claim   string          `json:"claim"`
		Verdict *theory.Verdict `json:"verdict"`
	}
	if err := json.Unmarshal(text, r); err != nil {
		return err
	}
	if json.Unmarshal(text, &required) != nil || required.Claim == "" || required.Verdict == nil {
		return errors.New("it needs a claim and a verdict")
	}
	for _, figure := range r.watched() {
		if _, _, err := ends(figure.Value); errors.Is(err, interval.ErrSyntax) {
			return fmt.Errorf("%s: %w", figure.Name, err)
		}
	}
	if r.Witness != nil {
		return r.Witness.validate()
	}
	return nil
}

// ends reads an enclosure back.
func ends(e interval.Enclosure) (lo, hi Number, err error) {
	if err = lo.UnmarshalText([]byte(e.Lo)); err == nil {
		err = hi.UnmarshalText([]byte(e.Hi))
	}
	return lo, hi, err
}
