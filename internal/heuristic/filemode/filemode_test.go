package filemode

import (
	"encoding/binary"
	"io/fs"
	"maps"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

var tracked = []struct {
	name string
	mode uint32
}{{"link", 0o120000}, {"trip/" + strings.Repeat("long", 40), 0o100644}, {"trip/plain.sh", 0o100644}, {"trip/runs.sh", 0o100755}}

// indexOf writes the tracked files as git does. From version 3 on, each entry has extended flags.
func indexOf(version uint32, hashSize int) string {
	index := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("DIRC"), version), uint32(len(tracked)))
	previous := ""
	for _, file := range tracked {
		entry := make([]byte, statSize+hashSize+2)
		binary.BigEndian.PutUint32(entry[modeOffset:], file.mode)
		if version > 2 {
			entry[len(entry)-2] = extendedFlag >> 8
			entry = append(entry, 0, 0)
		}
		if version == 4 {
			if drop := len(previous); drop >= 128 {
				entry = append(entry, 0x80|byte(drop>>7-1))
			}
			entry = append(entry, byte(len(previous)&0x7f))
		}
		entry = append(entry, file.name+"\x00"...)
		for version < 4 && len(entry)%8 != 0 {
			entry = append(entry, 0)
		}
		index, previous = append(index, entry...), file.name
	}
	return string(index)
}

func TestParseIndex(t *testing.T) {
	want := map[string]uint32{}
	for _, file := range tracked {
		want[file.name] = file.mode
	}
	for version := uint32(2); version <= 4; version++ {
		for _, hashSize := range []int{20, 32} {
			if got := parseIndex(indexOf(version, hashSize), hashSize); !maps.Equal(got, want) {
				t.Errorf("version %d with %d-byte hashes: got %v", version, hashSize, got)
			}
		}
	}
}

func TestExecuteBit(t *testing.T) {
	const untrusted = "[core]\n\tfileMode = false\n"
	onDisk := OnDisk
	if runtime.GOOS == "windows" {
		onDisk = None
	}
	for title, test := range map[string]struct {
		git        map[string]string
		mode       fs.FileMode
		plain, run Lack
	}{
		"no bit on disk":        {map[string]string{"repo/.git/config": "[core]\n\tfilemode = true\n"}, 0o644, onDisk, onDisk},
		"bit on disk":           {nil, 0o755, None, None},
		"no modes at all":       {nil, 0, None, None},
		"every file has it":     {map[string]string{"repo/.git/config": untrusted, "repo/.git/index": indexOf(2, 20)}, 0o777, InGit, None},
		"nothing is staged yet": {map[string]string{"repo/.git/config": untrusted}, 0o666, None, None},
		"linked work tree": {map[string]string{
			"repo/.git": "gitdir: /main/.git/worktrees/a\n", "main/.git/config": untrusted,
			"main/.git/worktrees/a/commondir": "../..\n", "main/.git/worktrees/a/index": indexOf(4, 20),
		}, 0o666, InGit, None},
	} {
		script := &fstest.MapFile{Data: []byte("#!/bin/sh\n"), Mode: test.mode}
		fsys := fstest.MapFS{"repo/trip/plain.sh": script, "repo/trip/runs.sh": script}
		for name, text := range test.git {
			fsys[name] = &fstest.MapFile{Data: []byte(text)}
		}
		folder := bundle.Open(bundle.Location{FS: fsys, Dir: "repo/trip", Repository: "repo"})
		if plain, run := ExecuteBit(folder, "plain.sh"), ExecuteBit(folder, "runs.sh"); plain != test.plain || run != test.run {
			t.Errorf("%s: got %d and %d, want %d and %d", title, plain, run, test.plain, test.run)
		}
	}
}

func FuzzParseIndex(f *testing.F) {
	f.Add(indexOf(2, 20))
	f.Add(indexOf(4, 20))
	f.Fuzz(func(t *testing.T, index string) {
		for name := range parseIndex(index, 20) {
			if len(name) > longestPath {
				t.Errorf("a name of %d bytes", len(name))
			}
		}
	})
}
