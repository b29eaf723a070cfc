name: skillcheck
description: Check agent skills, and on a pull request sum up the change and fail only on what is new.
inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: .
  target:
    description: Runtimes to check for, with commas. The default is the configuration's, or else auto.
  fail-on:
    description: Fail on a finding at or above error, warning or info.
    default: warning
  edition:
    description: The newest edition whose rules can fail the step. The default is the configuration's, or else 1.
  base:
    description: >-
      What to compare with, so that only new findings fail: a branch, a tag or a commit.
      With auto it is the base of a pull request or merge group, and on other events every finding counts, as it always does with none.
    default: auto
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

    - name: Find the base
      id: base
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        base=${INPUT_BASE:-auto}
        if [[ $base == auto ]]; then
          base=none
          head=$(git rev-parse --verify --quiet HEAD 2>/dev/null) || head=
          if [[ -n $head && -n $EVENT_BASE && ($GITHUB_EVENT_NAME != pull_request_target || $head == "$EVENT_HEAD") ]]; then
            base=$EVENT_BASE
            fetch=(--unshallow origin "$base" "$head")
            # GitHub's own merge may be on a later commit than the event names. Its first parent is the base, and needs no history.
            read -ra parents <<<"$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | tr '\n' ' ')"
            if [[ $head == "$GITHUB_SHA" && ${#parents[@]} == 2 && ${parents[1]} == "$EVENT_HEAD" ]]; then
              base=${parents[0]}
              fetch=(--depth=2 origin "$head")
            elif [[ $(git rev-parse --is-shallow-repository) == false ]]; then
              fetch=(origin "$base")
            fi
            git merge-base "$base" HEAD >/dev/null 2>&1 || git fetch --quiet --no-tags --no-recurse-submodules "${fetch[@]}" || true
            # The second command makes a partial clone fetch the base's files.
            if ! common=$(git merge-base "$base" HEAD 2>/dev/null) || ! git diff --shortstat "$common" HEAD >/dev/null; then
              echo "::warning title=skillcheck::The base could not be fetched, so every finding counts. Give actions/checkout fetch-depth: 0."
              base=none
            fi
          fi
        fi
        echo "base=${base%%$'\n'*}" >>"$GITHUB_OUTPUT"

    - name: Check the skills
      shell: bash
      # An input that is written into the script would be run as code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_EDITION: ${{ inputs.edition }}
        BASE: ${{ steps.base.outputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=("--fail-on=${INPUT_FAIL_ON:-warning}")
        if [[ -n $INPUT_TARGET ]]; then args+=("--target=$INPUT_TARGET"); fi
        if [[ -n $INPUT_CONFIG ]]; then args+=("--config=$INPUT_CONFIG"); fi
        if [[ -n $INPUT_BASELINE ]]; then args+=("--baseline=$INPUT_BASELINE"); fi
        if [[ -n $INPUT_EDITION ]]; then args+=("--edition=$INPUT_EDITION"); fi
        paths=()
        while read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<<"$INPUT_PATHS"

        skillcheck=$RUNNER_TEMP/skillcheck/skillcheck
        status=0
        if [[ $BASE == none ]]; then
          "$skillcheck" lint --format=github "${args[@]}" -- "${paths[@]}" || status=$?
        else
          "$skillcheck" diff --format=github "${args[@]}" -- "$BASE" "${paths[@]}" || status=$?
        fi
        # Code scanning needs every finding, and tells the new ones itself. So only a failure to write them counts here.
        if [[ -n $INPUT_SARIF_FILE ]]; then
          "$skillcheck" lint --format=sarif "--output=$INPUT_SARIF_FILE" "${args[@]}" -- "${paths[@]}" || status=$(($? > 1 ? 2 : status))
        fi
        exit "$status"
