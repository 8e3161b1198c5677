import { plainText } from '../../../shared/plain-text.ts';
import { type Change, cellOf } from '../protocol.ts';
import { discard, isReachable, retry, type Unsaved, unsaved } from './saving.ts';
import { say, state } from './state.ts';

/** Lists every change that failed, with its text, whichever student is shown. */
export function Troubles() {
  const failed = unsaved.value.filter(({ error }) => error !== undefined);
  const fault = isReachable.value ? state.value.fault : say.unreachable;
  return (
    <div id="troubles" role="alert">
      {fault && !failed.some(({ error }) => error === fault) && <p class="note unexpected">{fault}</p>}
      {failed.map((one) => (
        <Failure key={one.key} failed={one} />
      ))}
    </div>
  );
}

function Failure({ failed }: { failed: Unsaved }) {
  const { key, change, error, conflict } = failed;
  const who = 'student' in change ? change.student : undefined;
  const row = state.value.rows.find(({ id }) => id === who);
  const isConflict = conflict && row && change.kind === 'cell';
  return (
    <div class="note unexpected">
      <p>
        <b>{say.notSaved}</b> {who && `${plainText(who)} · `}
        {describe(change)}
        <br />
        {isConflict ? say.conflict(cellOf(row, change.mark)) : error}
      </p>
      <button type="button" onClick={() => retry(failed)}>
        {isConflict ? say.replace : say.retry}
      </button>
      <button type="button" onClick={() => discard(key)}>
        {say.discard}
      </button>
    </div>
  );
}

function describe(change: Change): string {
  switch (change.kind) {
    case 'cell':
      return `${change.mark ?? say.comment}: ${change.after}`;
    case 'addNote':
      return `${say.notes}: ${change.note.text}`;
    case 'removeNote':
      return `${say.remove}: ${change.note.text}`;
    case 'share':
      return `${say.tellAll(change.students.length)}: ${change.words.text}`;
    case 'item':
      return `${change.item.name}: ${change.item.text}`;
    case 'entry':
      return say.judgeFile(plainText(change.file));
    case 'late':
      return `${say.daysLate} ${change.days}`;
  }
}
