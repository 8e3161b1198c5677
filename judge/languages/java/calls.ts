import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REFUSALS } from '../../messages/harnesses.ts';
import type { Message } from '../../messages/message.ts';
import { RESULT_MARK, resultTypeOf } from '../../model/calls.ts';
import type { Callee, NodeType } from '../../model/problem.ts';
import { type BuildContext, OUTPUT_FOLDER } from '../language.ts';
import type { JavaClass } from './class-file.ts';
import Harness from './harness/Harness.java?text';
import { type AddClasses, HARNESS_PACKAGE } from './harness.ts';

const PLAN_FILE = 'call.json';
const LISTED_NAMES = 20;
/** Every record or enum has some of these, so listing them would not help to find a misspelt name. */
const USUAL_METHODS = new Set(['equals', 'hashCode', 'toString', 'values', 'valueOf']);
const LOCAL_CLASS = /\$\d/;

/** A class of the student's own, with the real path of its source. */
interface OwnClass extends JavaClass {
  readonly path: string;
}

/** What the build tells the harness. */
interface CallPlan extends Callee {
  /** The classes to look in, the likeliest first. */
  readonly classes: readonly string[];
  /** The message for when none of them has the callee. */
  readonly missing: Message;
  /** The source's path, by class. */
  readonly files: Readonly<Record<string, string>>;
  readonly mark: string;
  readonly resultType?: NodeType;
}

/** Adds the harness to a built program, and returns the class to start. */
export type AddHarness = (context: BuildContext, callee: Callee, classes: readonly OwnClass[]) => Promise<string>;

export function createHarness(addClasses: AddClasses): AddHarness {
  return async (context, callee, classes) => {
    await addClasses(context, { Harness });
    const plan = planCall(callee, classes, context.source.entry);
    writeFileSync(join(context.folder, OUTPUT_FOLDER, PLAN_FILE), JSON.stringify(plan));
    return `${HARNESS_PACKAGE}.Harness`;
  };
}

function planCall(callee: Callee, all: readonly OwnClass[], entry: string): CallPlan {
  const named = all.filter(({ name }) => !LOCAL_CLASS.test(name));
  const rank = (one: OwnClass): number[] => [
    Number(simpleNameOf(one) === 'Solution' && declares(one, callee)),
    Number(namesIn(one, callee).includes(callee.name)),
    Number(declares(one, callee)),
    Number(one.path === entry),
    Number(simpleNameOf(one) === 'Solution'),
    Number(!one.name.includes('$')),
    Number(`${simpleNameOf(one)}.java` === one.sourceFile),
  ];
  // A class that does not declare a function may still inherit it.
  const classes = named
    .filter((one) => callee.kind === 'function' || declares(one, callee))
    .sort((a, b) => rank(b).join('').localeCompare(rank(a).join('')));
  const found = [...new Set(named.flatMap((one) => namesIn(one, callee)))].filter((name) => !USUAL_METHODS.has(name));
  const listed = found.slice(0, LISTED_NAMES).join(', ') + (found.length > LISTED_NAMES ? ', ...' : '');
  const lacks = callee.kind === 'class' ? REFUSALS.noJavaClass : REFUSALS.noJavaMethod;
  return {
    ...callee,
    classes: classes.map(({ name }) => name),
    missing: named.some((one) => declares(one, callee))
      ? REFUSALS.abstractMethod({ name: callee.name })
      : lacks({ name: callee.name, others: listed && REFUSALS.alsoHas({ names: listed }) }),
    files: Object.fromEntries(all.map(({ name, path }) => [name, path])),
    mark: RESULT_MARK,
    resultType: resultTypeOf(callee),
  };
}

export function declares(one: JavaClass, callee: Callee): boolean {
  return namesIn(one, callee).some((name) => looseName(name) === looseName(callee.name));
}

/** `keepEven` and `keep_even` are one name. */
export function looseName(name: string): string {
  return name.replaceAll('_', '').toLowerCase();
}

function namesIn(one: JavaClass, { kind }: Callee): readonly string[] {
  return kind === 'class' ? [simpleNameOf(one)] : one.methods;
}

function simpleNameOf({ name }: JavaClass): string {
  return name.split(/[.$]/).at(-1) ?? name;
}
