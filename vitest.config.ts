import { defineConfig } from 'vitest/config';
import { embedInVite } from './scripts/embed.mjs';

// These share a module that makes and removes a folder for each test file, so each file needs its own process.
const ISOLATED = ['test/runner/**/*.test.ts'];

export default defineConfig({
  plugins: [embedInVite],
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
    unstubEnvs: true,
    // Otherwise the tests' builds would add up, and one of them would stop to precompile a header.
    env: { JUDGE_PREPARE: 'never' },
    projects: [
      // Loading the judge's modules again for each file would take a third of the whole run.
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
});
