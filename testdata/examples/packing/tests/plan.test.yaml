version: 1
tests:
  - name: lists a thing for each town
    workflow: workflows/plan.yaml
    inputs:
      towns: '["Lund","Abisko"]'
      month: March
    stubs:
      ask:
        - '{"item":"umbrella","grams":400}'
        - '{"item":"boots","grams":1600}'
    expect:
      variables:
        i: 2
        list: |
          - umbrella: 400 g
          - boots: 1600 g
        thing: '{"item":"boots","grams":1600}'
        kilos: "2"
      files:
        trips/packing.md: |-
          - umbrella: 400 g
          - boots: 1600 g

          In all: 2 kg
      effects:
        ask:
          - prompt: 'Name one thing to pack for Lund in March. Answer as JSON: {"item": "...", "grams": 0}'
          - prompt: 'Name one thing to pack for Abisko in March. Answer as JSON: {"item": "...", "grams": 0}'
      model-calls: 2
  - name: saves nothing if the model fails
    workflow: workflows/plan.yaml
    inputs: {towns: [Lund], month: March}
    stubs: {ask: {error: over quota}}
    expect:
      error: {kind: stub, node: ask}
      files: {trips/packing.md: null}
