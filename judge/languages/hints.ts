import { codeOf, withoutComments } from '../files/code.ts';
import { bytesOf } from '../files/content.ts';
import { decodeText } from '../files/text.ts';
import { FAILURES, HINTS } from '../messages/cases.ts';
import type { Message } from '../messages/message.ts';
import { NATIVE_CAUSES } from '../messages/native.ts';
import type { Content } from '../model/content.ts';
import type { Execution } from '../model/execution.ts';
import type { Source } from '../model/problem.ts';
import { KB } from '../model/units.ts';
import { findBuiltIn } from './registry.ts';

const MISSING_FILE = /ENOENT.{0,60}open|FileNotFoundError|FileNotFoundException|NoSuchFileException/;
/** A private root refuses a write as EROFS, where Landlock gives EACCES. */
const DENIED =
  /EACCES|EPERM|EROFS|ERR_ACCESS_DENIED|PermissionError|Permission denied|Operation not permitted|Read-only file system/;
const BROWSER_ONLY = /ReferenceError: (prompt|alert|document|window) is not defined/;
const OPENS_FILE = /(open|fstream(\s+\w+)?)\s*\(\s*["'][^"'\n]*\.(txt|inp?|out)["']/g;
const REWRITES_STDOUT = /(writeFile(Sync)?|open)\s*\(\s*["'`]\/dev\/stdout/g;
const KNOWS_ITS_JUDGE = /ONLINE_JUDGE|\bBOJ\b|#\s*if/;
const READ_PAST_END =
  /^EOFError: EOF when reading a line|NoSuchElementException.*\n\s*at \S*java\.util\.Scanner\.|NumberFormatException: (null|Cannot parse null string)/m;
const PROMPT_SEARCH_BYTES = 4 * KB;

/** The well-known causes of failure that a source's text shows. */
interface Habits {
  /** C's `freopen` prints nothing when it fails, so only the source shows this cause. */
  readonly opensFile: boolean;
  readonly rewritesStdout: boolean;
  readonly exitCodeAdvice: Message | undefined;
}

/** Each source is read once, however many of its cases fail. */
const knownHabits = new WeakMap<Source, Habits>();

/** Gives advice when stderr shows a well-known cause of a crash. */
export function hintForCrash(stderr: string): Message | undefined {
  if (DENIED.test(stderr)) return HINTS.denied();
  if (BROWSER_ONLY.test(stderr)) return HINTS.noBrowser();
  return MISSING_FILE.test(stderr) ? HINTS.useStdio() : undefined;
}

/** Puts plain words in place of the exception with which a runtime reports the end of the input. */
export function explainEndOfInput(execution: Execution): Execution {
  const { crash, stderr } = execution;
  if (!crash?.exception || !READ_PAST_END.test(stderr)) return execution;
  return { ...execution, crash: { ...crash, restated: FAILURES.moreInput() } };
}

/** Gives advice for a crash that printed no message, which is usual in C. */
export function hintForSilentCrash(source: Source, { crash, signal, stoppedFor }: Execution): Message | undefined {
  // A file that cannot be opened gives a null pointer, so that cause does not explain the crash.
  const isExplained =
    crash?.hint && ![NATIVE_CAUSES.nullPointer.id, NATIVE_CAUSES.badAddress.id].includes(crash.hint.id);
  if (stoppedFor !== null || crash?.exception || isExplained) return undefined;
  const { opensFile, exitCodeAdvice } = habitsOf(source);
  if (opensFile) return HINTS.useStdio();
  return signal ? undefined : exitCodeAdvice;
}

/** Gives advice when a wrong answer has a well-known cause. */
export function hintForWrongAnswer(
  source: Source,
  { stdout, stderr }: Execution,
  answer: Content,
  ignoresPrompts = false,
): Message | undefined {
  if (/^Exception in thread /m.test(stderr)) return HINTS.threadDied();
  const { opensFile, rewritesStdout } = habitsOf(source);
  if (opensFile) return HINTS.useStdio();
  if (rewritesStdout && stdout.sizeBytes < answer.sizeBytes - 1) {
    return HINTS.reopensStdout();
  }
  if (stdout.sizeBytes > PROMPT_SEARCH_BYTES || answer.sizeBytes > stdout.sizeBytes) return undefined;
  const [printed = '', wanted = ''] = [stdout, answer].map((content) => bytesOf(content).toString().trim());
  const hasPrompt = leadsWithPrompt(printed, wanted) || wrapsNumbersInWords(printed, wanted);
  if (!hasPrompt) return undefined;
  return ignoresPrompts ? HINTS.onlyPrompts() : HINTS.prompt();
}

function leadsWithPrompt(printed: string, wanted: string): boolean {
  const lead = wanted !== '' && printed.endsWith(wanted) ? printed.slice(0, -wanted.length) : '';
  return /\p{L}/u.test(lead) && /[\s:?>=]$/.test(lead) && (/[:?>=]/.test(lead) || !/\p{L}/u.test(wanted));
}

function wrapsNumbersInWords(printed: string, wanted: string): boolean {
  const numbers = printed.match(/-?\d+(\.\d+)?/g);
  return /\p{L}{2}/u.test(printed) && numbers?.join(' ') === wanted.split(/\s+/).join(' ');
}

function habitsOf(source: Source): Habits {
  const habits = knownHabits.get(source) ?? findHabits(source);
  knownHabits.set(source, habits);
  return habits;
}

function findHabits({ files, entry, language }: Source): Habits {
  const { syntax, exitCodeHint } = findBuiltIn(language) ?? {};
  const file = files[entry];
  // A line that starts with "# " is dropped, because it may be a comment in a language of judge.yaml.
  const whole = file ? decodeText(bytesOf(file)).replace(/^[ \t]*# (?!if).*/gm, '') : '';
  const text = withoutComments(whole, syntax);
  const code = codeOf(whole, syntax);
  const calls = (pattern: RegExp): boolean => [...text.matchAll(pattern)].some(({ index }) => code[index] !== ' ');
  return {
    opensFile: calls(OPENS_FILE) && !KNOWS_ITS_JUDGE.test(text),
    rewritesStdout: calls(REWRITES_STDOUT),
    exitCodeAdvice: exitCodeHint?.pattern.test(code) ? exitCodeHint.advice : undefined,
  };
}
