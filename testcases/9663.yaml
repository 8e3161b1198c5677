# yaml-language-server: $schema=../dist/schemas/cases.json
# Every possible input. The answers are OEIS A000170.
cases:
  # Its one placement is its own mirror image, so it must not be doubled.
  - { name: n1, group: small, input: 1, output: 1 }
  - { name: n2, group: small, input: 2, output: 0 }
  - { name: n3, group: small, input: 3, output: 0 }
  - { name: n4, group: small, input: 4, output: 2 }
  # Searching half of the first row must not lose the middle column of an odd board.
  - { name: n5, group: small, input: 5, output: 10 }
  - { name: n6, group: small, input: 6, output: 4 }
  - { name: n7, group: small, input: 7, output: 40 }
  - { name: n8, group: small, sample: true, input: 8, output: 92 }
  - { name: n9, group: medium, input: 9, output: 352 }
  - { name: n10, group: medium, input: 10, output: 724 }
  - { name: n11, group: medium, input: 11, output: 2680 }
  - { name: n12, group: medium, input: 12, output: 14200 }
  - { name: n13, group: large, input: 13, output: 73712 }
  - { name: n14, group: large, input: 14, output: 365596 }
