import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bytesOf } from '../../files/content.ts';
import { type DebugPlan, type DebugTarget, findPort, LOOPBACK, requireDebugger } from '../debugger.ts';
import { RENAMED_SOURCES } from './build.ts';
import { declares, looseName } from './calls.ts';
import { type JavaClass, readJavaClass } from './class-file.ts';

export async function debugJava(target: DebugTarget): Promise<DebugPlan> {
  const { program, argv, args, scratch, originals } = target;
  const [java = '', ...rest] = argv;
  const jdb = requireDebugger(join(dirname(java), 'jdb'), 'Install a full JDK.');
  const index = program.files[RENAMED_SOURCES];
  const sources = new Map<string, string>(index ? JSON.parse(bytesOf(index).toString()) : []);
  const own = Object.entries(program.files)
    .flatMap(([path, file]) => (path.endsWith('.class') ? [readJavaClass(bytesOf(file))] : []))
    .filter(({ sourceFile = '' }) => sources.has(sourceFile));
  // jdb looks for a source in its package's folder, under the name that javac saw.
  for (const { name, sourceFile = '' } of own) {
    const link = join(scratch, ...name.split('.').slice(0, -1), sourceFile);
    const original = originals.get(sources.get(sourceFile) ?? '');
    mkdirSync(dirname(link), { recursive: true });
    if (original && !existsSync(link)) symlinkSync(original, link);
  }
  const address = `${LOOPBACK}:${await findPort()}`;
  return {
    advice:
      'This is jdb: next runs a line, list shows the code, locals prints the values, cont goes on, and quit quits.',
    program: [java, `-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=${address}`, ...rest, ...args],
    debugger: [jdb, '-sourcepath', scratch, '-attach', address],
    attach: {
      listening: /Listening for transport dt_socket.*\n/,
      prompt: /main\[1\]/,
      commands: `stop in ${firstMethodOf(target, own)}\ncont\n`,
    },
  };
}

function firstMethodOf({ source: { callee }, program }: DebugTarget, classes: readonly JavaClass[]): string {
  const owner = callee && classes.find((one) => declares(one, callee));
  if (!owner) return `${program.main}.main`;
  const method = owner.methods.find((name) => looseName(name) === looseName(callee.name));
  return `${owner.name}.${callee.kind === 'class' ? '<init>' : method}`;
}
