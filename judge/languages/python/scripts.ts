/** Gives a script for `python -c` that can import these modules, so that they need no files. It imports nothing from its working folder. */
export function withModules(modules: Readonly<Record<string, string>>, script: string): string {
  const loads = Object.entries(modules).map(
    ([name, text]) => `exec(${JSON.stringify(text)}, vars(sys.modules.setdefault("${name}", type(sys)("${name}"))))`,
  );
  return ['import sys', 'sys.path[:] = filter(None, sys.path)', ...loads, script].join('\n');
}
