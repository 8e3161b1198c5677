title: A queue with a limit
statement: queue/statement.md
limits: { time: 2s, memory: 256MB }
reference: bounded.py
scoring: each
expect:
  no-limit.py: WA
