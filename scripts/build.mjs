// Bundles the command and the library into dist/, with the JSON Schemas and the bundled packages' licences.
// With --types, it also writes the library's types.
import { hash } from 'node:crypto';
import { chmodSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { embeddedFiles, embedInEsbuild, embedScriptsAsFiles } from './embed.mjs';
import { collectLicences } from './licences.mjs';
import { writeTypes } from './types.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// Packages load in a quarter of the time when they are bundled. A bundled package belongs in devDependencies.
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
  metafile: true,
  write: false,
};

const pageScripts = new Map();
const [command, library, launcher] = await Promise.all([
  bundleCommand(),
  build({
    ...SHARED,
    entryPoints: { index: 'judge/index.ts', vitest: 'judge/vitest.ts', 'json-schemas': 'judge/cli/json-schemas.ts' },
    external: [...SHARED.external, 'vitest'],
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

// The launcher is written last, because ready.mjs takes its date as the end of the build.
for (const { path, text } of [command, library].flatMap(({ outputFiles }) => outputFiles)) {
  if (text) writeAtomically(path, text);
}
for (const [name, text] of pageScripts) writeAtomically(`dist/${name}`, text);
const { jsonSchemas } = await import(pathToFileURL('dist/json-schemas.js').href);
for (const [name, schema] of Object.entries(jsonSchemas())) {
  writeAtomically(`dist/schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
const bundledFiles = [command, library, launcher].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeAtomically('dist/THIRD-PARTY-LICENSES.txt', `${collectLicences([...bundledFiles, ...embeddedFiles])}\n`);
writeAtomically('dist/revision', hash('sha256', codeOf(command).contents));
writeAtomically('dist/judge.cjs', launcher.outputFiles[0].text);
chmodSync('dist/judge.cjs', 0o755);

if (process.argv.includes('--types')) writeTypes();

/** The bundle is one function, which the launcher calls. A module behind `import()` is in it too, and is evaluated on use. */
async function bundleCommand() {
  const result = await build({
    ...SHARED,
    entryPoints: ['judge/cli/main.ts'],
    outfile: 'dist/main.cjs',
    // Short names make the bundle and its bytecode smaller, so that every command starts sooner.
    minifyIdentifiers: true,
    plugins: [embedScriptsAsFiles(pageScripts), embedInEsbuild],
    format: 'cjs',
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl' },
    banner: {
      js: '(function (require, __filename) { "use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: '})' },
  });
  const code = codeOf(result);
  // ASCII decodes several times faster than UTF-8, but esbuild leaves other characters in regular expressions and tagged templates.
  code.contents = Buffer.from(code.text.replace(/[^\0-~]/g, escapeCodeUnit));
  return result;
}

function codeOf({ outputFiles }) {
  return outputFiles.find(({ path }) => path.endsWith('.cjs'));
}

function escapeCodeUnit(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A judge that starts during the build never sees half of a file. */
function writeAtomically(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}
