// A change stays in `unsaved` until the judge says that it is in the file. Requests go one at a time, in order.

import { effect, signal } from '@preact/signals';
import { type Change, cellOf, type Reply, type Row } from '../protocol.ts';
import { say, state } from './state.ts';

export interface Unsaved {
  readonly key: string;
  readonly change: Change;
  readonly error?: string;
  readonly conflict?: boolean;
}

const TYPING_PAUSE_MS = 400;
const REFRESH_MS = 3000;

export const unsaved = signal<readonly Unsaved[]>(JSON.parse(sessionStorage.getItem(location.pathname) ?? '[]'));
export const isReachable = signal(true);
let queue = Promise.resolve();
let pause: number | undefined;

const cellKey = (student: string, mark: string | undefined): string => JSON.stringify([student, mark]);
const find = (key: string): Unsaved | undefined => unsaved.value.find((one) => one.key === key);

export function unsavedCell({ id }: Row, mark: string | undefined): Unsaved | undefined {
  return find(cellKey(id, mark));
}

export function shownCell(row: Row, mark: string | undefined): string {
  const change = unsavedCell(row, mark)?.change;
  return change?.kind === 'cell' ? change.after : cellOf(row, mark);
}

export function typeInCell(row: Row, mark: string | undefined, after: string): void {
  const earlier = unsavedCell(row, mark);
  const before = earlier?.change.kind === 'cell' ? earlier.change.before : cellOf(row, mark);
  put({ key: cellKey(row.id, mark), change: { kind: 'cell', student: row.id, mark, before, after } });
  clearTimeout(pause);
  pause = window.setTimeout(flush, TYPING_PAUSE_MS);
}

export function save(change: Change): void {
  put({ key: crypto.randomUUID(), change });
  flush();
}

/** After a conflict, the teacher has seen the other text, and has chosen to replace it. */
export function retry({ key, change, conflict }: Unsaved): void {
  put({ key, change: conflict ? rebased(change) : change });
  flush();
}

export function discard(key: string): void {
  unsaved.value = unsaved.value.filter((one) => one.key !== key);
}

export function flush(): void {
  queue = queue.then(async () => {
    const next = (): Unsaved | undefined => unsaved.value.find(({ error }) => error === undefined);
    for (let one = next(); one; one = next()) await send(one);
  });
}

/** Shows changes that are made elsewhere, and keeps unsaved ones through a reload. */
export function keepInStep(): void {
  const refresh = (): void => {
    if (document.hidden || unsaved.value.some(({ error }) => error === undefined)) return;
    queue = queue.then(async () => void (await ask('state')));
  };
  setInterval(refresh, REFRESH_MS);
  addEventListener('focus', refresh);
  addEventListener('beforeunload', (event) => {
    flush();
    if (unsaved.value.length > 0) event.preventDefault();
  });
  effect(() => sessionStorage.setItem(location.pathname, JSON.stringify(unsaved.value)));
  flush();
}

async function send({ key, change }: Unsaved): Promise<void> {
  const reply = await ask('change', { method: 'POST', body: JSON.stringify(change) });
  const { error, conflict } = reply ?? { error: say.unreachable };
  const now = find(key);
  if (!now) return;
  const hasMovedOn = now.change !== change;
  if (error === undefined && hasMovedOn && change.kind === 'cell' && now.change.kind === 'cell') {
    put({ key, change: { ...now.change, before: change.after } });
  } else if (error === undefined) discard(key);
  else if (!hasMovedOn) put({ key, change, error, conflict });
}

async function ask(path: string, request?: RequestInit): Promise<Reply | undefined> {
  const reply: Reply | undefined = await fetch(path, request)
    .then((response) => response.json())
    .catch(() => undefined);
  isReachable.value = reply !== undefined;
  if (reply) state.value = reply.state;
  return reply;
}

function put(one: Unsaved): void {
  const all = unsaved.value;
  unsaved.value = find(one.key) ? all.map((other) => (other.key === one.key ? one : other)) : [...all, one];
}

function rebased(change: Change): Change {
  if (change.kind !== 'cell') return change;
  const row = state.value.rows.find(({ id }) => id === change.student);
  return row ? { ...change, before: cellOf(row, change.mark) } : change;
}
