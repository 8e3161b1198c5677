import type { Lang } from '../../messages/message.ts';
import type { CaseResult } from '../../model/report/report.ts';

export { LANGS, type Lang } from '../../messages/message.ts';

/** The reader's preferences. A format depends only on these and on the report. */
export interface View {
  readonly lang?: Lang;
  /** A student's page shows the hidden cases that the student failed. */
  readonly reveal?: boolean;
}

type Code = CaseResult['verdict'];

/** The Korean names are the ones that BOJ's users know. */
const VERDICT_NAMES: Readonly<Record<Code, Readonly<Record<Lang, string>>>> = {
  AC: { en: 'Accepted', ko: '맞았습니다!!' },
  WA: { en: 'Wrong answer', ko: '틀렸습니다' },
  PE: { en: 'Presentation error', ko: '출력 형식이 잘못되었습니다' },
  TLE: { en: 'Time limit exceeded', ko: '시간 초과' },
  MLE: { en: 'Memory limit exceeded', ko: '메모리 초과' },
  OLE: { en: 'Output limit exceeded', ko: '출력 초과' },
  RE: { en: 'Runtime error', ko: '런타임 에러' },
  CE: { en: 'Compile error', ko: '컴파일 에러' },
  JE: { en: 'Judge error', ko: '채점 오류' },
  SKIP: { en: 'Skipped', ko: '건너뜀' },
};

export function verdictName(verdict: Code, { lang = 'en' }: View): string {
  return VERDICT_NAMES[verdict][lang];
}

/** The verdict's code. For a Korean reader, the Korean name follows it. */
export function verdictLabel(verdict: Code, view: View): string {
  return view.lang === 'ko' ? `${verdict} ${verdictName(verdict, view)}` : verdict;
}
