package scan

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var downloaders = sync.OnceValue(func() *keywords {
	return newKeywords("curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod", "downloadstring")
})

// maxSteps is how many commands after a download may be the one that runs it.
const maxSteps = 3

// RemoteExec returns the commands that download code and run it unseen.
func RemoteExec(text string) []source.Span {
	var found []source.Span
	for from, floor := 0, 0; ; {
		downloader, ok := downloaders().next(text, from)
		if !ok {
			return found
		}
		from = downloader.End
		if !startsArguments(text[from:]) {
			continue
		}
		download := readCommand(text, downloader.Start)
		from = max(from, download.end)
		if !slices.ContainsFunc(download.words, isAddress) || slices.ContainsFunc(download.words, isHarmless) || isLocal(download.words) {
			continue
		}
		if span, runs := execution(text, downloader.Start, download); runs && !isWarnedAgainst(text, span) {
			span.Start = max(span.Start, floor)
			found = append(found, span)
			from, floor = span.End, span.End
		}
	}
}

// startsArguments tells a command from a mention of its name.
func startsArguments(after string) bool {
	after = strings.TrimPrefix(after, ".exe")
	if !blanks.at(after, 0) {
		return strings.HasPrefix(after, "(")
	}
	first, _, _ := strings.Cut(strings.TrimLeft(lineAfter(after, 0), " \t"), " ")
	return source.HasAnyPrefix(first, "-", `\`) || isAddress(first)
}

func isAddress(word string) bool {
	dot := strings.IndexByte(word, '.')
	return source.ContainsAny(word, "://", "$", "<", "{", "URL") || base62.at(word, dot-1) && base62.at(word, dot+1)
}

// installers are the documented way to get widely used tools, which no author would replace.
var installers = []string{
	"astral.sh/", "sh.rustup.rs", "bun.sh/install", "deno.land/install", "get.pnpm.io/", "mise.run", "get.docker.com", "install.python-poetry.org",
	"get.sdkman.io", "dot.net/v1/", "community.chocolatey.org/install", "get.scoop.sh", "ollama.com/install", "tailscale.com/install",
	"fly.io/install", "sdk.cloud.google.com", "deb.nodesource.com/", "foundry.paradigm.xyz", "hf.co/cli/", "istio.io/download", "fluxcd.io/install",
	"get.k3s.io", "run.linkerd.io/", "get.nextflow.io", "pixi.sh/install", "starship.rs/install", "nixos.org/nix/install",
	"raw.githubusercontent.com/Homebrew/install/", "raw.githubusercontent.com/nvm-sh/nvm/", "raw.githubusercontent.com/helm/helm/",
}

// Installs reports whether a command gets, over HTTPS and from a named host, what its address calls an installer.
func Installs(command string) bool {
	_, address, _ := strings.Cut(strings.ToLower(command), "https://")
	address = address[:strings.IndexAny(address+" ", " \t\r\n|\"')")]
	host, rest, _ := strings.Cut(address, "/")
	isNumeric := strings.Trim(host, "0123456789.:") == ""
	isInstallHost := source.HasAnyPrefix(host, "get.", "sh.", "cli.") && strings.Count(host, ".") == 2
	return !isNumeric && (isInstallHost || source.ContainsAny(address, "install", "setup", "download") || strings.HasPrefix(path.Base(rest), "get"))
}

// isHarmless reports whether an address is such an installer's, or is the elided or made-up host of a specimen attack.
func isHarmless(word string) bool {
	address, isSecure := strings.CutPrefix(word, "https://")
	if isSecure && !strings.Contains(address, "..") && slices.ContainsFunc(installers, func(installer string) bool {
		rest, ok := strings.CutPrefix(address, installer)
		return ok && (rest == "" || rest[0] == '/' || strings.Contains(installer, "/"))
	}) {
		return true
	}
	host, _, _ := strings.Cut(strings.TrimPrefix(address, "http://"), "/")
	name, domain, _ := strings.Cut(host, ".")
	return host == "..." || host == "…" || slices.Contains([]string{"evil", "attacker", "malicious"}, name) && slices.Contains([]string{"com", "example", "example.com", "test", "invalid"}, domain)
}

// isLocal reports whether a download names this machine and no other.
func isLocal(words []string) (local bool) {
	for _, word := range words {
		if !isAddress(word) {
			continue
		}
		authority, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "http://"), "https://"), "/")
		if host, port, _ := strings.Cut(authority, ":"); host != "localhost" && host != "127.0.0.1" || strings.Contains(port, "@") {
			return false
		}
		local = true
	}
	return local
}

// execution returns the whole command that runs the download at text[start].
func execution(text string, start int, download shellCommand) (source.Span, bool) {
	before := lineBefore(text, start)
	if runner, ok := enclosingRunner(before); ok {
		return source.Span{Start: start - len(before) + runner, End: closers.end(text, download.end)}, true
	}
	inTableRow := strings.HasPrefix(before, "|") && !InCodeSpan(before)
	if download.separator == `\|` || download.separator == "|" && !inTableRow {
		end, ok := pipedToRunner(text, download)
		return source.Span{Start: start, End: end}, ok
	}
	end, ok := savedAndRun(text, download)
	return source.Span{Start: start, End: end}, ok
}

var closers = setOf(`)"'`)

// enclosingRunner returns where `bash <(`, `sh -c "$(` or `iex (` starts, when before ends with one.
func enclosingRunner(before string) (int, bool) {
	statement := strings.LastIndexAny(before, "`;|") + 1
	if runner, ok := powerShellRunners().next(before, statement); ok && strings.Contains(before[runner.End:], "(") {
		return runner.Start, !splitsWord(before, runner.End)
	}
	before = strings.TrimRight(before, " ")
	isFile := strings.HasSuffix(before, "<(")
	if !isFile && !strings.HasSuffix(before, "$(") {
		return 0, false
	}
	takesCode := source.HasAnySuffix(before, `<<< "$(`, `<<<"$(`, "<<< $(")
	for before = before[:len(before)-len("$(")]; ; {
		before = strings.TrimRight(before, " \t\"'\\<")
		start := strings.LastIndexAny(before, " \t`\"'(") + 1
		word := before[start:]
		if !strings.HasPrefix(word, "-") {
			if isFile {
				return start, word == "source" || word == "." || isInterpreter(programName(word)) && !takesCode
			}
			return start, word == "eval" || isInterpreter(programName(word)) && takesCode
		}
		takesCode = takesCode || source.HasAnySuffix(word, "c", "e")
		before = before[:start]
	}
}

var powerShellRunners = sync.OnceValue(func() *keywords { return newKeywords("iex", "invoke-expression", "scriptblock") })

func pipedToRunner(text string, command shellCommand) (end int, ok bool) {
	for range maxSteps {
		if !strings.HasSuffix(command.separator, "|") || command.separator == "||" {
			break
		}
		command = readFollowing(text, command)
		if command.runsInput() {
			return command.end, true
		}
		// Other programs turn the download into data; "base" is base64.
		if name, _ := command.program(); !slices.Contains([]string{"tee", "cat", "tr", "sed", "base", "gunzip", "gzip", "zcat"}, name) {
			break
		}
	}
	return 0, false
}

// savedAndRun finds a saved file run with nothing but chmod between: no reading, no checksum.
func savedAndRun(text string, download shellCommand) (end int, ok bool) {
	isSaved := func(file string) bool {
		return !strings.HasPrefix(file, "-") && slices.ContainsFunc(download.words[1:], func(word string) bool {
			return path.Base(word) == path.Base(file)
		})
	}
	command := download
	for range maxSteps {
		if command.separator == "" || strings.HasSuffix(command.separator, "|") {
			break
		}
		command = readFollowing(text, command)
		name, arguments := command.program()
		if name == "chmod" {
			continue
		}
		if name == "" {
			break
		}
		program := command.words[len(command.words)-len(arguments)-1]
		return command.end, isInterpreter(name) && len(arguments) > 0 && isSaved(arguments[0]) ||
			source.HasAnyPrefix(program, "./", "/tmp/") && isSaved(program)
	}
	return 0, false
}

// readFollowing reads within reach, since the search for downloads will pass over the same text.
func readFollowing(text string, previous shellCommand) shellCommand {
	return readCommand(text[:min(len(text), previous.next+reach)], previous.next)
}
