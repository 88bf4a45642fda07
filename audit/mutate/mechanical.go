package main

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// part is some of the trusted code. A fault meets the tests of its own package, and then those of the others here.
type part struct {
	name     string
	files    []string
	packages []string
}

var parts = []part{
	{"kernel", []string{"prover/kernel/*.go"}, []string{"./prover"}},
	{"hypotheses", []string{"prover/check.go", "prover/statement.go", "proofs/kernel.go", "proofs/argument.go"}, []string{"./proofs", "./proofs/theorem"}},
	{"turns", []string{
		"dynamics/leap/move.go", "dynamics/leap/gate.go", "dynamics/leap/trap.go", "dynamics/leap/cell.go",
		"dynamics/leap/survey.go", "dynamics/leap/form.go",
	}, []string{"./dynamics/lap"}},
	{"arithmetic", []string{
		"interval/big.go", "interval/bigfield.go", "interval/biground.go", "interval/bigexp*.go", "interval/bigseries.go", "interval/bigroot.go",
		"interval/nat*.go", "interval/reach.go", "interval/floatlog.go",
	}, nil},
}

// Each entry of harmless.txt is a fault as the audit prints it, and then an indented reason.
//
//go:embed harmless.txt
var harmlessList string

var harmlessPattern = regexp.MustCompile(`(?m)^(\S+\.go: .*?)\r?\n +(.*?)\r?$`)

func harmless() map[string]string {
	reasons := map[string]string{}
	for _, m := range harmlessPattern.FindAllStringSubmatch(harmlessList, -1) {
		reasons[m[1]] = m[2]
	}
	return reasons
}

// faults lists every fault that the rules give, shuffled by a hash of its description. So an edit elsewhere in the
// code does not change which ones come first.
func (p part) faults(root, seed string) (all []fault, _ error) {
	for _, pattern := range p.files {
		files, err := fs.Glob(os.DirFS(root), pattern)
		if err != nil || len(files) == 0 {
			return nil, fmt.Errorf("%s matches no file", pattern)
		}
		for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			found, err := faultsIn(root, file, p.packages)
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
	}
	slices.SortFunc(all, func(a, b fault) int {
		x, y := sha256.Sum256([]byte(seed+a.String())), sha256.Sum256([]byte(seed+b.String()))
		return bytes.Compare(x[:], y[:])
	})
	return all, nil
}

func faultsIn(root, file string, others []string) (all []fault, _ error) {
	source, err := os.ReadFile(filepath.Join(root, file))
	if err != nil {
		return nil, err
	}
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, file, source, 0)
	if err != nil {
		return nil, err
	}
	own := "./" + path.Dir(file)
	packages := append([]string{own}, slices.DeleteFunc(slices.Clone(others), func(p string) bool { return p == own })...)
	for _, declaration := range tree.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		for node := range ast.Preorder(function.Body) {
			for _, e := range editsOf(node) {
				from, to := positions.Position(e.from).Offset, positions.Position(e.to).Offset
				changed := slices.Concat(source[:from], []byte(e.text), source[to:])
				all = append(all, fault{file, function.Name.Name + ": " + marked(source, from, to, e.text), changed, packages})
			}
		}
	}
	return all, nil
}

// marked is the line of an edit, with the edit as «old→new».
func marked(source []byte, from, to int, text string) string {
	before := source[bytes.LastIndexByte(source[:from], '\n')+1 : from]
	after, _, _ := bytes.Cut(source[to:], []byte("\n"))
	after, _, _ = bytes.Cut(after, []byte("//"))
	return strings.Join(strings.Fields(fmt.Sprintf("%s«%s→%s»%s", before, source[from:to], text, after)), " ")
}
