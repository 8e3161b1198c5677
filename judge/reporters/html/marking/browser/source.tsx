// biome-ignore-all lint/security/noDangerouslySetInnerHtml: the server's `html` template has escaped every text.
// biome-ignore-all lint/a11y/useSemanticElements: a line is a <div> in every listing, and its text must stay selectable.
import { Fragment } from 'preact';
import { useRef } from 'preact/hooks';
import { plainText } from '../../../shared/plain-text.ts';
import type { Listing, Row } from '../protocol.ts';
import { NoteEditor } from './note-editor.tsx';
import { NoteLine, notesOf } from './notes.tsx';
import { save } from './saving.ts';
import { say, state, writingAt } from './state.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** A file whose lines can be chosen, with each note under its line. */
export function Source({ row, problem, file }: { row: Row; problem: string; file: Listing }) {
  const { path, linesHtml, cut, failingLine } = file;
  const listing = useRef<HTMLDivElement>(null);
  const digits = useRef({ text: '', at: 0 });
  const notes = notesOf(row).filter(({ note }) => note.problem === problem && note.file === path);
  const at = writingAt.value;
  const openLine = at?.problem === problem && at.place?.file === path ? at.place.line : undefined;
  const focusLine = (line: number): void =>
    listing.current?.querySelector<HTMLElement>(`[data-line="${line}"]`)?.focus();
  const open = (line: number): void => {
    if (state.value.sheet !== undefined) writingAt.value = { problem, place: { file: path, line } };
  };
  const onKey = (event: KeyboardEvent, line: number): void => {
    const { key, timeStamp } = event;
    const step = STEPS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'Enter' || key === ' ') open(line);
    else if (step) stepFrom(event.currentTarget as HTMLElement, step);
    else if (/^\d$/.test(key)) {
      digits.current = { text: (timeStamp - digits.current.at < 1000 ? digits.current.text : '') + key, at: timeStamp };
      focusLine(Number(digits.current.text));
    } else return;
    event.preventDefault();
  };
  return (
    <section class="source">
      <h4>{plainText(path)}</h4>
      <div class="listing" ref={listing}>
        {linesHtml.map((text, index) => {
          const line = index + 1;
          return (
            <Fragment key={line}>
              <div
                role="button"
                data-line={line}
                tabIndex={line === 1 ? 0 : -1}
                aria-current={line === failingLine || undefined}
                onClick={() => getSelection()?.type !== 'Range' && open(line)}
                onKeyDown={(event) => onKey(event, line)}
              >
                <code dangerouslySetInnerHTML={{ __html: text }} />
              </div>
              {notes.map((one) => one.note.line === line && <NoteLine key={one.key} row={row} shown={one} />)}
              {openLine === line && (
                <NoteEditor
                  id={`${row.id} ${problem} ${path}:${line}`}
                  title={say.noteAt(`${plainText(path)}:${line}`)}
                  row={row}
                  onWrite={(words) =>
                    save({ kind: 'addNote', student: row.id, note: { problem, file: path, line, ...words } })
                  }
                  onClose={() => focusLine(line)}
                />
              )}
            </Fragment>
          );
        })}
      </div>
      {cut && <small>{say.sourceCut}</small>}
    </section>
  );
}

/** The arrows go on into the next file and the next problem. */
function stepFrom(line: HTMLElement, step: number): void {
  const lines = [...document.querySelectorAll<HTMLElement>('.source [data-line]')];
  lines[Math.max(0, Math.min(lines.length - 1, lines.indexOf(line) + step))]?.focus();
}
