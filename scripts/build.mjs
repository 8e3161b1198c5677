// Bundles the command and the library into dist/, with the JSON Schemas. With --types, also the library's types.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { embedInEsbuild } from './embed.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const STALE_CHUNK_MS = 3600_000;

// Bundled, the dependencies load in a quarter of the time. Those that are CommonJS need a `require`.
const { outputFiles } = await build({
  entryPoints: { judge: 'judge/cli/main.ts', index: 'judge/index.ts', 'chunks/schemas': 'judge/cli/schemas.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  external: ['bullmq', 'ioredis'],
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  define: { __filename: 'import.meta.url' },
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  plugins: [embedInEsbuild],
  logLevel: 'warning',
  write: false,
});

// Chunks first and each file whole, so that a judge that is running, or starts meanwhile, is not disturbed.
const isChunk = ({ path }) => dirname(path).endsWith('chunks');
for (const file of outputFiles.filter(isChunk)) place(file.path, file.text);
for (const name of readdirSync('dist/chunks')) {
  if (Date.now() - statSync(join('dist/chunks', name)).mtimeMs > STALE_CHUNK_MS) rmSync(join('dist/chunks', name));
}
const { schemas } = await import(pathToFileURL('dist/chunks/schemas.js').href);
for (const [name, schema] of Object.entries(schemas)) {
  place(`dist/schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`);
}
place('dist/revision', hash('sha256', outputFiles.map((file) => file.hash).join()));
for (const { path, text } of outputFiles.filter((file) => !isChunk(file))) {
  place(path, path.endsWith('judge.js') ? `#!/usr/bin/env node\n${text}` : text);
}
chmodSync('dist/judge.js', 0o755);

if (process.argv.includes('--types')) emitTypes();

function place(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

function emitTypes() {
  const tsc = join('node_modules/typescript', JSON.parse(readFileSync('node_modules/typescript/package.json')).bin.tsc);
  execFileSync(process.execPath, [tsc, '--project', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });
}
