package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// A listed fault is a line with a file and a description, the text to find after "-", and the text to plant after "+".
//
//go:embed faults
var faultFiles embed.FS

var faultPattern = regexp.MustCompile(`(?m)^(\S+\.go): (.*)\n- (.*)\n\+ (.*)$`)

// faultList joins the files. They are embedded, so reading them cannot fail.
func faultList() string {
	var list strings.Builder
	names, _ := fs.Glob(faultFiles, "faults/*")
	for _, name := range names {
		text, _ := faultFiles.ReadFile(name)
		list.Write(text)
		list.WriteByte('\n')
	}
	return strings.ReplaceAll(list.String(), "\r", "")
}

func listed(root string) (all []fault, _ error) {
	for _, m := range faultPattern.FindAllStringSubmatch(faultList(), -1) {
		file, description, old, planted := m[1], m[2], m[3], m[4]
		source, err := os.ReadFile(filepath.Join(root, file))
		if err != nil {
			return nil, err
		}
		if n := strings.Count(string(source), old); n != 1 {
			return nil, fmt.Errorf("%s: %q occurs %d times", file, old, n)
		}
		changed := strings.Replace(string(source), old, planted, 1)
		all = append(all, fault{file, description, []byte(changed), []string{"./" + path.Dir(file), "./..."}})
	}
	return all, nil
}
