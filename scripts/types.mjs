// Writes the library's types to dist/types/. Bundled packages are not installed with the judge, so where our types
// import a package's types (a report's type comes from its zod schema), those files are copied too.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** The `outDir` of tsconfig.types.json. */
const EMITTED = 'node_modules/.cache/judge-types';
const PUBLISHED = 'dist/types';
const IMPORT = /(^(?:import|export)\b[^;'"]*?\bfrom |^import |\bimport\()['"]([^'"]+)['"]/gm;

export function writeTypes() {
  for (const folder of [EMITTED, PUBLISHED]) rmSync(folder, { recursive: true, force: true });
  const tsc = join('node_modules/typescript', readManifest('typescript').bin.tsc);
  execFileSync(process.execPath, [tsc, '--project', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });

  // The set grows during the loop, until it holds every file that the entries need.
  const needed = new Set(['index.d.ts', 'vitest.d.ts'].map((entry) => join(EMITTED, entry)));
  for (const file of needed) {
    const target = publishedPathOf(file);
    const text = readFileSync(file, 'utf8').replace(IMPORT, (statement, start, specifier) => {
      if (specifier.startsWith('node:')) return statement;
      const imported = resolveTypes(specifier, file);
      needed.add(imported);
      const path = relative(dirname(target), publishedPathOf(imported)).replace(/\.d\.ts$/, '.js');
      return `${start}'${path.startsWith('.') ? path : `./${path}`}'`;
    });
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, text);
  }
}

function resolveTypes(specifier, importer) {
  const path = specifier.startsWith('.')
    ? join(dirname(importer), specifier)
    : join('node_modules', specifier, readManifest(specifier).types);
  return path.replace(/(\.d)?\.c?[jt]s$/, '.d.ts');
}

function publishedPathOf(file) {
  if (file.startsWith(EMITTED)) return join(PUBLISHED, relative(EMITTED, file));
  return join(PUBLISHED, 'packages', relative('node_modules', file));
}

function readManifest(name) {
  return JSON.parse(readFileSync(join('node_modules', name, 'package.json'), 'utf8'));
}
