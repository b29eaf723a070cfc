name: weigh
nodes:
  - id: sum
    type: script
    code: |
      const grams = [..."{{list:json}}".matchAll(/(\d+) g$/gm)].map((m) => Number(m[1]));
      return grams.reduce((a, b) => a + b, 0) / 1000;
    saveTo: kilos
