package main

type reportCmd struct{}

func (reportCmd) Run(*session) error { return nil }
