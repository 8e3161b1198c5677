/** Each gives an error's own words. The linker is last, because it runs only if nothing else failed. */
const CAUSES = [
  /^(?!collect2|clang|error: (?:linking|aborting))(?:\S.*?[: ])??(?:error(?:\[\w+\]| TS\d+)?:|ERROR:|\[ERROR\]) (.+)/,
  /^(?:\S.*?:\d+: )?(\w+Error: .+)/,
  // esbuild does not say "error".
  /^\S.*?\.[cm]?[jt]sx?:\d+:\d+: (.+)/,
  /\b((?:undefined reference to|multiple definition of) [^;]+)/,
];
const LONGEST_LINE = 2000;

/** The words of the first error in a compiler's message. */
export function findCompileCause(message = ''): string | undefined {
  const lines = message.split('\n').map((line) => line.slice(0, LONGEST_LINE));
  for (const pattern of CAUSES) {
    const index = lines.findIndex((line) => pattern.test(line));
    const words = pattern.exec(lines[index] ?? '')?.[1];
    if (!words) continue;
    // javac names the symbol that it cannot find below the quoted source.
    const symbol = /^ +symbol: +(.+)/.exec(lines[index + 3] ?? '')?.[1];
    return symbol ? `${words}: ${symbol}` : words;
  }
  return undefined;
}
