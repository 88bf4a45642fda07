package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/forgetful/cmd/forgetful/internal/atomicfile"
)

// grace is how long a command has to stop by itself after Ctrl-C.
const grace = 500 * time.Millisecond

// watchForInterrupt makes the session's context, which Ctrl-C cancels. Some work cannot look at a context, such as one
// huge multiplication or a read from a terminal, so after the grace the process ends without it.
func (s *session) watchForInterrupt() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	s.ctx = ctx
	context.AfterFunc(ctx, func() {
		stop() // a second Ctrl-C ends the process at once
		time.Sleep(grace)
		if s.searching.Load() {
			s.note("finishing the findings; a second Ctrl-C drops them")
			return
		}
		atomicfile.Shut()
		os.Exit(interrupted)
	})
}
