package proof

// place stands for the keys and indexes that lead to a value. It is a number, since they may be many times longer than the value.
type place int32

// The places that no step leads to.
const (
	top place = iota
	aComment
	unread
	firstStep
)

// step leads from a place to one inside it: by a key, by the index of an item, or by one of the two below.
type step struct {
	from  place
	index int32
	key   string
}

// The indexes that are no item's.
const (
	byKey   = -1 - iota
	byEntry // the key names a list, and the file of an entry in it if that has one
)

// places numbers the places of the texts that are compared.
type places map[step]place

func (p places) after(s step) place {
	to, known := p[s]
	if !known {
		to = firstStep + place(len(p))
		p[s] = to
	}
	return to
}
