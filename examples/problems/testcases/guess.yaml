# Each input is the secret number. Only the interactor sees it.
cases:
  - { name: sample, sample: true, input: 3 }
  - { name: lowest, input: 1 }
  - { name: highest, input: 1000 }
  - { name: random, generate: 7 100 }
