/** The Korean names are the ones that BOJ's users know. */
export const VERDICT_NAMES = {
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
