package matrixfile

import (
	"regexp"
	"sync"
)

// pattern is compiled when it is first used, since most commands read no game.
func pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
