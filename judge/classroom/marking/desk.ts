// Answers the marking page from the teacher's files, which it reads afresh for each request, one request at a time.

import { readFileSync } from 'node:fs';
import pLimit from 'p-limit';
import { causeOfError } from '../../messages/error.ts';
import { word } from '../../messages/words.ts';
import { messageOf } from '../../model/diagnostic.ts';
import { renderMarkingPage } from '../../reporters/html/marking/page.ts';
import type { Change, ClassState, Reply, Work } from '../../reporters/html/marking/protocol.ts';
import { renderWork } from '../../reporters/html/marking/work.ts';
import type { Course } from '../course.ts';
import { applyChange, Conflict } from './changes.ts';
import { classStateOf } from './class-state.ts';
import type { GradedClass } from './graded-class.ts';
import { rereadCourse, studentNow } from './record.ts';

export interface Desk {
  page(): Promise<string>;
  state(): Promise<ClassState>;
  work(student: string): Work;
  change(change: Change): Promise<Reply>;
  /** Waits for the changes that are being saved, and removes the unpacked download. */
  close(): Promise<void>;
}

/** `regrade` opens and judges the class again. The stored outcomes make that quick. */
export function openDesk(first: GradedClass, regrade: () => Promise<GradedClass>): Desk {
  const inTurn = pLimit(1);
  let graded = first;
  let { course } = first;
  let grading = 0;
  let rules = rulesOf(course);

  /** A change to the assignment file may change what is judged, whoever made it. */
  const refresh = async (): Promise<void> => {
    const now = rulesOf(course);
    if (now !== rules) {
      const old = graded;
      graded = await regrade();
      old.course.close();
      ({ course } = graded);
      grading++;
      rules = now;
    }
    course = await rereadCourse(course);
  };
  const readState = async (): Promise<ClassState> => {
    const fault = await refresh().catch(messageOf);
    return { ...classStateOf(graded, course), grading, ...(fault && { fault }) };
  };
  const save = async (change: Change): Promise<Reply> => {
    try {
      await refresh();
      course = await applyChange(change, course, graded);
      if (change.kind === 'item' || change.kind === 'late') rules = rulesOf(course);
      return { state: await readState() };
    } catch (error) {
      const cause = word(causeOfError(error), graded.view.lang);
      return { state: await readState(), error: cause, conflict: error instanceof Conflict };
    }
  };
  return {
    page: async () => renderMarkingPage(await inTurn(readState), graded.view),
    state: () => inTurn(readState),
    work(id) {
      const { report, resultOf, choicesOf, view } = graded;
      return studentNow(course, id, report.results).marks.map((mark) => {
        const choices = mark.overridden ? [] : choicesOf(id, mark.problem);
        return renderWork({ mark, result: resultOf(id, mark.problem), choices }, report.problems, view);
      });
    },
    change: (change) => inTurn(save, change),
    close: () => inTurn(() => graded.course.close()),
  };
}

function rulesOf({ files: { assignment, policy } }: Course): string {
  return JSON.stringify([assignment, policy].map((file) => file && readFileSync(file.path, 'latin1')));
}
