// What the judge says about C and C++ programs. The Korean is model-written.
import { defineMessages } from './message.ts';

/** The likely cause of a crash. */
export const NATIVE_CAUSES = defineMessages('nativeCause', {
  nullPointer: [
    'It used a null pointer. Check that the pointer is set, and that scanf has its &',
    '널 포인터를 사용했습니다. 포인터에 값을 넣었는지, scanf에 &를 붙였는지 확인하세요',
  ],
  badAddress: [
    'It used memory that is not its own. Check each array index and pointer, and that scanf has its &',
    '잘못된 메모리를 사용했습니다. 배열 인덱스와 포인터, scanf의 &를 확인하세요',
  ],
  division: ['Check whether the number after / or % can be 0', '/ 또는 % 뒤의 값이 0이 될 수 있는지 확인하세요'],
  stack: [
    'The stack is full. Check that each recursion ends, and that no local array is huge',
    '스택이 가득 찼습니다. 재귀가 끝나는지, 지역 배열이 너무 크지 않은지 확인하세요',
  ],
  overrun: [
    'It went outside an array. An array of n items has the indexes 0 to n - 1',
    '배열의 범위를 벗어났습니다. 크기가 n인 배열의 인덱스는 0부터 n - 1까지입니다',
  ],
  freed: ['It used memory after freeing it', '이미 해제한 메모리를 사용했습니다'],
  ended: [
    'It used a local variable after its function or block had ended',
    '함수나 블록이 끝난 뒤에 그 지역 변수를 사용했습니다',
  ],
  badFree: [
    'It freed memory twice or in the wrong way, or it wrote outside a block earlier',
    '메모리를 두 번 또는 잘못된 방법으로 해제했거나, 앞에서 할당 범위 밖에 값을 썼습니다',
  ],
  leak: [
    'This is a memory leak: the memory that was allocated here was never freed',
    '메모리 누수입니다. 여기서 할당한 메모리를 해제하지 않았습니다',
  ],
  overflow: [
    'A number grew too large for its type. Try long long',
    '값이 자료형의 범위를 넘었습니다. long long을 사용해 보세요',
  ],
  undefinedBehaviour: [
    'The language does not define what this operation does',
    '언어에서 결과를 정하지 않은 연산입니다',
  ],
  seeLine: ['<failure> See <place>', '<failure> (<place>)'],
  uncaught: ['An exception was thrown, and nothing caught it', '예외가 발생했지만 처리하지 않았습니다'],
});

export const NATIVE_FAULTS = defineMessages('nativeFault', {
  noSanitizer: [
    "The compiler has no sanitizer runtime (<said>). Install it: libasan and libubsan for gcc, or compiler-rt (Debian's libclang-rt-dev) for clang",
    '컴파일러에 새니타이저 런타임이 없습니다(<said>). gcc는 libasan과 libubsan을, clang은 compiler-rt(Debian의 libclang-rt-dev)를 설치하세요',
  ],
  cannotSanitize: ['<place>: <cause>. Or remove "sanitize"', '<place>: <cause>. 또는 "sanitize"를 지우세요'],
});
