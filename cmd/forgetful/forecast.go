package main

import (
	"fmt"
	"math"
	"time"
)

const (
	// longRun is the time from which a run is announced.
	longRun = 3 * time.Minute
	// sampleTime is enough to judge the pace by.
	sampleTime = 400 * time.Millisecond
	// slowingPower is how time grows with the rounds t when numbers have about t bits, as a product then costs t^1.5.
	slowingPower = 2.5
)

// forecast tells from the pace of a stepped run, once, that it will be long.
type forecast struct {
	rounds int64
	// slowing is set if later rounds cost more, as their numbers are longer.
	slowing bool

	start, restart time.Time // of the run, and of its latest attempt
	attempts       int
	furthest       int64
	sampled, told  bool
}

// observe takes a round from [dynamics.Options.Progress], and returns the length of the whole run if it is time to
// announce that.
func (f *forecast) observe(round int64, now time.Time) (seconds float64, announce bool) {
	if round == 1 {
		if f.attempts == 0 {
			f.start = now
		}
		f.restart = now
		f.attempts++
	}
	f.furthest = max(f.furthest, round)
	if attempt := now.Sub(f.restart); attempt >= sampleTime {
		seconds = attempt.Seconds() * float64(f.rounds) / float64(round)
	}
	// A run that has twice raised its precision keeps losing bits. That is weighed once, since afterwards an attempt
	// that has yet to catch up would make the run look slower than it is.
	slowing := f.slowing || f.attempts > 2
	if elapsed := now.Sub(f.start); slowing && elapsed >= sampleTime && !f.sampled {
		f.sampled = true
		seconds = elapsed.Seconds() * math.Pow(float64(f.rounds)/float64(f.furthest), slowingPower)
	}
	announce = !f.told && seconds > longRun.Seconds()
	f.told = f.told || announce
	return seconds, announce
}

// roughly words a time of a few minutes or more.
func roughly(seconds float64) string {
	minutes := seconds / 60
	hours := minutes / 60
	days := hours / 24
	switch {
	case hours < 2:
		return fmt.Sprintf("about %.0f minutes", minutes)
	case days < 2:
		return fmt.Sprintf("about %.0f hours", hours)
	case days < 365:
		return fmt.Sprintf("about %.0f days", days)
	}
	return "over a year"
}
