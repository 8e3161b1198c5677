import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../../files/code.ts';
import { BUILD_ERRORS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import { WORD } from '../imports.ts';
import { type BuildContext, CompileError, OUTPUT_FOLDER, type ToolResult } from '../language.ts';
import { type AddHarness, declares, looseName } from './calls.ts';
import { type JavaClass, readJavaClass } from './class-file.ts';
import { explainFailure } from './compile-errors.ts';
import type { RunJavac } from './javac.ts';
import { withoutSiteImports, withSiteNames } from './site-names.ts';
import { listUnits, TREE, type Unit } from './units.ts';

/** This file in the program pairs the name that javac saw for each of the student's sources with its real path. */
export const RENAMED_SOURCES = 'sources.json';

type BuiltClass = JavaClass & Pick<Unit, 'owner' | 'path'>;

export async function compileJava(context: BuildContext, javac: RunJavac, addHarness: AddHarness): Promise<string> {
  const { entry, callee, driver } = context.source;
  const units = withSiteNames(listUnits(context), callee);
  writeUnits(context, units);
  const own = units.filter(({ owner }) => owner === 'student');
  const roots = units.filter(({ owner }, index) => index === 0 || owner === 'driver');
  let classes = await compileUnits(context, javac, roots, units);
  if (callee) {
    // The callee may be in a file that the entry does not use.
    const mentions = ({ text }: Unit): boolean =>
      (codeOf(text).match(WORD) ?? []).some((word) => looseName(word) === looseName(callee.name));
    const isFound = classes.some((one) => one.owner === 'student' && declares(one, callee));
    const more = isFound ? [] : own.slice(1).filter(mentions);
    if (more.length > 0) classes = await compileUnits(context, javac, [...roots, ...more], units);
    return addHarness(
      context,
      callee,
      classes.filter(({ owner }) => owner === 'student'),
    );
  }
  const main = findMainClass(classes, driver ? 'driver' : 'student', driver?.entry ?? entry);
  if (main) return main;
  if (driver) throw new MessageError(BUILD_ERRORS.noDriverMain({ place: driver.entry }));
  throw new CompileError(BUILD_ERRORS.noMain({ place: entry }));
}

export function writeUnits(context: BuildContext, units: readonly Unit[]): void {
  for (const { filed, text } of units) {
    mkdirSync(dirname(join(context.folder, filed)), { recursive: true });
    writeFileSync(join(context.folder, filed), text);
  }
  const own = units.filter(({ owner }) => owner === 'student');
  const names = own.map(({ filed, path }) => [basename(filed), path]).reverse();
  writeFileSync(join(context.folder, OUTPUT_FOLDER, RENAMED_SOURCES), JSON.stringify(names));
}

/** javac finds a public class by its file's name. The other files are compiled only if a class is still missing. */
export async function compileUnits(
  context: BuildContext,
  javac: RunJavac,
  roots: readonly Unit[],
  units: readonly Unit[],
): Promise<BuiltClass[]> {
  const options = ['-encoding', 'UTF-8', '-proc:none', '-nowarn', '-sourcepath', TREE, '-d', OUTPUT_FOLDER];
  // The harness matches a map's keys to the names of a constructor's parameters.
  if (context.source.callee) options.push('-parameters');
  if (context.source.debug) options.push('-g');
  const run = (chosen: readonly Unit[]): Promise<ToolResult> =>
    javac(context, [...options, ...chosen.map(({ filed }) => filed)]);
  const isLibrary = ({ owner, text }: Unit): boolean =>
    owner === 'provided' || !/\bvoid\s+main\s*\(/.test(codeOf(text));
  const others = units.filter((unit) => !roots.includes(unit) && isLibrary(unit));
  const alone = await run(roots);
  const needsOthers = !alone.ok && others.length > 0 && alone.output.includes('cannot find symbol');
  const { ok, output } = needsOthers ? await run([...roots, ...others]) : alone;
  if (!ok) throw explainFailure(withoutSiteImports(output), units);
  return readClasses(join(context.folder, OUTPUT_FOLDER), units);
}

function readClasses(output: string, units: readonly Unit[]): BuiltClass[] {
  const byFiled = new Map(units.map((unit) => [unit.filed.normalize(), unit]));
  return readdirSync(output, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.class'))
    .sort()
    .map((file) => {
      const built = readJavaClass(readFileSync(join(output, file)));
      const filed = join(TREE, dirname(file), built.sourceFile ?? '').normalize();
      // With -g:none, a class does not name its source. It then counts as the entry's.
      const { owner = 'student', path = '' } = byFiled.get(filed) ?? units[0] ?? {};
      return { ...built, owner, path };
    });
}

function findMainClass(classes: readonly BuiltClass[], owner: Unit['owner'], entry: string): string | undefined {
  const rank = ({ name, sourceFile, path }: BuiltClass): number => {
    const simpleName = name.split('.').at(-1);
    return 4 * Number(path === entry) + 2 * Number(`${simpleName}.java` === sourceFile) + Number(simpleName === 'Main');
  };
  const [best] = classes.filter((one) => one.hasMain && one.owner === owner).sort((a, b) => rank(b) - rank(a));
  return best?.name;
}
