- id: skillcheck-diff
  name: skillcheck (what the commit breaks)
  description: Fail on the findings that the commit adds, also through a deleted file or a renamed skill, and on no older one.
  entry: skillcheck diff HEAD --staged
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0

# pre-commit puts the staged files after args, and "--" keeps a name that starts with a dash from being read as a flag.
# A user's own args replace it, so exclude also leaves out any file that is named like one, such as "--fix".
- id: skillcheck
  name: skillcheck
  description: Check the skills that own a staged file. It is never told of a deleted one, which skillcheck-diff sees.
  entry: skillcheck lint --allow-empty
  args: ["--"]
  exclude: ^-+[a-z][a-z-]*(=|$)
  language: golang
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: skillcheck-migrate
  name: skillcheck migrate
  description: Move legacy workflow lists into skill-capabilities blocks and update their inputs, in the skills that the commit touches.
  entry: skillcheck migrate --write --allow-empty
  args: ["--"]
  exclude: ^-+[a-z][a-z-]*(=|$)
  language: golang
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: skillcheck-all
  name: skillcheck (all skills)
  description: Check every skill, and so also see what a deleted file or a changed configuration breaks.
  entry: skillcheck lint --allow-empty
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

# It takes no file names, since a changed workflow may be called by a neighbour's tests.
- id: skillcheck-test
  name: skillcheck test
  description: Run each skill's workflow tests, and replay its trigger sets.
  entry: skillcheck test --allow-empty
  language: golang
  pass_filenames: false
  files: (?i)(^|/)(skill\.md|(workflows|tests|evals)/.*)$
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
