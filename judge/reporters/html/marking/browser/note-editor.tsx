import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Item, Row, Words } from '../protocol.ts';
import { isComposing } from './keyboard.ts';
import { focusOn } from './moving.ts';
import { ItemText } from './notes.tsx';
import { save } from './saving.ts';
import { say, state, writingAt } from './state.ts';

interface Props {
  /** Names the place, so that a half-written note is still there after a click elsewhere. */
  readonly id: string;
  readonly title: string;
  readonly row: Row;
  onWrite(words: Words): void;
  onClose(): void;
}

const halfWritten = new Map<string, string>();

export function NoteEditor({ id, title, row, onWrite, onClose }: Props) {
  const text = useSignal(halfWritten.get(id) ?? '');
  const isNewItem = useSignal(false);
  useLayoutEffect(() => focusOn('.editor input'), [isNewItem.value]);
  const close = (): void => {
    halfWritten.delete(id);
    onClose();
    writingAt.value = undefined;
  };
  const write = (item: Item | undefined): void => {
    if (item) onWrite({ item: item.name, text: item.text });
    else if (text.value.trim() !== '') onWrite({ text: text.value.trim() });
    close();
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const item = isNewItem.value ? itemIn(new FormData(event.target as HTMLFormElement)) : undefined;
    if (item) save({ kind: 'item', item });
    write(item ?? state.value.rubric.find(({ name }) => name.toLowerCase() === text.value.trim().toLowerCase()));
  };
  const onKey = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (isComposing(event)) return;
    if (event.key === 'Escape') close();
    else if (step && !isNewItem.value) {
      const stops = [...document.querySelectorAll<HTMLElement>('.editor input, .editor .item')];
      stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
    } else return;
    event.preventDefault();
  };
  const marks = row.manual?.map(({ name }) => name) ?? [];
  return (
    <form class="editor" aria-label={title} onSubmit={submit} onKeyDown={onKey}>
      {isNewItem.value ? (
        <ItemFields marks={marks} text={text.value} />
      ) : (
        <input
          class="wide"
          aria-label={title}
          placeholder={say.notePlaceholder}
          autocomplete="off"
          value={text.value}
          onInput={({ currentTarget: { value } }) => {
            text.value = value;
            halfWritten.set(id, value);
          }}
        />
      )}
      <button type="submit" class="primary">
        {say.add}
      </button>
      <button type="button" onClick={close}>
        {say.cancel}
      </button>
      {!isNewItem.value &&
        state.value.rubric.map((item) => (
          <button key={item.name} type="button" class="item" onClick={() => write(item)}>
            <ItemText item={item} /> <small>{item.name}</small>
          </button>
        ))}
      {!isNewItem.value && marks.length > 0 && (
        <button
          type="button"
          class="item id"
          onClick={() => {
            isNewItem.value = true;
          }}
        >
          + {say.newItem}
        </button>
      )}
    </form>
  );
}

function ItemFields({ marks, text }: { marks: readonly string[]; text: string }) {
  const checkName = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    const isTaken = state.value.rubric.some(({ name }) => name.toLowerCase() === field.value.toLowerCase());
    field.setCustomValidity(isTaken || /\s/.test(field.value) ? say.badItemName : '');
  };
  return (
    <>
      <label class="whole">
        {say.itemText} <input name="text" defaultValue={text} autocomplete="off" required />
      </label>
      <label>
        {say.itemName} <input name="name" autocomplete="off" onInput={checkName} required />
      </label>
      <label>
        {say.itemPoints} <input name="points" type="number" step="any" defaultValue="-1" required />
      </label>
      <label>
        {say.itemMark}
        <select name="mark">
          {marks.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

function itemIn(form: FormData): Item {
  const read = (name: string): string => String(form.get(name));
  return { name: read('name'), mark: read('mark'), points: Number(read('points')), text: read('text').trim() };
}
