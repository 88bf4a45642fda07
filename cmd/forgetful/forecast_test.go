package main

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestForecast(t *testing.T) {
	t.Parallel()
	type sighting struct {
		round        int64
		milliseconds time.Duration
	}
	steady := []sighting{{1, 0}, {10, 100}, {500, 500}, {1000, 1000}}
	for name, c := range map[string]struct {
		forecast
		seen []sighting
		want []string
	}{
		"short":      {forecast{rounds: 170_000}, steady, nil},
		"long":       {forecast{rounds: 600_000}, steady, []string{"about 10 minutes"}},
		"very long":  {forecast{rounds: 1e12}, steady, []string{"over a year"}},
		"exact":      {forecast{rounds: 100_000, slowing: true}, steady, []string{"about 3 days"}},
		"slows down": {forecast{rounds: 100_000}, append(steady, sighting{2000, 6000}), []string{"about 5 minutes"}},
		"restarts":   {forecast{rounds: 2000}, append(steady, sighting{1, 1100}, sighting{2, 1101}, sighting{300, 1600}), nil},
		"loses bits": {forecast{rounds: 1e6}, []sighting{{1, 0}, {1, 10}, {1000, 390}, {1, 400}}, []string{"about 146 days"}},
	} {
		var told []string
		for _, s := range c.seen {
			if seconds, announce := c.observe(s.round, time.Unix(0, 0).Add(s.milliseconds*time.Millisecond)); announce {
				told = append(told, roughly(seconds))
			}
		}
		assert.Equal(t, c.want, told, name)
	}
}

// firstNote keeps what is written, and then stops the command.
type firstNote struct {
	text string
	stop func()
}

func (n *firstNote) Write(text []byte) (int, error) {
	n.text += string(text)
	n.stop()
	return len(text), nil
}

func TestALongRunSaysSo(t *testing.T) {
	t.Parallel()
	for eta, want := range map[string]string{"0.1": `; --leap .*\n$`, "adaptive:1": `(hours|days|year)\n$`} {
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		note := &firstNote{stop: stop}
		args := words("run --algo omwu --delta 0.01 --rounds 1e12 --last --y-eta 0.1 --eta " + eta)
		assert.Equal(t, interrupted, execute(&session{ctx: ctx, out: io.Discard, err: note}, args))
		assert.Regexp(t, "^forgetful: this run will take .*"+want, note.text)
	}
}
