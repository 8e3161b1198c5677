// Why a change in the marking page was not saved. The Korean is model-written.
import { defineMessages } from './message.ts';

export const SAVING = defineMessages('saving', {
  noItem: [
    'The rubric has no item "<item>". Add it, and try again.',
    '채점 기준에 "<item>" 항목이 없습니다. 항목을 추가하고 다시 시도하세요.',
  ],
  sheetChanged: ['The sheet was changed meanwhile. Try again.', '그사이 점수표가 바뀌었습니다. 다시 시도하세요.'],
  settled: [
    'This was settled elsewhere meanwhile. To change it, edit "students" in the assignment file.',
    '그사이 다른 곳에서 확정되었습니다. 바꾸려면 과제 파일의 "students"를 고치세요.',
  ],
  itemName: ["An item's name is one word, such as magic-number.", '항목 이름은 magic-number처럼 한 단어여야 합니다.'],
  itemTaken: [
    'The rubric has "<name>". Choose another name.',
    '채점 기준에 "<name>" 항목이 이미 있습니다. 다른 이름을 쓰세요.',
  ],
  itemMark: [
    'There is no manual mark "<mark>". Add it under "manual".',
    '"<mark>" 수동 점수 항목이 없습니다. "manual" 아래에 추가하세요.',
  ],
  itemPoints: ['Give the item a number of points, such as -1.', '항목의 점수를 -1처럼 수로 쓰세요.'],
  itemText: ['Give the item a text for the student to read.', '학생이 읽을 내용을 쓰세요.'],
  days: ['Give the days of lateness as a whole number, from 0.', '늦은 날수를 0 이상의 정수로 쓰세요.'],
  noSheet: [
    'The assignment has no sheet of marks. Add "marks: marks.csv" to its file, and start again.',
    '이 과제에는 점수표가 없습니다. 과제 파일에 "marks: marks.csv"를 추가하고 다시 시작하세요.',
  ],
  noAssignment: [
    'There is no assignment file to write this to. Make one, and start again with it.',
    '기록할 과제 파일이 없습니다. 과제 파일을 만들고 그 파일로 다시 시작하세요.',
  ],
  locked: [
    '<file>: It is open in a spreadsheet. Close it there, and save again. If it is closed, delete <lock>.',
    '<file>: 스프레드시트에서 열려 있습니다. 파일을 닫고 다시 저장하세요. 이미 닫았다면 <lock> 파일을 지우세요.',
  ],
  fileChanged: [
    '<file>: Another program has just changed it. Save again.',
    '<file>: 방금 다른 프로그램이 파일을 바꿨습니다. 다시 저장하세요.',
  ],
  unwritable: [
    '<file>: It cannot be saved. If it is open in Excel, close it there, and save again. <cause>',
    '<file>: 저장할 수 없습니다. Excel에서 열려 있다면 닫고 다시 저장하세요. <cause>',
  ],
  workbook: [
    '<file>: The judge cannot write to a workbook. Save it as "CSV UTF-8", and name that file under `marks`.',
    '<file>: 채점기는 통합 문서에 쓸 수 없습니다. "CSV UTF-8"로 저장하고 그 파일을 `marks`에 지정하세요.',
  ],
  notKept: [
    '<file>: The sheet would not give this text back as it is. Reword it.',
    '<file>: 이 글은 점수표에 그대로 저장되지 않습니다. 표현을 바꿔 보세요.',
  ],
  noMark: [
    'There is no manual mark "<mark>". Reload the page.',
    '"<mark>" 수동 점수 항목이 없습니다. 페이지를 새로 고치세요.',
  ],
  badMark: [
    'The mark "<text>" for <mark> is not from 0 to <maximum>, or is no plain number, such as 0.5.',
    '<mark> 점수 "<text>"은(는) 0부터 <maximum>까지의 수가 아닙니다. 0.5처럼 수 하나를 쓰세요.',
  ],
  byHand: [
    '<file>: The judge cannot change this file safely. Add this by hand: <text>',
    '<file>: 채점기가 이 파일을 안전하게 고칠 수 없습니다. 다음 내용을 직접 추가하세요: <text>',
  ],
});
