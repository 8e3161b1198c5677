title: Any Queens
statement: queens/statement.md
limits:
  time: 2s
  memory: 256MB
checker: { program: queens/checker.ts, protocol: testlib }
validator: queens/validator.ts
generator: queens/generator.ts
reference: backtrack.ts
expect:
  knight-moves.ts: WA
