# yaml-language-server: $schema=../dist/schemas/cases.json
cases:
  - name: sample
    group: medium
    sample: true
    input: |
      5
      1 1 0 1 1
      0 1 0 0 0
      1 0 1 0 1
      1 0 0 0 0
      1 0 1 1 1
    output: 7
  # The only full board whose answer is not 2N − 2.
  - name: one-allowed
    group: small
    input: |
      1
      1
    output: 1
  # Catches a special case for N = 1 that never reads the cell.
  - name: one-forbidden
    group: small
    input: |
      1
      0
    output: 0
  # Colouring by flat index splits an even board into columns, and prints 4.
  - name: full-2
    group: small
    input: |
      2
      1 1
      1 1
    output: 2
  # A 0 is no wall: these two cells attack each other.
  - name: across-a-zero
    group: small
    input: |
      3
      1 0 0
      0 0 0
      0 0 1
    output: 1
  # Taking the first free cell, row by row, costs a bishop.
  - name: first-cell-trap-3
    group: small
    input: |
      3
      0 1 0
      1 1 0
      1 1 1
    output: 4
  - name: full-3
    group: small
    input: |
      3
      1 1 1
      1 1 1
      1 1 1
    output: 4
  - name: empty-4
    group: small
    input: |
      4
      0 0 0 0
      0 0 0 0
      0 0 0 0
      0 0 0 0
    output: 0
  # Each corner is a whole diagonal, which a loop that is off by one leaves out.
  - name: top-corners-4
    group: small
    input: |
      4
      1 0 0 1
      0 0 0 0
      0 0 0 0
      0 0 0 0
    output: 2
  # The other two end diagonals.
  - name: bottom-corners-4
    group: small
    input: |
      4
      0 0 0 0
      0 0 0 0
      0 0 0 0
      1 0 0 1
    output: 2
  - name: dense-4
    group: small
    input: |
      4
      1 0 1 0
      1 1 1 1
      0 1 0 1
      1 0 1 1
    output: 5
  # Taking the cell with the fewest conflicts costs a bishop, even if they are counted afresh each time.
  - name: fewest-conflicts-trap-5
    group: medium
    input: |
      5
      1 1 1 1 1
      1 0 1 0 1
      1 1 1 0 1
      1 1 1 1 0
      1 1 0 1 1
    output: 8
  # The colours have different answers, so doubling one of them is wrong.
  - name: first-colour-5
    group: medium
    input: |
      5
      1 0 1 0 1
      0 1 0 1 0
      1 0 1 0 1
      0 1 0 1 0
      1 0 1 0 1
    output: 4
  # Nothing has the colour of the first cell.
  - name: second-colour-6
    group: medium
    input: |
      6
      0 1 0 1 0 1
      1 0 1 0 1 0
      0 1 0 1 0 1
      1 0 1 0 1 0
      0 1 0 1 0 1
      1 0 1 0 1 0
    output: 5
  # Beats a greedy sweep by rows, backwards, by columns and along either kind of diagonal.
  - name: sweep-trap-6
    group: medium
    input: |
      6
      0 1 0 0 1 0
      0 1 1 0 0 0
      1 0 1 1 1 0
      1 1 0 1 0 0
      1 1 1 1 1 0
      1 1 1 0 1 1
    output: 8
  - name: full-6
    group: medium
    input: |
      6
      1 1 1 1 1 1
      1 1 1 1 1 1
      1 1 1 1 1 1
      1 1 1 1 1 1
      1 1 1 1 1 1
      1 1 1 1 1 1
    output: 10
  - name: sparse-7
    group: medium
    input: |
      7
      0 1 0 0 1 0 0
      0 0 1 0 0 0 1
      0 0 0 0 0 1 1
      0 0 0 1 0 0 0
      0 0 1 0 0 0 1
      0 0 0 0 1 0 0
      1 0 0 1 0 0 1
    output: 7
  # Beats greedy placement from the rim inwards, and on the emptiest diagonal first.
  - name: rim-trap-7
    group: medium
    input: |
      7
      0 1 1 0 1 1 0
      1 1 1 0 0 1 1
      1 0 1 1 1 0 1
      1 1 1 1 0 0 0
      1 1 0 1 0 1 0
      1 0 0 1 0 1 0
      1 1 1 1 1 0 1
    output: 11
  - name: full-7
    group: medium
    input: |
      7
      1 1 1 1 1 1 1
      1 1 1 1 1 1 1
      1 1 1 1 1 1 1
      1 1 1 1 1 1 1
      1 1 1 1 1 1 1
      1 1 1 1 1 1 1
      1 1 1 1 1 1 1
    output: 12
  - { name: random-7, group: medium, generate: 1 70 }
  # The hardest board comes first, so a search that is too slow times out once and skips the rest.
  - name: full-10
    group: large
    input: |
      10
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1 1
    output: 18
  - name: dense-8
    group: large
    input: |
      8
      1 1 1 1 1 1 0 1
      1 1 1 0 1 1 1 1
      0 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 0
      1 1 1 1 0 1 1 1
      0 1 1 0 1 1 1 1
      1 1 1 1 1 1 1 1
      1 1 1 1 1 0 0 1
    output: 13
  # Two long diagonals with a gap of zeros, which blocks neither.
  - name: cross-8
    group: large
    input: |
      8
      1 0 0 0 0 0 0 1
      0 1 0 0 0 0 1 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0
      0 1 0 0 0 0 1 0
      1 0 0 0 0 0 0 1
    output: 2
  - name: full-9
    group: large
    input: |
      9
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 1 1
    output: 16
  # Beats nine greedy orders at once, so trying several and keeping the best fails too.
  - name: greedy-trap-9
    group: large
    input: |
      9
      1 0 0 1 1 1 1 0 0
      0 0 0 1 0 0 0 1 1
      0 0 0 0 1 0 0 0 0
      1 0 0 1 1 0 0 1 1
      1 1 0 1 1 1 0 0 0
      1 1 0 0 0 0 0 1 1
      0 0 0 1 0 0 0 1 1
      0 1 1 0 1 0 0 1 1
      0 0 0 1 0 0 1 1 1
    output: 14
  - name: empty-10
    group: large
    input: |
      10
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
    output: 0
  - name: first-colour-10
    group: large
    input: |
      10
      1 0 1 0 1 0 1 0 1 0
      0 1 0 1 0 1 0 1 0 1
      1 0 1 0 1 0 1 0 1 0
      0 1 0 1 0 1 0 1 0 1
      1 0 1 0 1 0 1 0 1 0
      0 1 0 1 0 1 0 1 0 1
      1 0 1 0 1 0 1 0 1 0
      0 1 0 1 0 1 0 1 0 1
      1 0 1 0 1 0 1 0 1 0
      0 1 0 1 0 1 0 1 0 1
    output: 9
  - name: sparse-10
    group: large
    input: |
      10
      0 1 1 0 0 0 0 0 0 0
      0 0 0 0 1 0 0 0 0 0
      0 1 1 1 1 0 0 0 0 1
      0 0 0 0 1 0 0 1 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 1 0 0 0 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 1 0 1 0 0 0 0
      0 0 0 0 0 0 0 0 0 0
      0 0 0 0 0 0 1 0 0 0
    output: 9
  - name: dense-10
    group: large
    input: |
      10
      1 1 1 1 1 1 1 1 1 1
      0 1 1 1 1 1 0 1 1 1
      1 1 0 1 1 1 0 1 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 1 0 1 1 1 1 1 1
      1 1 1 1 1 1 1 0 1 1
      1 1 1 1 1 1 1 1 1 1
      1 1 0 1 1 1 1 1 1 1
      1 1 1 1 1 1 1 0 1 1
      1 1 1 1 1 0 1 1 1 0
    output: 18
  # Needs both top corners, whose diagonals lie at the ends of the largest arrays.
  - name: top-corners-10
    group: large
    input: |
      10
      1 1 1 1 0 1 0 0 1 1
      1 1 1 1 1 1 0 1 0 0
      1 1 0 1 0 1 0 0 0 1
      1 0 0 1 1 1 0 0 1 1
      0 0 0 0 0 1 0 1 1 1
      1 0 0 0 0 0 0 1 1 0
      1 0 0 1 0 1 1 0 0 1
      1 1 1 0 0 0 1 0 1 1
      1 1 1 1 1 1 1 0 0 0
      0 0 0 1 0 1 0 0 1 0
    output: 17
  # Needs both bottom corners.
  - name: bottom-corners-10
    group: large
    input: |
      10
      0 0 0 0 1 1 0 1 1 0
      1 0 0 1 0 0 1 0 1 0
      0 1 0 1 1 0 0 1 0 0
      1 0 1 0 1 1 0 1 1 1
      0 1 1 1 1 0 1 1 1 0
      1 1 1 0 0 0 1 1 1 0
      1 0 1 0 1 0 1 1 0 1
      0 0 0 0 0 1 0 0 1 1
      0 0 1 1 0 1 0 1 0 0
      1 0 0 1 0 1 0 0 1 1
    output: 16
  # Beats the same nine greedy orders on an even board.
  - name: greedy-trap-10
    group: large
    input: |
      10
      1 1 1 0 0 0 0 1 0 1
      1 1 1 1 0 1 1 0 0 1
      1 0 1 1 0 1 0 0 0 1
      1 0 0 0 1 1 1 0 1 0
      1 1 1 1 0 0 1 0 0 0
      0 1 1 0 1 0 0 1 0 1
      0 0 1 0 1 0 0 0 0 1
      0 0 0 0 1 0 1 1 0 1
      0 1 0 0 1 0 1 1 0 0
      1 0 0 1 1 0 1 0 0 0
    output: 15
  - { name: random-10, group: large, generate: 1 100 }
