import { useLayoutEffect } from 'preact/hooks';
import { studentLabel } from '../../../../model/class/named.ts';
import { plainText } from '../../../shared/plain-text.ts';
import type { Row } from '../protocol.ts';
import { focusFirstTask, isUnmarked } from './moving.ts';
import { Panel } from './panel.tsx';
import { Problem } from './problem.tsx';
import { Roster } from './roster.tsx';
import { unsaved } from './saving.ts';
import { current, currentWork, say, state } from './state.ts';
import { Troubles } from './troubles.tsx';

export function App() {
  const row = current.value;
  return (
    <>
      <Masthead />
      <Troubles />
      <Roster />
      {row && <Student key={row.id} row={row} />}
      <footer>
        {say.keys.map(([key, meaning]) => (
          <span key={key}>
            <kbd>{key}</kbd> {meaning}
          </span>
        ))}
      </footer>
    </>
  );
}

function Masthead() {
  const { title, rows } = state.value;
  const left = rows.filter(isUnmarked).length;
  const count = unsaved.value.length;
  const hasFailed = unsaved.value.some(({ error }) => error !== undefined);
  return (
    <header class="masthead">
      <b>{plainText(title)}</b>
      <progress max={rows.length} value={rows.length - left} aria-labelledby="left" />
      <span id="left">
        {say.left(left)}
        {left === 0 && `. ${say.finish}`}
      </span>
      <output id="saving" class={`badge ${hasFailed ? 'unexpected' : count > 0 ? 'error' : 'expected'}`}>
        {count > 0 ? say.saving(count) : `✓ ${say.saved}`}
      </output>
    </header>
  );
}

function Student({ row }: { row: Row }) {
  const work = currentWork.value;
  const questions = Number(row.needsDays) + (work?.filter(({ choices }) => choices.length > 0).length ?? 0);
  useLayoutEffect(focusFirstTask, [questions]);
  return (
    <>
      <main tabIndex={-1} aria-busy={!work}>
        <h1>{plainText(studentLabel(row))}</h1>
        {work?.map((one) => (
          <Problem key={one.problem} row={row} work={one} />
        ))}
      </main>
      <Panel row={row} />
    </>
  );
}
