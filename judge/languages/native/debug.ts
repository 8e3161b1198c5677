import { type DebugPlan, type DebugTarget, requireDebugger } from '../debugger.ts';

export function debugNative({ source, argv, args, inputPath, originals }: DebugTarget): DebugPlan {
  const gdb = requireDebugger('gdb', 'Install it, for example with `sudo apt install gdb`.');
  // The program names its files by their paths in the source, so gdb needs the folders that those start from.
  const roots = [...originals].map(([path, original]) =>
    original.slice(0, original.endsWith(path) ? -path.length : original.lastIndexOf('/')),
  );
  const commands = [
    `set args ${args.map(quoted).join(' ')} < ${quoted(inputPath)}`,
    `tbreak ${source.callee?.kind === 'function' ? source.callee.name : 'main'}`,
    'run',
  ];
  return {
    advice: 'This is gdb: n runs a line, p NAME prints a value, c goes on, and q quits.',
    debugger: [
      ...[gdb, '-q', '-iex', 'set debuginfod enabled off'],
      ...[...new Set(roots)].map((root) => `--directory=${root}`),
      ...commands.flatMap((command) => ['-ex', command]),
      ...argv,
    ],
  };
}

/** gdb starts the program through a shell. */
function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}
