version: 1
tests:
  - name: takes a list with quotes in it
    workflow: workflows/weigh.yaml
    inputs:
      list: |
        - a 13" laptop: 1200 g
        - socks: 50 g
    expect:
      variables: {kilos: "1.25"}
      model-calls: 0
