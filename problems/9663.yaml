# yaml-language-server: $schema=../dist/schemas/problem.json
title: N-Queen
url: https://www.acmicpc.net/problem/9663 # the site has closed
statement: 9663/statement.md
limits:
  time: 10s
  memory: 128MB
groups:
  - { name: small, points: 30 } # N from 1 to 8
  - { name: medium, points: 30 } # N from 9 to 12
  - { name: large, points: 40 } # N of 13 and 14
expect:
  array-list.ts: [AC, TLE] # It is near the limit at N = 14, so its verdict depends on the machine.
  mirror-half.ts: WA
reference: bitmask.ts
generator: 9663/generator.ts
validator: 9663/validator.ts
