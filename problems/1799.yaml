# yaml-language-server: $schema=../dist/schemas/problem.json
title: Bishop
url: https://www.acmicpc.net/problem/1799 # the site has closed
statement: 1799/statement.md
limits:
  time: 10s
  memory: 128MB
groups:
  - { name: small, points: 30 } # N from 1 to 4
  - { name: medium, points: 30 } # N from 5 to 7
  - { name: large, points: 40 } # N from 8 to 10
expect:
  every-cell.ts: TLE
  greedy.ts: WA
reference: matching.ts
generator: 1799/generator.ts
validator: 1799/validator.ts
