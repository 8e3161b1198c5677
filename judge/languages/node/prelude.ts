import { readFileSync, writeFileSync } from 'node:fs';

/** Each statement runs before a program whose code matches the pattern. */
const STATEMENTS: readonly (readonly [RegExp, string])[] = [
  // Solutions ask for the platform to tell an online judge from their author's computer.
  [
    /\bplatform\b|["'](node:)?os["']/,
    `Object.defineProperty(process, "platform", { value: "linux" });
    load("os").type = () => "Linux";`,
  ],
  // Stdout is a file, so opening it with the flag "w" would erase what was printed.
  [
    /\/dev\/stdout/,
    `const fs = load("fs");
    const appending = (given) => ({ ...(typeof given === "string" ? { encoding: given } : given), flag: "a", flags: "a" });
    for (const owner of [fs, fs.promises]) {
      for (const name of ["writeFileSync", "writeFile", "createWriteStream", "openSync", "open"]) {
        const real = owner[name];
        const at = name.startsWith("write") ? 2 : 1;
        if (real) owner[name] = Object.assign((...args) => {
          if (args[0] !== "/dev/stdout") return real(...args);
          const hasOption = typeof args[at] !== "function";
          args.splice(at, Number(hasOption), name.startsWith("open") ? "a" : appending(hasOption ? args[at] : {}));
          return real(...args);
        }, real);
      }
    }`,
  ],
];

/** Matches what must stay first: a `#!` line, and directives such as "use strict". */
const HEAD = /^(#!.*\n)?("[^"\n]*";\n)*/;

/** Makes a translated script behave as on an online judge. It adds no line, so the source map stays right. */
export function addPrelude(script: string): void {
  const code = readFileSync(script, 'utf8');
  const needed = STATEMENTS.filter(([pattern]) => pattern.test(code)).map(([, statement]) => statement);
  if (needed.length === 0) return;
  // A solution may declare `require` or `process` itself, so the prelude uses neither name of the script's scope.
  const [imports, load] = script.endsWith('.mjs')
    ? ['import { createRequire as judgeRequire } from "node:module";', 'judgeRequire(import.meta.url)']
    : ['', 'arguments[1]'];
  const body = `const process = load("process"); ${needed.join(' ')} load("module").syncBuiltinESMExports();`;
  const prelude = `${imports}((load) => { ${body.replace(/\n */g, ' ')} })(${load});`;
  writeFileSync(
    script,
    code.replace(HEAD, (head) => head + prelude),
  );
}
