# The checker needs no answers. The sample has an answer for people to read, and `judge verify` tests the checker on it.
cases:
  - { name: sample, sample: true, input: 4, output: 2 4 1 3 }
  - { name: odd, input: 7 }
  - { name: chessboard, input: 8 }
  - { name: largest, generate: 1 100 }
