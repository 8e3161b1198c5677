title: Counting coins
limits: { time: 2s, memory: 256MB }
statement: change/statement.md
ignorePrompts: true
reference: coins.py
expect:
  no-dimes.py: WA
  asks-again.py: RE
