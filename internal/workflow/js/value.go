// Package js copies the habits of JavaScript that show in a workflow: how numbers are read and printed,
// the order of an object's keys, and text that is counted in UTF-16 units.
package js

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Value is a String, Number, Bool, Null, List or *Object. A nil Value is undefined.
type Value interface{ appendJSON(out []byte) []byte }

type (
	// String is UTF-8, in which half of a surrogate pair may stand alone as three bytes.
	String string
	// Number is a 64-bit float.
	Number float64
	// Bool is true or false.
	Bool bool
	// Null is null.
	Null struct{}
	// List is an array.
	List []Value
)

// Object maps keys to values. The zero value is empty, and a nil *Object can be read.
type Object struct {
	members []member
	index   map[string]int // into members, once they are too many to search
}

type member struct {
	key   string
	value Value
}

// Len is the number of keys.
func (o *Object) Len() int {
	if o == nil {
		return 0
	}
	return len(o.members)
}

func (o *Object) find(key string) int {
	switch {
	case o == nil:
	case o.index == nil:
		return slices.IndexFunc(o.members, func(m member) bool { return m.key == key })
	default:
		if i, ok := o.index[key]; ok {
			return i
		}
	}
	return -1
}

// Get returns the value of key, or nil.
func (o *Object) Get(key string) Value {
	if i := o.find(key); i >= 0 {
		return o.members[i].value
	}
	return nil
}

// Set gives key a value, and returns o. A key that is set again keeps its place.
func (o *Object) Set(key string, value Value) *Object {
	const mostSearched = 16
	if i := o.find(key); i >= 0 {
		o.members[i].value = value
		return o
	}
	o.members = append(o.members, member{key, value})
	if len(o.members) > mostSearched {
		if o.index == nil {
			o.index = map[string]int{}
		}
		for i := len(o.index); i < len(o.members); i++ {
			o.index[o.members[i].key] = i
		}
	}
	return o
}

// All yields the keys that are whole numbers in rising order, and then the rest in the order they were set.
func (o *Object) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if o == nil {
			return
		}
		members := o.members
		if !slices.IsSortedFunc(members, compareMembers) {
			members = slices.SortedStableFunc(slices.Values(members), compareMembers)
		}
		for _, m := range members {
			if !yield(m.key, m.value) {
				return
			}
		}
	}
}

func compareMembers(a, b member) int { return cmp.Compare(arrayIndex(a.key), arrayIndex(b.key)) }

// notAnIndex is one past the highest index of a list.
const notAnIndex = 1<<32 - 1

func arrayIndex(key string) uint64 {
	if key == "" || !isDigit(key[0]) || key[0] == '0' && key != "0" {
		return notAnIndex
	}
	index, err := strconv.ParseUint(key, 10, 32)
	if err != nil {
		return notAnIndex
	}
	return index
}

// Member returns value[key], or nil. Lists and text answer "length" and indexes; inherited members are not copied.
func Member(value Value, key string) Value {
	switch value := value.(type) {
	case *Object:
		return value.Get(key)
	case List:
		if key == "length" {
			return Number(len(value))
		}
		if i := arrayIndex(key); i < uint64(len(value)) {
			return value[i]
		}
	case String:
		if key == "length" {
			return Number(Length(string(value)))
		}
		return unitAt(string(value), arrayIndex(key))
	}
	return nil
}

// Text is a value as it goes into text: a string as it is, a number printed, and the rest as compact JSON.
func Text(value Value) string {
	switch value := value.(type) {
	case String:
		return string(value)
	case Number:
		return FormatNumber(float64(value))
	}
	return JSON(value)
}

// Coerce is String(value), which unlike Text does not make JSON of a list or an object.
func Coerce(value Value) string {
	switch value := value.(type) {
	case *Object:
		return "[object Object]"
	case List:
		texts := make([]string, len(value))
		for i, item := range value {
			if _, null := item.(Null); !null {
				texts[i] = Coerce(item)
			}
		}
		return strings.Join(texts, ",")
	}
	return Text(value)
}
