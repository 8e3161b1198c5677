import type { Callee } from '../model/problem.ts';

/** A language's first solutions. The program and the function add two integers, and the class keeps a total. */
export interface Skeletons {
  readonly file: (callee?: Callee) => string;
  /** This program only reads the input. A solver starts from it. */
  readonly reader: string;
  readonly program: string;
  readonly function?: (name: string) => string;
  readonly class?: (name: string) => string;
}

/** By the id of a built-in language. */
export const SKELETONS: ReadonlyMap<string, Skeletons> = new Map(
  Object.entries<Skeletons>({
    typescript: {
      file: () => 'solution.ts',
      reader: `import { readFileSync } from 'node:fs';

const lines = readFileSync(0, 'utf8').trimEnd().split('\\n');
`,
      program: `import { readFileSync } from 'node:fs';

const numbers = readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
console.log(numbers.reduce((sum, number) => sum + number, 0));
`,
      function: (name) => `export function ${name}(a: number, b: number): number {
  return a + b;
}
`,
      class: (name) => `export class ${name} {
  private sum: number;

  constructor(start: number) {
    this.sum = start;
  }

  add(amount: number): void {
    this.sum += amount;
  }

  total(): number {
    return this.sum;
  }
}
`,
    },
    javascript: {
      file: () => 'solution.js',
      reader: `const lines = require('node:fs').readFileSync(0, 'utf8').trimEnd().split('\\n');
`,
      program: `const numbers = require('node:fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
console.log(numbers.reduce((sum, number) => sum + number, 0));
`,
      function: (name) => `function ${name}(a, b) {
  return a + b;
}
`,
      class: (name) => `class ${name} {
  constructor(start) {
    this.sum = start;
  }

  add(amount) {
    this.sum += amount;
  }

  total() {
    return this.sum;
  }
}
`,
    },
    python: {
      file: () => 'solution.py',
      reader: `import sys

lines = sys.stdin.read().splitlines()
`,
      program: `a, b = map(int, input().split())
print(a + b)
`,
      function: (name) => `def ${name}(a, b):
    return a + b
`,
      class: (name) => `class ${name}:
    def __init__(self, start):
        self.sum = start

    def add(self, amount):
        self.sum += amount

    def total(self):
        return self.sum
`,
    },
    java: {
      file: (callee) => `${callee?.kind === 'class' ? callee.name : callee ? 'Solution' : 'Main'}.java`,
      reader: `import java.io.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String line = in.readLine();
    }
}
`,
      program: `import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
    }
}
`,
      function: (name) => `public class Solution {
    public static int ${name}(int a, int b) {
        return a + b;
    }
}
`,
      class: (name) => `public class ${name} {
    private int sum;

    public ${name}(int start) {
        sum = start;
    }

    public void add(int amount) {
        sum += amount;
    }

    public int total() {
        return sum;
    }
}
`,
    },
    c: {
      file: () => 'solution.c',
      reader: `#include <stdio.h>

int main(void) {
    long long n;
    if (scanf("%lld", &n) != 1) return 0;
    return 0;
}
`,
      program: `#include <stdio.h>

int main(void) {
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    printf("%lld\\n", a + b);
    return 0;
}
`,
    },
    cpp: {
      file: () => 'solution.cpp',
      reader: `#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    long long n;
    std::cin >> n;
}
`,
      program: `#include <iostream>

int main() {
    long long a, b;
    std::cin >> a >> b;
    std::cout << a + b << '\\n';
}
`,
    },
    rust: {
      file: () => 'solution.rs',
      reader: `fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
}
`,
      program: `fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let sum: i64 = text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum();
    println!("{sum}");
}
`,
    },
  }),
);
