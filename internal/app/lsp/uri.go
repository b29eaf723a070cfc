package lsp

import (
	"net/url"
	"path"
	"runtime"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// pathOf returns the path in a disk.FS for a file URI. Others, such as that of an unnamed buffer, have none.
func pathOf(uri string) (string, bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || !path.IsAbs(parsed.Path) {
		return "", false
	}
	name := path.Clean(parsed.Path)
	if parsed.Host != "" && parsed.Host != "localhost" {
		return "/" + parsed.Host + name, runtime.GOOS == "windows" // a network share
	}
	return disk.Path(name), true
}

func uriOf(name string) string {
	uri := url.URL{Scheme: "file", Path: "/" + name}
	if share, ok := strings.CutPrefix(name, "/"); ok {
		uri.Host, uri.Path, _ = strings.Cut(share, "/")
	}
	return uri.String()
}
