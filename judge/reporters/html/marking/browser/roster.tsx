import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { studentLabel } from '../../../../model/class/named.ts';
import { plainText } from '../../../shared/plain-text.ts';
import { normalizeForSearch } from '../../../shared/search.ts';
import type { Row } from '../protocol.ts';
import { isComposing } from './keyboard.ts';
import { focusFirstTask, show } from './moving.ts';
import { chosenId, say, state } from './state.ts';

export function Roster() {
  const wanted = useSignal('');
  const labelOf = (row: Row): string => `${studentLabel(row)} ${row.otherIds ?? ''} ${say.statuses[row.status]}`;
  const words = normalizeForSearch(wanted.value).split(/\s+/);
  const rows = state.value.rows.filter((row) => words.every((word) => normalizeForSearch(labelOf(row)).includes(word)));
  useLayoutEffect(() => {
    document.querySelector('#roster [aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [chosenId.value]);
  const choose = (row: Row | undefined): void => {
    if (row?.id === chosenId.value) focusFirstTask();
    show(row);
  };
  return (
    <nav id="roster" class="roster" aria-label={say.students}>
      <input
        id="find"
        type="search"
        placeholder={say.find}
        aria-label={say.find}
        value={wanted.value}
        onInput={({ currentTarget }) => {
          wanted.value = currentTarget.value;
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || isComposing(event) || rows.length === 0) return;
          event.preventDefault();
          choose(rows.find(({ id }) => id === wanted.value.trim()) ?? rows[0]);
          wanted.value = '';
        }}
      />
      <div>
        {rows.map((row) => (
          <button
            key={row.id}
            type="button"
            tabIndex={-1}
            aria-current={row.id === chosenId.value}
            onClick={() => choose(row)}
          >
            <span>{plainText(studentLabel(row))}</span>
            <small class={row.status}>{row.total ?? say.statuses[row.status]}</small>
          </button>
        ))}
        {rows.length === 0 && <small>{say.nobody}</small>}
      </div>
    </nav>
  );
}
