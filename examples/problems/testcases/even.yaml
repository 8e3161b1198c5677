cases:
  - { name: sample, sample: true, args: [[1, 2, 4]], returns: [2, 4] }
  - { name: empty, args: [[]], returns: [] }
  - { name: negative, args: [[-3, -2, 0]], returns: [-2, 0] }
  - { name: repeated, args: [[6, 6, 7, 6]] } # the reference gives the answer
  - { name: long, generate: 1 100 }
