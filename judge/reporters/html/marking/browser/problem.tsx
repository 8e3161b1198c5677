// biome-ignore-all lint/security/noDangerouslySetInnerHtml: the server's `html` template has escaped every text.
import { plainText } from '../../../shared/plain-text.ts';
import type { ProblemWork, Row } from '../protocol.ts';
import { focusFirstTask } from './moving.ts';
import { NoteEditor } from './note-editor.tsx';
import { save, unsaved } from './saving.ts';
import { Source } from './source.tsx';
import { say, state, writingAt } from './state.ts';

interface Props {
  readonly row: Row;
  readonly work: ProblemWork;
}

export function Problem({ row, work }: Props) {
  const { problem, headingHtml, evidenceHtml, files, choices } = work;
  return (
    <section class="problem">
      <header dangerouslySetInnerHTML={{ __html: headingHtml }} />
      <SameMistake row={row} work={work} />
      {choices.length > 0 && <Choices row={row} work={work} />}
      <div class="work">
        {files.length > 0 && (
          <div class="details">
            {files.map((file) => (
              <Source key={file.path} row={row} problem={problem} file={file} />
            ))}
          </div>
        )}
        {evidenceHtml && <div class="details" dangerouslySetInnerHTML={{ __html: evidenceHtml }} />}
      </div>
    </section>
  );
}

function SameMistake({ row, work: { problem } }: Props) {
  const { mistakes, sheet } = state.value;
  const index = mistakes.findIndex((one) => one.problem === problem && one.students.includes(row.id));
  const mistake = mistakes[index];
  if (!mistake || sheet === undefined) return null;
  const { label, students } = mistake;
  const open = (): void => {
    writingAt.value = { problem, mistake: index };
  };
  return (
    <div class="note same-mistake">
      <details>
        <summary>{plainText(label)}</summary>
        {plainText(students.join(', '))}
      </details>
      <button type="button" class="tell-all" onClick={open}>
        {say.tellAll(students.length)}
      </button>
      {writingAt.value?.mistake === index && (
        <NoteEditor
          id={`${problem} ${students}`}
          title={say.tellAll(students.length)}
          row={row}
          onWrite={(words) => save({ kind: 'share', students, problem, words })}
          onClose={focusFirstTask}
        />
      )}
    </div>
  );
}

function Choices({ row, work: { problem, choices } }: Props) {
  const isJudging = unsaved.value.some(
    ({ change, error }) => change.kind === 'entry' && change.student === row.id && change.problem === problem && !error,
  );
  return (
    <div class="details">
      {/* The question takes the focus, so that one Enter too many chooses no file. */}
      <p class="note error choose" tabIndex={-1}>
        {isJudging ? say.judging : say.whichFile}
      </p>
      <div class="work">
        {choices.map(({ path, linesHtml, cut }) => (
          <section key={path}>
            <button
              type="button"
              aria-disabled={isJudging}
              onClick={() => isJudging || save({ kind: 'entry', student: row.id, problem, file: path })}
            >
              {say.judgeFile(plainText(path))}
            </button>
            <div class="listing">
              {linesHtml.map((line, at) => (
                <div key={at} data-line={at + 1}>
                  <code dangerouslySetInnerHTML={{ __html: line }} />
                </div>
              ))}
            </div>
            {cut && <small>{say.sourceCut}</small>}
          </section>
        ))}
      </div>
    </div>
  );
}
