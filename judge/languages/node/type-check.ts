import { renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isWithin } from '../../files/paths.ts';
import { BUILD_ERRORS, BUILD_FAULTS } from '../../messages/builds.ts';
import { MessageError } from '../../messages/error.ts';
import { assertBuilt, type BuildContext, CompileError, type Toolchain } from '../language.ts';
import { findPackage, type InstalledPackage, PLATFORM } from './packages.ts';
import { declareGlobals } from './site-names.ts';
import { compilerOptionsFor, restoreSources } from './sources.ts';

const GLOBALS = '.globals.d.ts';
const PROJECT = '.tsconfig.json';

/** Adds `typecheck: true` to a toolchain. The checker is looked for only when a build asks for it. */
export function withTypeCheck(toolchain: Toolchain): Toolchain {
  return {
    ...toolchain,
    async build(context) {
      const main = await toolchain.build(context);
      if (context.typecheck) await checkTypes(context);
      return main;
    },
  };
}

async function checkTypes(context: BuildContext): Promise<void> {
  const compiler = findPackage('typescript', `@typescript/typescript-${PLATFORM}`);
  const nodeTypes = findPackage('@types/node');
  restoreSources(context);
  // The compiler does not accept an upper-case extension such as `.TS`.
  const entry = context.source.entry.replace(/\.\w+$/, (extension) => extension.toLowerCase());
  renameSync(join(context.folder, context.source.entry), join(context.folder, entry));
  writeFileSync(join(context.folder, PROJECT), JSON.stringify(projectFor(context, entry, nodeTypes)));
  writeFileSync(join(context.folder, GLOBALS), declareGlobals(context.source.callee));
  const readable = [compiler.folder, nodeTypes.folder, findPackage('@types/node', 'undici-types').folder];
  const { ok, output } = await context.run({
    argv: [join(compiler.folder, 'lib/tsc'), '--project', PROJECT, '--pretty', 'false', '--listFiles'],
    env: { GOMAXPROCS: '2' },
    readable,
  });
  // Where the runner cannot confine it, the type checker could quote a type from another file in an error.
  const isAllowed = (path: string): boolean => [context.folder, ...readable].some((folder) => isWithin(path, folder));
  const listed = output.match(/^\/.*/gm) ?? [];
  if (!listed.every(isAllowed)) throw new CompileError(BUILD_ERRORS.nodeOutside({ place: context.source.entry }));
  const placed = [...output.matchAll(/^(.+)\((\d+),(\d+)\): (error .*(?:\n {2}.*)*)/gm)].filter(
    ([, file = '']) => file === entry || context.texts.has(file),
  );
  if (!ok && placed.length === 0) throw new MessageError(BUILD_FAULTS.typescript({ output: output.slice(0, 500) }));
  // A type error in a provided file is not the student's.
  const errors = placed
    .filter(([, file = '']) => !context.source.provided?.includes(file))
    .map(([, file, line, column, message]) => `${file}:${line}:${column}: ${message}`);
  assertBuilt({ ok: errors.length === 0, output: errors.join('\n') });
}

function projectFor(context: BuildContext, entry: string, nodeTypes: InstalledPackage): object {
  const { source } = context;
  const options = compilerOptionsFor(context);
  const libraries = source.libraries.map((library) => `./${library}/*`);
  return {
    files: [entry, GLOBALS, ...(source.provided ?? []).filter((path) => path.endsWith('.d.ts'))],
    compilerOptions: {
      ...options,
      strict: true,
      // A value from `require` has no type, and that is not the author's mistake.
      noImplicitAny: false,
      noEmit: true,
      skipLibCheck: true,
      allowJs: true,
      target: 'es2023',
      lib: ['es2023'],
      module: 'preserve',
      moduleDetection: 'force',
      allowImportingTsExtensions: true,
      types: ['node'],
      typeRoots: [dirname(nodeTypes.folder)],
      paths: { ...options.paths, ...(libraries.length > 0 && { '*': libraries }) },
    },
  };
}
