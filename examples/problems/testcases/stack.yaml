cases:
  - name: sample
    sample: true
    args: [10] # for the constructor
    steps:
      - { call: push, args: [1] }
      - { call: push, args: [2] }
      - { call: pop, returns: 2 }
      - { call: size, returns: 1 }
  - name: empty
    args: [1]
    steps:
      - { call: pop, throws: true }
      - { call: size, returns: 0 }
  - name: full
    args: [1]
    steps:
      - { call: push, args: [5] }
      - { call: push, args: [6], throws: true }
      - { call: pop, returns: 5 }
