package atomicfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A second name for the old file shows, on any system, whether a write went into it.
func TestTheOldFileIsNeverWrittenTo(t *testing.T) {
	dir := t.TempDir()
	path, second := filepath.Join(dir, "results.json"), filepath.Join(dir, "second")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.NoError(t, os.Link(path, second))
	require.NoError(t, Write(path, []byte("new")))

	var modes []os.FileMode
	for name, want := range map[string]string{path: "new", second: "old"} {
		got, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, want, string(got))
		info, err := os.Stat(name)
		require.NoError(t, err)
		modes = append(modes, info.Mode())
	}
	assert.Equal(t, modes[0], modes[1])
}
