cases:
  - { name: one-of-each, sample: true, input: 41, output: 4 coins }
  - { name: negative, sample: true, input: -5, contains: negative, exit: 1 }
  - { name: nothing, input: 0, matches: "^0 coins$" }
  - { name: large, input: 2399 } # The reference gives the answer.
