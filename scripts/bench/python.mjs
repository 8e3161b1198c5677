import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderOf, JUDGE, medians, run } from './measure.mjs';
import { SUITES, suiteRow } from './suites.mjs';
import { ADDERS, sumProblem } from './workloads.mjs';

const STUDENTS = 20;
const CASES = 20;

/** Like the files of certifi's hooks, of setuptools and of an editable install, these import much and change little. */
const USUAL_START = {
  'certificates.pth': 'import importlib.resources, atexit, ssl\n',
  'namespace-nspkg.pth':
    'import sys, types, os, importlib.util; sys.modules.setdefault("space", types.ModuleType("space"))\n',
  'editable.pth': 'import editable_finder; editable_finder.install()\n',
  'editable_finder.py': `import importlib.metadata, pathlib, sys
class Finder:
    def find_spec(self, name, path=None, target=None): return None
def install(): sys.meta_path.append(Finder())\n`,
};

export const PYTHON_ROWS = {
  'class-py': classRow('with .pth files', USUAL_START, 0.5),
  'class-py-clean': classRow('without .pth files', {}, 1.3),
  'suite-unittest-100': suiteRow('unittest', SUITES.unittest, 100),
};

function classRow(kind, siteFiles, most) {
  const measure = () => {
    const prefix = folderOf({});
    const python = join(prefix, 'bin/python3');
    run(prefix, ['/usr/bin/python3', '-m', 'venv', '--without-pip', prefix]);
    const site = run(prefix, [python, '-c', 'import site; print(site.getsitepackages()[0])']).stdout.trim();
    for (const [name, text] of Object.entries(siteFiles)) writeFileSync(join(site, name), text);
    const students = Array.from({ length: STUDENTS }, (_, n) => [
      `class/s${n}/sum.py`,
      `${ADDERS.py.program}n = ${n}\n`,
    ]);
    const root = folderOf({ ...sumProblem(CASES), ...Object.fromEntries(students), in: '1 7\n' });
    const env = ['env', `PATH=${prefix}/bin:${process.env.PATH}`];
    const cases = `i=0; while [ $i -lt ${CASES} ]; do python3 $source <in >printed; i=$((i+1)); done`;
    return medians(
      1,
      () => run(root, [...env, ...JUDGE, 'grade', 'class', '--out', 'out', '--no-cache', '--jobs', '1']).ms,
      () => run(root, [...env, '/bin/sh', '-c', `set -e; for source in class/*/*; do ${cases}; done`]).ms,
    );
  };
  return { work: `${STUDENTS} Python students × ${CASES} cases, ${kind}`, against: 'a sh loop', most, measure };
}
