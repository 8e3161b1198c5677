# The checker needs no answers. The sample has one for its readers, and `judge verify` puts it to the checker.
cases:
  - { name: sample, sample: true, input: 4, output: 2 4 1 3 }
  - { name: odd, input: 7 }
  - { name: chessboard, input: 8 }
  - { name: largest, generate: 1 100 }
