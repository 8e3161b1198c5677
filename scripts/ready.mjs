// Installs and builds whatever is missing or out of date. It keeps stdout clear for the command that follows.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm', 'ci', '--ignore-scripts', '--include=dev', '--loglevel=error');
}
const inputs = ['package-lock.json', ...filesIn('judge'), ...filesIn('scripts')];
if (changedAt('dist/judge.cjs') < Math.max(...inputs.map(changedAt))) run(process.execPath, 'scripts/build.mjs');

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function filesIn(folder) {
  return readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
}

function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (error) console.error(`${command} could not be started: ${error.message}`);
  if (status !== 0) process.exit(3);
}
