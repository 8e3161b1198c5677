import { type Call, readCalls, writeCalls } from '../../checkers/calls/input.ts';
import { mapLike, Numeral, Tuple, type Value } from '../../checkers/calls/values.ts';
import type { Content } from '../../model/content.ts';
import type { Callee } from '../../model/problem.ts';

/** Gives the simpler forms of one thing. Each is made only when it is asked for, since most are skipped. */
type Edits<T> = Iterable<() => T>;
type Simplify = (value: Value) => Edits<Value>;

/** Gives the smaller inputs that one kind of edit can make. */
export type InputPass = (input: Content) => Edits<Content>;

/** The edits for an input that holds calls. They keep the number of arguments, each value's type, and a map's keys. */
export function callPasses(callee: Callee): InputPass[] {
  const passes = [removeSteps, editArguments(removeParts), editArguments(simplifyScalar)];
  return passes.map((pass) => (input) => {
    const read = readCalls(callee, input);
    return 'calls' in read ? mapEdits(pass(read.calls), (calls) => writeCalls(callee, calls)) : [];
  });
}

function removeSteps(calls: Call[]): Edits<Call[]> {
  return mapEdits(removeRuns(calls.slice(1)), (steps) => [...calls.slice(0, 1), ...steps]);
}

function editArguments(simplify: Simplify): (calls: Call[]) => Edits<Call[]> {
  const editCall = (call: Call): Edits<Call> =>
    mapEdits(
      editEach(call.args, (value) => editDeeply(value, simplify)),
      (args) => ({ ...call, args }),
    );
  return (calls) => editEach(calls, editCall);
}

function* editDeeply(value: Value, simplify: Simplify): Edits<Value> {
  const keepType = (edited: Value): Value => (value instanceof Tuple ? Tuple.from(edited as Value[]) : edited);
  yield* mapEdits(simplify(value), keepType);
  if (Array.isArray(value)) {
    yield* mapEdits(
      editEach(value, (item) => editDeeply(item, simplify)),
      keepType,
    );
  }
  if (!(value instanceof Map)) return;
  for (const [key, item] of value) {
    yield* mapEdits(editDeeply(item, simplify), (edited) => mapLike(value, value).set(key, edited));
  }
}

function* removeParts(value: Value): Edits<Value> {
  if (typeof value === 'string') yield* mapEdits(removeRuns([...value]), (characters) => characters.join(''));
  if (!Array.isArray(value)) return;
  yield* removeRuns(value);
  // The rows of a grid must lose a column together.
  const rows = value.filter((row) => Array.isArray(row));
  const width = rows[0]?.length ?? 0;
  if (rows.length < 2 || rows.length < value.length || rows.some(({ length }) => length !== width)) return;
  const without = (row: Value[], column: number): Value[] => row.filter((_item, index) => index !== column);
  for (let column = 0; column < width; column++) yield () => rows.map((row) => without(row, column));
}

function* simplifyScalar(value: Value): Edits<Value> {
  if (typeof value === 'string') yield () => value.replace(/[b-z]/g, 'a');
  if (!(value instanceof Numeral)) return;
  // A number with a fraction keeps one, because some languages give it another type.
  const suffix = value.isInteger ? '' : '.0';
  const whole = value.isInteger ? BigInt(value.text) : truncate(Number(value.text));
  for (const smaller of towardsZero(whole)) yield () => new Numeral(`${smaller}${suffix}`);
}

function truncate(number: number): bigint {
  return Number.isFinite(number) ? BigInt(Math.trunc(number)) : 0n;
}

function* towardsZero(number: bigint): Generator<bigint> {
  yield* [0n, 1n, 2n, number < 0n ? -number : number, number / 10n];
  for (let step = number / 2n; step !== 0n; step /= 2n) yield number - step;
  yield number - (number < 0n ? -2n : 2n);
}

/** Removes everything, then each half, each quarter and so on, down to each single item. */
function* removeRuns<T>(items: readonly T[]): Edits<T[]> {
  for (let length = items.length; length > 0; length = Math.floor(length / 2)) {
    for (let start = 0; start < items.length; start += length) yield () => items.toSpliced(start, length);
  }
}

function* editEach<T>(items: readonly T[], edit: (item: T) => Edits<T>): Edits<T[]> {
  for (const [index, item] of items.entries()) yield* mapEdits(edit(item), (edited) => items.with(index, edited));
}

function* mapEdits<From, To>(edits: Edits<From>, finish: (edited: From) => To): Edits<To> {
  for (const edit of edits) yield () => finish(edit());
}
