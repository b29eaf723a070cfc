version: 2
project_name: skillcheck

builds:
  - main: ./cmd/skillcheck
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    tags: [urfave_cli_no_docs] # leaves out the man page generator, which nothing calls
    ldflags: ["-s -w -X github.com/skillcheck-dev/skillcheck/internal/app/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, "*.schema.json", docs/*.md]

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ .Version }}-snapshot.{{ .ShortCommit }}"
