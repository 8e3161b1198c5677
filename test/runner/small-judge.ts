// A judge in miniature, for tests that kill it or run it as another user. Its argument is a file that holds a Plan.
import { readFileSync } from 'node:fs';
import { chooseRunner, type RunnerChoice } from '../../judge/runner/choose.ts';
import type { RunnerJob } from '../../judge/runner/runner.ts';

export interface Plan {
  temporary: string;
  rounds: { choice: RunnerChoice; jobs: RunnerJob[] }[];
}

const plan: Plan = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const results = [];
for (const { choice, jobs } of plan.rounds) {
  const kind = await chooseRunner(plan.temporary, choice);
  const runner = kind.create();
  const measurements = [];
  for (const job of jobs) measurements.push(await runner.run(job, new AbortController().signal));
  results.push({ name: kind.name, isolation: kind.isolation, fallbackCause: kind.fallbackCause, measurements });
  await runner.close();
  await kind.close();
}
const loadedExeca = 'execaIsLoaded' in globalThis;
console.log(JSON.stringify({ results, loadedExeca }));
