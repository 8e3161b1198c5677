// The Korean is model-written.
import { defineMessages } from './message.ts';

/** Why a case does not fit the problem's `types` or `inPlace`. */
export const NODE_FAULTS = defineMessages('nodeFault', {
  noArgument: [
    '"inPlace: <position>" names an argument that this call lacks. The first argument is 0.',
    '"inPlace: <position>"에 해당하는 인수가 이 호출에 없습니다. 첫 인수는 0입니다.',
  ],
  misfit: [
    'Argument <number> must be a <type>, as "types" says. Write one such as <example>.',
    '"types"에 따르면 <number>번째 인수는 <type> 타입이어야 합니다. 예: <example>',
  ],
});
