import { MARKS } from '../../messages/class.ts';
import type { Message } from '../../messages/message.ts';
import { joinParts } from '../../messages/message.ts';
import type { Rules } from '../../model/class/class.ts';

const NAMES: Readonly<Record<string, Message>> = {
  latePenalty: MARKS.latePenalty(),
  due: MARKS.deadline(),
  students: MARKS.decisions(),
  manual: MARKS.manualMarks(),
  marks: MARKS.marksSheet(),
  problems: MARKS.points(),
  roster: MARKS.roster(),
  teams: MARKS.teams(),
  policy: MARKS.policy(),
};

/** A forgotten --policy changes grades without any error, so a regrade names each rule that it no longer has. */
export function droppedRuleWarnings(earlier: Rules | undefined, now: Rules | undefined): Message[] {
  const dropped = Object.entries(earlier ?? {}).filter(([key]) => now?.[key] === undefined);
  if (dropped.length === 0) return [];
  const named = dropped.map(([key, file]) => {
    const rule = NAMES[key] ?? key;
    return file ? MARKS.ruleInFile({ rule, file }) : rule;
  });

  return [MARKS.droppedRules({ rules: joinParts(named, '; ') })];
}
