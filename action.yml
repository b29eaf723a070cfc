name: skillcheck
description: Check agent skills, annotate the pull request, and sum up their token costs.
inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: .
  target:
    description: Runtimes to check for, with commas. The default is the configuration's, or else auto.
  fail-on:
    description: Fail on a finding at or above error, warning or info.
    default: warning
  config:
    description: A configuration file to read instead of the nearest .skillcheck.yaml.
  baseline:
    description: A file of accepted findings to read instead of the configuration's.
  sarif-file:
    description: Also write the findings to this file as SARIF.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build skillcheck
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      run: GOBIN="$RUNNER_TEMP/skillcheck" go install -buildvcs=false -tags urfave_cli_no_docs ./cmd/skillcheck

    - name: Check the skills
      shell: bash
      # An input that is written into the script would be run as code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=("--fail-on=${INPUT_FAIL_ON:-warning}")
        if [[ -n $INPUT_TARGET ]]; then args+=("--target=$INPUT_TARGET"); fi
        if [[ -n $INPUT_CONFIG ]]; then args+=("--config=$INPUT_CONFIG"); fi
        if [[ -n $INPUT_BASELINE ]]; then args+=("--baseline=$INPUT_BASELINE"); fi
        args+=(--)
        while read -r path; do
          if [[ -n $path ]]; then args+=("$path"); fi
        done <<<"$INPUT_PATHS"

        status=0
        "$RUNNER_TEMP/skillcheck/skillcheck" lint --format=github "${args[@]}" || status=$?
        if [[ -n $INPUT_SARIF_FILE ]]; then
          "$RUNNER_TEMP/skillcheck/skillcheck" lint --format=sarif "--output=$INPUT_SARIF_FILE" "${args[@]}" || status=$((status > $? ? status : $?))
        fi
        exit "$status"
