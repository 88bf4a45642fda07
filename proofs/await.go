package proofs

import (
	"context"
	"errors"
	"time"
)

var errExited = errors.New("a check ended its goroutine, as t.Fatal does")

// await runs the work on a goroutine of its own, and stops waiting for it when the context ends. Some work cannot
// look at a context, such as a user's check or one huge multiplication.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, zero T
	err := errExited // unless the work returns
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = work()
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// lingering is a context that ends some time after its parent does.
func lingering(parent context.Context, after time.Duration) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	detach := context.AfterFunc(parent, func() { time.AfterFunc(after, cancel) })
	return ctx, func() {
		detach()
		cancel()
	}
}
