import type { Rules } from '../../model/class/class.ts';

const NAMES: Readonly<Record<string, string>> = {
  latePenalty: 'the late penalty',
  due: 'the deadline',
  students: 'the decisions for single students',
  manual: 'the manual marks',
  marks: 'the marks and comments',
  problems: "the problems' points",
  roster: 'the roster',
  teams: 'the teams',
  policy: 'the policy',
};

/** A forgotten --policy changes grades without any error, so a regrade names each rule that it no longer has. */
export function droppedRuleWarnings(earlier: Rules | undefined, now: Rules | undefined): string[] {
  const dropped = Object.entries(earlier ?? {}).filter(([key]) => now?.[key] === undefined);
  if (dropped.length === 0) return [];
  const named = dropped.map(([key, file]) => `${NAMES[key] ?? key}${file && ` in ${file}`}`);
  const fix =
    'If that is not meant, grade again with the same assignment file, --policy or --roster before you upload anything.';
  return [`GRADES MAY HAVE CHANGED: this run drops a policy that the last run used: ${named.join('; ')}. ${fix}`];
}
