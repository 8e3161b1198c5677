export const VERDICTS = ['AC', 'WA', 'PE', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What a solution may get if only its score is expected. */
export const ANY_VERDICT: readonly Verdict[] = VERDICTS.filter((verdict) => verdict !== 'JE');
