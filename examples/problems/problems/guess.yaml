title: Guess the Number
statement: guess/statement.md
limits:
  time: 2s
  memory: 256MB
interactor: { program: guess/interactor.ts, protocol: kattis }
validator: guess/validator.ts
generator: guess/generator.ts
reference: halve.ts
expect:
  count-up.ts: WA
