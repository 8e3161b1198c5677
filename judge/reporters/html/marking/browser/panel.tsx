import { useSignal } from '@preact/signals';
import type { Row } from '../protocol.ts';
import { nextUnmarked, show } from './moving.ts';
import { NoteLine, notesOf } from './notes.tsx';
import { flush, save, shownCell, typeInCell, unsaved, unsavedCell } from './saving.ts';
import { say, state } from './state.ts';

type ManualMark = NonNullable<Row['manual']>[number];

/** One student's marks, comment and total. */
export function Panel({ row }: { row: Row }) {
  const notes = notesOf(row);
  return (
    <aside>
      {row.needsDays && <Days row={row} />}
      {row.manual?.map((mark) => (
        <MarkField key={mark.name} row={row} mark={mark} />
      ))}
      {state.value.sheet === undefined ? <p class="note">{say.noSheet}</p> : <Comment row={row} />}
      <table>
        <tbody>
          {row.lines.map(([label, points]) => (
            <tr key={label}>
              <td>{label}</td>
              <td>{points}</td>
            </tr>
          ))}
          <tr>
            <th>{say.total}</th>
            <th id="total">{row.total === null ? say.statuses[row.status] : `${row.total} / ${row.maxTotal}`}</th>
          </tr>
        </tbody>
      </table>
      <button type="button" class="primary" aria-disabled={!nextUnmarked()} onClick={() => show(nextUnmarked())}>
        {say.next} <kbd>Enter</kbd>
      </button>
      {notes.length > 0 && (
        <section>
          <h2>{say.notes}</h2>
          {notes.map((one) => (
            <NoteLine key={one.key} row={row} shown={one} withPlace />
          ))}
        </section>
      )}
    </aside>
  );
}

/** While a field has the focus, it keeps the text as typed, although the sheet trims it and reads "7." as 7. */
function useCell(row: Row, mark: string | undefined) {
  const typed = useSignal<string>();
  const stored = shownCell(row, mark);
  const isSame = (text: string): boolean =>
    text.trim() === stored || (mark !== undefined && stored !== '' && numberIn(text) === Number(stored));
  return {
    value: typed.value !== undefined && isSame(typed.value) ? typed.value : stored,
    class: unsavedCell(row, mark) ? 'unsaved' : '',
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      typed.value = currentTarget.value;
      typeInCell(row, mark, currentTarget.value);
    },
    onBlur: flush,
  };
}

function numberIn(text: string): number {
  return Number(text.normalize('NFKC').replace(',', '.'));
}

function MarkField({ row, mark: { name, score, maxScore } }: { row: Row; mark: ManualMark }) {
  const cell = useCell(row, name);
  const number = numberIn(cell.value);
  const isWrong = !(number >= 0 && number <= maxScore);
  const hasNotes = !cell.class && score !== null && Math.abs(score - number) >= 0.01;
  return (
    <label class={`mark ${cell.value.trim() === '' ? 'blank' : ''} ${isWrong ? 'wrong' : ''}`}>
      <b>{name}</b>
      <input {...cell} inputMode="decimal" autocomplete="off" aria-invalid={isWrong} />
      <span class="id">/ {maxScore}</span>
      {isWrong ? <small>{say.outOfRange(maxScore)}</small> : hasNotes && <small>{say.withNotes(score)}</small>}
    </label>
  );
}

function Comment({ row }: { row: Row }) {
  return (
    <label>
      <b>{say.comment}</b>
      <textarea id="comment" rows={5} {...useCell(row, undefined)} />
    </label>
  );
}

function Days({ row }: { row: Row }) {
  const isJudging = unsaved.value.some(
    ({ change, error }) => change.kind === 'late' && change.student === row.id && !error,
  );
  return (
    <form
      class="note error"
      onSubmit={(event) => {
        event.preventDefault();
        const days = Number(new FormData(event.currentTarget).get('days'));
        if (!isJudging) save({ kind: 'late', student: row.id, days });
      }}
    >
      <label for="days">{say.daysLate}</label>
      <input id="days" name="days" type="number" min={0} max={9999} required />
      <button type="submit">{isJudging ? say.judging : say.settle}</button>
    </form>
  );
}
