import { setTimeout as sleep } from 'node:timers/promises';
import { checkOf, type VerifyCheck } from '../../model/commands/verify.ts';
import { type GeneratedCase, isGenerated, type Problem } from '../../model/problem.ts';
import { counted } from '../../model/units.ts';
import { wordsFor } from '../stress/generator-args.ts';
import { collectFindings, type VerifyContext } from './context.ts';

type NamedCall = Pick<GeneratedCase, 'name' | 'generator' | 'generate' | 'raw'>;

const PROBED_SIZES = [1, 2, 10, 50, 100];
const SECOND_MS = 1000;
/** C's `time()` may be one kernel tick behind our clock. */
const TICK_MS = 20;

/** Generates each input twice, without the cache, to check that the generator is deterministic. */
export async function checkGenerator(context: VerifyContext): Promise<VerifyCheck | undefined> {
  const { problem, tools } = context;
  const { generators = [] } = problem;
  if (generators.length === 0) return undefined;
  const probes = probesOf(problem);
  const calls = [...problem.cases.filter(isGenerated), ...probes];
  const hashes = new Map<NamedCall, string>();

  const findFault = async (call: NamedCall): Promise<string | undefined> => {
    const input = await tools.generate(call, { raw: call.raw, fresh: true });
    try {
      const earlier = hashes.get(call);
      if (earlier !== undefined) {
        const fix = 'Take any seed from them';
        return earlier === input.hash
          ? undefined
          : `${generators[call.generator ?? 0]?.path} is not deterministic: the same arguments gave two inputs. ${fix}`;
      }
      hashes.set(call, input.hash);
      return probes.includes(call) ? await tools.validate(input) : undefined;
    } finally {
      input.discard();
    }
  };

  const first = await collectFindings(context, calls, findFault);
  const made = calls.filter((call) => hashes.has(call));
  // A generator that seeds itself from the clock repeats itself until the next second.
  if (made.length > 0) await sleep(SECOND_MS - (Date.now() % SECOND_MS) + TICK_MS);
  const findings = [...first, ...(await collectFindings(context, made, findFault))];
  const callCount = `${counted(calls.length, 'call')}${calls.length === probes.length ? ' with SEED SIZE' : ''}`;
  const failed = new Set(findings.flatMap(({ cases = [] }) => cases)).size;
  const summary = failed > 0 ? `${failed} of ${callCount} failed` : `deterministic in ${callCount}`;
  return checkOf('generator', summary, findings);
}

/** A generator that no case uses is called as `judge stress` calls it. */
function probesOf({ generators = [], cases }: Problem): NamedCall[] {
  const used = new Set(cases.filter(isGenerated).map(({ generator = 0 }) => generator));
  return generators.flatMap((program, generator) => {
    if (used.has(generator) || program.takes === 'nothing') return [];
    return PROBED_SIZES.map((size, index) => {
      const generate = wordsFor(program, { seed: index + 1, size });
      const name = `${generators.length > 1 ? program.path : 'generate'}: ${generate.join(' ')}`;
      return { name, generator, generate, raw: false };
    });
  });
}
