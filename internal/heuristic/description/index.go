package description

// index says which texts of a listing hold each term. Overlap and ranking both search it.
type index struct {
	ids map[string]int
	// holders lists, for each term's id, the texts that hold it, in order.
	holders [][]holder
	room    []holder
}

// holder is a text, by its number, and what a term weighs in it.
type holder struct {
	text   int
	weight float64
}

// id returns the number of the term with this key, and gives it one if it is new.
func (x *index) id(key string) int {
	id, known := x.ids[key]
	if !known {
		if x.ids == nil {
			x.ids = map[string]int{}
		}
		id = len(x.holders)
		// Most terms have one holder, so room for it is cut from a block.
		if len(x.room) == 0 {
			x.room = make([]holder, 128)
		}
		x.ids[key], x.holders, x.room = id, append(x.holders, x.room[:0:1]), x.room[1:]
	}
	return id
}

// add notes that a text holds a term. Texts are added in order.
func (x *index) add(id, text int, weight float64) {
	if all := x.holders[id]; len(all) > 0 && all[len(all)-1].text == text {
		all[len(all)-1].weight += weight
	} else {
		x.holders[id] = append(all, holder{text, weight})
	}
}
