name: plan
nodes:
  - {id: start, type: set, name: i, value: 0}
  - {id: empty, type: set, name: list, value: ""}
  - id: each
    type: while
    condition: "{{i}} < {{towns.length}}"
    trueNext: ask
    falseNext: weigh
  - id: ask
    type: command
    prompt: 'Name one thing to pack for {{towns[i]}} in {{month}}. Answer as JSON: {"item": "...", "grams": 0}'
    saveTo: thing
  - id: add
    type: set
    name: list
    value: "{{list}}- {{thing.item}}: {{thing.grams}} g\n"
  - {id: step, type: set, name: i, value: "{{i}} + 1", next: each}
  - id: weigh
    type: workflow
    path: skills/packing/workflows/weigh.yaml
    input: '{"list": "{{list:json}}"}'
    output: kilos=kilos
  - id: save
    type: drive-file
    path: trips/packing
    content: "{{list}}\nIn all: {{kilos}} kg"
