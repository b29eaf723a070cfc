// Package vet finds what will go wrong when a workflow that loads is run, without running it and without inputs.
package vet

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Report is all that is known to be wrong with one workflow.
type Report struct {
	Problems []Problem
	// Inputs are the names that the workflow's entry should list, in byte order. They are nil if it does not parse.
	Inputs []string
	// Slips were kept out of Inputs.
	Slips []Slip
	// Alike are pairs of inputs of which one may be a slip for the other.
	Alike [][2]string
}

// Slip is a name that is read and never set, and the problem that explains it.
type Slip struct {
	Name string
	Problem
}

// Problem is one fault, at the place where it is mended.
type Problem struct {
	source.Span
	Topic         Topic
	Level         severity.Level // zero for the usual level of its topic
	Age           Age
	Message, Help string
	Subject       string // tells it from others of its topic when lines move; the span's text by default
	// Fix mends it, if the author meant what Help assumes. It may be nil.
	Fix *source.Fix

	hidesRead bool // the author may have meant to read a name here
}

// Topic is a kind of problem. Each has its rule.
type Topic uint8

// The topics.
const (
	Property Topic = iota
	Placeholder
	Unset // the last of those that the first release had
	Value
	Condition
	Loop
	Call
	Script
	Unescaped
	Unportable
)

// Age decides whether a problem may fail a build that the first release passed. Only the topics up to Unset have one.
type Age uint8

// The ages.
const (
	Missed   Age = iota // the first release should have raised it, and did not
	Found               // the first release raised it too
	NewScope            // its rule did not cover it then
)

// Declared checks a workflow that a chat calls with the names in listed.
func Declared(w *workflow.Workflow, listed []string) *Report {
	return newChecker(w, listed, true).run()
}

// Called checks a workflow that only other workflows call. passed are the names that some call gives it; what a call lacks is that call's problem.
func Called(w *workflow.Workflow, passed []string) *Report { return newChecker(w, passed, false).run() }
