package source

import (
	"errors"
	"io/fs"
	"testing"
	"testing/fstest"
)

func TestDecode(t *testing.T) {
	for stored, want := range map[string]string{
		"é\r\n":                 "é\r\n",
		BOM + "a":               "a",
		BOM + "caf\xe9":         "caf\ufffd",
		"caf\xe9 au lait":       "caf\ufffd au lait",
		"\xff\xfea\x00\xe9\x00": "aé",
		"\xfe\xff\x00a":         "a",
		"":                      "",
	} {
		if got := Decode(stored); got != want {
			t.Errorf("%q gives %q, want %q", stored, got, want)
		}
		if got := NewFile("", stored).Stored(); got != stored {
			t.Errorf("%q is kept as %q", stored, got)
		}
	}
}

func TestReadFile(t *testing.T) {
	fsys := fstest.MapFS{"full": {Data: make([]byte, 1<<20)}, "over": {Data: make([]byte, 1<<20+1)}, "device": {Mode: fs.ModeDevice}}
	if stored, err := ReadFile(fsys, "full", 1); err != nil || len(stored) != 1<<20 {
		t.Errorf("a file at the limit gives %d bytes, %v", len(stored), err)
	}
	if _, err := ReadFile(fsys, "over", 1); !errors.As(err, new(*Limit)) {
		t.Errorf("a file over the limit gives %v", err)
	}
	if _, err := ReadFile(fsys, "device", 1); !errors.Is(err, ErrNotRegular) {
		t.Errorf("a device gives %v", err)
	}
}
