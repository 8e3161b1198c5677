title: Keep the Even Numbers
statement: even/statement.md
function: keepEven
limits:
  time: 2s
  memory: 256MB
validator: even/validator.ts
generator: even/generator.ts
reference: filter.ts
expect:
  odd-is-one.ts: WA
