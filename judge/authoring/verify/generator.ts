import { setTimeout as sleep } from 'node:timers/promises';
import { checkOf, type VerifyCheck } from '../../model/commands/verify.ts';
import { type GeneratedCase, isGenerated } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { collectFindings, type VerifyContext } from './context.ts';

type GeneratorCall = Pick<GeneratedCase, 'name' | 'generate' | 'raw'>;

/** Where no case uses the generator, it is called as `judge stress` calls it. */
const PROBES: readonly GeneratorCall[] = [1, 2, 10, 50, 100].map((size, index) => {
  const generate = [String(index + 1), String(size)];
  return { name: `generate: ${generate.join(' ')}`, generate, raw: false };
});
const SECOND_MS = 1000;
/** C's `time()` may be one kernel tick behind our clock. */
const TICK_MS = 20;

/** Generates each input twice, without the cache, to check that the generator is deterministic. */
export async function checkGenerator(context: VerifyContext): Promise<VerifyCheck | undefined> {
  const { problem, tools } = context;
  if (!problem.generator) return undefined;
  const { path } = problem.generator;
  const generatedCases = problem.cases.filter(isGenerated);
  const calls = generatedCases.length > 0 ? generatedCases : PROBES;
  const hashes = new Map<GeneratorCall, string>();

  const findFault = async (call: GeneratorCall): Promise<string | undefined> => {
    const input = await tools.generate(call.generate, { raw: call.raw, fresh: true });
    try {
      const earlier = hashes.get(call);
      if (earlier !== undefined) {
        const fix = 'Take any seed from them';
        return earlier === input.hash
          ? undefined
          : `${path} is not deterministic: the same arguments gave two inputs. ${fix}`;
      }
      hashes.set(call, input.hash);
      return calls === PROBES ? await tools.validate(input) : undefined;
    } finally {
      input.discard();
    }
  };

  const first = await collectFindings(context, calls, findFault);
  const made = calls.filter((call) => hashes.has(call));
  // A generator that seeds itself from the clock repeats itself until the next second.
  if (made.length > 0) await sleep(SECOND_MS - (Date.now() % SECOND_MS) + TICK_MS);
  const findings = [...first, ...(await collectFindings(context, made, findFault))];
  const callCount = `${counted(calls.length, 'call')}${calls === PROBES ? ' with SEED SIZE' : ''}`;
  const failed = new Set(findings.flatMap(({ cases = [] }) => cases)).size;
  const summary = failed > 0 ? `${failed} of ${callCount} failed` : `deterministic in ${callCount}`;
  return checkOf('generator', summary, findings);
}
