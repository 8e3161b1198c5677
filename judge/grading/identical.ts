import { identicalKeyOf } from '../executor/keys.ts';
import type { Message } from '../messages/message.ts';
import type { Case, CompilerWarning, Problem, Source } from '../model/problem.ts';
import type { CaseResult } from '../model/report/report.ts';
import type { StoredOutcomes } from './outcome-store.ts';

/** What this run has learned about one source. It never holds a JE. */
interface Learned {
  readonly results: Map<Case, CaseResult>;
  compileError?: Message;
  warnings?: readonly CompilerWarning[];
  /** The end of the last turn that was taken and has not ended. */
  lastTurn?: Promise<void>;
}

export interface Turn {
  /** Waits for the earlier turns, and adds their outcomes to a student's own. */
  begin(own: StoredOutcomes): Promise<StoredOutcomes>;
  end(): void;
}

/** Lets students whose files have the same names and bytes take turns, so that only the first is built and run. */
export class IdenticalSolutions {
  readonly #learned = new Map<string, Learned>();

  /** `waitIdly` waits without keeping other students from starting. */
  constructor(private readonly waitIdly: (turn: Promise<void>) => Promise<void>) {}

  /** A student takes all their turns before the next student takes any. Two could otherwise wait for each other. */
  takeTurn(problem: Problem, source: Source): Turn {
    const key = identicalKeyOf(problem, source);
    const learned: Learned = this.#learned.get(key) ?? { results: new Map() };
    this.#learned.set(key, learned);
    const earlier = learned.lastTurn;
    let resolve = (): void => {};
    const turn = new Promise<void>((given) => {
      resolve = given;
    });
    learned.lastTurn = turn;
    return {
      begin: async (own) => {
        if (earlier) await this.waitIdly(earlier);
        return share(own, learned);
      },
      end() {
        if (learned.lastTurn === turn) learned.lastTurn = undefined;
        resolve();
      },
    };
  }
}

/** A student's own stored outcomes win, so that a classmate's hand-in changes no grade that was already given. */
function share(own: StoredOutcomes, learned: Learned): StoredOutcomes {
  const taken = new Map([...learned.results].filter(([testCase]) => !own.find(testCase)));
  for (const [testCase, result] of taken) own.add(testCase, result);
  const compileError = own.hasEarned || own.compileError ? undefined : learned.compileError;
  if (compileError) own.addCompileError(compileError);
  const warnings = taken.size > 0 ? learned.warnings : undefined;
  if (warnings) own.setWarnings(warnings);
  return {
    ...own,
    compileError: own.compileError ?? compileError,
    warnings: warnings ?? own.warnings,
    find(testCase) {
      const result = taken.get(testCase);
      return result ? { ...result, cached: true } : own.find(testCase);
    },
    add(testCase, result) {
      learned.results.set(testCase, result);
      own.add(testCase, result);
    },
    setWarnings(found) {
      learned.warnings = found;
      own.setWarnings(found);
    },
    addCompileError(message) {
      learned.compileError = message;
      own.addCompileError(message);
    },
  };
}
