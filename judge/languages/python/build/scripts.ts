/** Gives a script for `python -c` that can import these modules, so that a build needs no files for them. */
export function withModules(modules: Readonly<Record<string, string>>, script: string): string {
  const loads = Object.entries(modules).map(
    ([name, text]) => `exec(${JSON.stringify(text)}, vars(sys.modules.setdefault("${name}", type(sys)("${name}"))))`,
  );
  return ['import sys', ...loads, script].join('\n');
}
