import type { Note } from '../../../../model/class/class.ts';
import { plainText } from '../../../shared/plain-text.ts';
import type { Item, Row } from '../protocol.ts';
import { focusFirstTask } from './moving.ts';
import { discard, save, unsaved } from './saving.ts';
import { say, state } from './state.ts';

export interface ShownNote {
  readonly key: string;
  readonly note: Note;
  readonly isSaved: boolean;
}

export function notesOf(row: Row): ShownNote[] {
  const waiting = unsaved.value.flatMap(({ key, change }) =>
    change.kind === 'addNote' && change.student === row.id ? { key, note: change.note, isSaved: false } : [],
  );
  return [...row.notes.map((note, index) => ({ key: String(index), note, isSaved: true })), ...waiting];
}

export function NoteLine({ row, shown, withPlace }: { row: Row; shown: ShownNote; withPlace?: boolean }) {
  const { key, note, isSaved } = shown;
  const item = state.value.rubric.find(({ name }) => name === note.item);
  const remove = (): void => {
    if (isSaved) save({ kind: 'removeNote', student: row.id, note });
    else discard(key);
    focusFirstTask();
  };
  return (
    <p class={`line-note ${isSaved ? '' : 'unsaved'}`}>
      <span>
        {withPlace && note.file && <small>{`${plainText(note.file)}:${note.line} `}</small>}
        {item ? <ItemText item={item} /> : note.text}
      </span>
      <button type="button" aria-label={say.remove} title={say.remove} onClick={remove}>
        ×
      </button>
    </p>
  );
}

export function ItemText({ item: { points, mark, text } }: { item: Item }) {
  return (
    <>
      <b class={`badge ${points < 0 ? 'unexpected' : 'expected'}`}>{`${points > 0 ? '+' : ''}${points} ${mark}`}</b>{' '}
      {text}
    </>
  );
}
