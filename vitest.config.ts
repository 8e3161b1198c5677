import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { embedInVite } from './scripts/embed.mjs';

// These share a module that makes and removes a folder for each test file, so each file needs its own process.
const ISOLATED = ['test/runner/**/*.test.ts'];

// `npm test` leaves these out, to stay under three minutes on two cores. `npm run test:slow` runs them, and so does CI.
const SLOW = [
  // This starts a second vitest.
  'test/vitest.test.ts',
  // These start a browser or Redis.
  'test/reporters/html/{page,evidence,run-report}.test.ts',
  'test/reporters/class/{feedback,finding-students,views,teacher-page}.test.ts',
  'test/handout/{sample-check/agreement,handout}.test.ts',
  'test/classroom/marking/page.test.ts',
  'test/cluster/queue.test.ts',
  // These use the slow compilers.
  'test/languages/{java,java-calls,java-driver,java-suites,leetcode,native,native-crashes,portability,rust,build-faults}.test.ts',
  'test/executor/{prepared/toolchains,tool-servers}.test.ts',
  'test/solving/debug.test.ts',
  'test/languages/{confinement,native-warnings,python-environment,python-start-up}.test.ts',
  'test/{authoring/import/testcase-ac,grading/typed-input}.test.ts',
  // These run programs many times over.
  'test/{languages/python-suites,languages/node-suites,authoring/new-suite}.test.ts',
  'test/authoring/{stress,stress-calls,mutants,verify,export/export}.test.ts',
  'test/regression/scope.test.ts',
  'test/{examples,grading/suites,solving/profile,cli/setup}.test.ts',
];

export default defineConfig({
  plugins: [embedInVite],
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests often wait for a process, so one more worker keeps the cores busy.
    maxWorkers: availableParallelism() + 1,
    unstubEnvs: true,
    // Otherwise the tests' builds would add up, and one of them would stop to precompile a header.
    env: { JUDGE_PREPARE: 'never' },
    projects: [
      // Loading the judge's modules again for each file would take a third of the whole run.
      {
        extends: true,
        test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: [...ISOLATED, ...SLOW], isolate: false },
      },
      { extends: true, test: { name: 'slow', include: SLOW, isolate: false } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
});
