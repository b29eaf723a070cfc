package source

// Limit says that a file is past a stated limit of size or nesting, and so was not read on.
type Limit struct {
	Offset int    // where the limit was passed
	What   string // completes "the file has …": "more than 100 levels of nested quotes or lists"
}

func (l *Limit) Error() string { return "it has " + l.What }
