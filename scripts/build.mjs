// Bundles the command and the library into dist/, with the JSON Schemas. With --types, also the library's types.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { embedInEsbuild } from './embed.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// Bundled, the dependencies load in a quarter of the time.
const SHARED = {
  bundle: true,
  external: ['bullmq', 'ioredis'],
  platform: 'node',
  target: 'node20',
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: 'external',
  lineLimit: 200,
  plugins: [embedInEsbuild],
  logLevel: 'warning',
  write: false,
};

const [command, library, launcher] = await Promise.all([
  // One function, for the launcher to call. What `import()` names is in it too, and is evaluated on use.
  build({
    ...SHARED,
    entryPoints: ['judge/cli/main.ts'],
    outfile: 'dist/main.cjs',
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: {
      js: '(function (require, __filename) { "use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: '})' },
  }),
  build({
    ...SHARED,
    entryPoints: { index: 'judge/index.ts', 'json-schemas': 'judge/cli/json-schemas.ts' },
    outdir: 'dist',
    format: 'esm',
    define: { __filename: 'import.meta.url' },
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
  build({
    ...SHARED,
    entryPoints: ['judge/cli/launcher.ts'],
    outfile: 'dist/judge.cjs',
    format: 'cjs',
    legalComments: 'none',
    banner: { js: '#!/usr/bin/env node' },
  }),
]);
const bundle = command.outputFiles.find(({ path }) => path.endsWith('main.cjs'));
// ASCII decodes several times faster, and esbuild leaves other characters in regular expressions and tagged templates.
bundle.contents = Buffer.from(bundle.text.replace(/[^\0-~]/g, escaped));

// Each file goes in whole, so that a judge that starts meanwhile is not disturbed. The launcher's date marks the end.
for (const { path, text } of [...command.outputFiles, ...library.outputFiles]) if (text) place(path, text);
const { jsonSchemas } = await import(pathToFileURL('dist/json-schemas.js').href);
for (const [name, schema] of Object.entries(jsonSchemas())) {
  place(`dist/schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
place('dist/revision', hash('sha256', bundle.contents));
place('dist/judge.cjs', launcher.outputFiles[0].text);
chmodSync('dist/judge.cjs', 0o755);

if (process.argv.includes('--types')) emitTypes();

function escaped(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function place(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

function emitTypes() {
  const tsc = join('node_modules/typescript', JSON.parse(readFileSync('node_modules/typescript/package.json')).bin.tsc);
  execFileSync(process.execPath, [tsc, '--project', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });
}
