package main

import "example.com/forgetful/dynamics"

type plotFlag struct{}

func (plotFlag) checkPlot() error { return nil }

func (plotFlag) savePlot(*session, dynamics.Match, int64, bool) error { return nil }
