title: A Bounded Stack
statement: stack/statement.md
class: Stack
limits:
  time: 2s
  memory: 256MB
validator: stack/validator.ts
reference: array.ts
expect:
  first-out.ts: WA
