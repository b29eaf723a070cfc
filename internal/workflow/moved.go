package workflow

// Deprecated: each runtime's package has its own Dialect. These go once their last callers have moved.
var GemiHub, Obsidian, Desktop = bare(false), bare(true), bare(false)

func bare(fenced bool) func() *Dialect {
	dialect := &Dialect{Fenced: fenced, Lenient: fenced, Types: map[string]NodeType{"sleep": {}, "set": {}, "http": {}}}
	return func() *Dialect { return dialect }
}
