// What the judge tells a teacher about a class's spreadsheets. The Korean is model-written.
import { defineMessages } from './message.ts';

/** Warnings about a roster, a gradebook or a sheet of marks. */
export const SHEETS = defineMessages('sheet', {
  outdatedGradebook: [
    'Grades have changed, so the <file> of an earlier run is taken away. Give --gradebook to fill it in again.',
    '성적이 바뀌어 이전 채점에서 만든 <file> 파일을 치웠습니다. 다시 채우려면 --gradebook을 지정하세요.',
  ],
  noId: [
    '"<name>" has no id under "<heading>". Fill it in, or delete the row.',
    '"<name>" 학생의 "<heading>" 열에 ID가 없습니다. ID를 입력하거나 행을 지우세요.',
  ],
  uploadAgain: [
    'If you have uploaded grades since you exported this worksheet, Moodle will skip those rows. Export the worksheet again and grade again, or tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".',
    '이 워크시트를 내보낸 뒤에 성적을 올렸다면 Moodle은 그 행을 건너뜁니다. 워크시트를 다시 내보내 다시 채점하거나, "Allow updating records that have been modified more recently in Moodle than in the spreadsheet" 항목을 선택하세요.',
  ],
  noMaximum: [
    '"<heading>" has no maximum, so its grades are not scaled.',
    '"<heading>" 열에 만점이 없어 성적을 환산하지 않습니다.',
  ],
  noRow: [
    '<who> has no row, so their grade, <total> of <maxTotal>, is not in the file.',
    '<who> 학생의 행이 없어 성적(<maxTotal>점 중 <total>점)을 파일에 넣지 못했습니다.',
  ],
  noPoints: [
    '<who> keeps their cell, as the problems are worth no points.',
    '문제의 배점이 없어 <who> 학생의 칸을 그대로 둡니다.',
  ],
  locked: [
    '<who> has a locked grade, so Moodle would not take <grade>. Unlock it in Moodle, export the worksheet again, and grade again.',
    '<who> 학생의 성적이 잠겨 있어 Moodle이 <grade>점을 받지 않습니다. Moodle에서 잠금을 풀고 워크시트를 다시 내보낸 뒤 다시 채점하세요.',
  ],
  aboveMaximum: [
    '<who> earned <earned> of <maximum>, but gets <grade>: Moodle drops a grade above the maximum.',
    '<who> 학생은 <maximum>점 중 <earned>점을 얻었지만 <grade>점을 받습니다. Moodle은 만점을 넘는 성적을 버립니다.',
  ],
  keptCell: [
    '<who> keeps "<old>", which the judge did not write. To give <grade>, clear that cell in this file.',
    '<who> 학생의 "<old>" 값은 채점기가 쓴 것이 아니므로 그대로 둡니다. <grade>점을 주려면 이 파일에서 그 칸을 비우세요.',
  ],
  replacedCell: ['<who> had "<old>", which <grade> replaces.', '<who> 학생의 "<old>" 값을 <grade>점으로 바꿉니다.'],
  noCommentColumn: [
    'The worksheet has no column for comments, so they are only in the feedback pages. Turn on "Feedback comments" in the assignment\'s settings, and download the worksheet again.',
    '워크시트에 코멘트 열이 없어 코멘트는 피드백 페이지에만 있습니다. 과제 설정에서 "Feedback comments"를 켜고 워크시트를 다시 내려받으세요.',
  ],
  keptComment: [
    '<who> keeps the comment "<old>", which the judge did not write. Yours is in their feedback page. To give it here too, clear that cell in this file.',
    '<who> 학생의 코멘트("<old>")는 채점기가 쓴 것이 아니므로 그대로 둡니다. 새 코멘트는 피드백 페이지에 있습니다. 여기에도 넣으려면 이 파일에서 그 칸을 비우세요.',
  ],
  mayGradeNobody: [
    '<cause> Unless the judge gives the same grades, it will grade nobody.',
    '<cause> 채점 결과가 그 성적과 같지 않으면 아무도 채점하지 않습니다.',
  ],
  otherGrades: [
    '"<heading>" already holds other grades, such as <examples>. Name this assignment\'s column with --column. To replace those grades, clear their cells in this file.',
    '"<heading>" 열에 이미 다른 성적이 있습니다(예: <examples>). 이 과제의 열을 --column으로 지정하세요. 그 성적을 바꾸려면 이 파일에서 해당 칸을 비우세요.',
  ],
  gradeOf: ['<old> for <who>', '<who> 학생 <old>'],
  draft: [
    'The work of <ids> ("<status>") is a draft that was never submitted. It is graded anyway: set a score in the policy if it should not count.',
    '<ids> 학생의 과제("<status>")는 제출하지 않은 초안입니다. 그대로 채점하므로, 인정하지 않으려면 정책 파일에서 점수를 지정하세요.',
  ],
  reopened: [
    'The work of <ids> ("<status>") is reopened, and may be unfinished. It is graded anyway.',
    '<ids> 학생의 과제("<status>")는 다시 열려 있어 미완성일 수 있습니다. 그대로 채점합니다.',
  ],
  absent: [
    'The work of <ids> ("<status>") is in the download, but this file says that there is none. Export both again.',
    '<ids> 학생의 과제("<status>")가 내려받은 자료에는 있지만 이 파일에는 없다고 되어 있습니다. 둘 다 다시 내보내세요.',
  ],
  unreadStatus: [
    'The work of <ids> ("<status>") has a status that the judge cannot read, so it counts as on time. Set `late: true` in the policy where it is late.',
    '<ids> 학생의 과제("<status>")는 상태를 읽을 수 없어 제때 제출한 것으로 처리합니다. 늦은 제출은 정책 파일에서 `late: true`를 지정하세요.',
  ],
  otherNameInDownload: [
    'The id <id> is "<name>" here, but "<other>" in the download. Check that the grade is theirs.',
    'ID <id>의 이름이 여기서는 "<name>", 내려받은 자료에서는 "<other>"입니다. 그 학생의 성적이 맞는지 확인하세요.',
  ],
  moreOtherNames: [
    '<count> more ids have another name in the download.',
    '내려받은 자료와 이름이 다른 ID가 <count>개 더 있습니다.',
  ],
  noStatusColumn: [
    'The judge finds no Status column that it can read, so it cannot tell late work or drafts. Export the worksheet in English, or set `late: true` in the policy.',
    '읽을 수 있는 상태(Status) 열이 없어 지각과 초안을 알 수 없습니다. 워크시트를 영어로 내보내거나 정책 파일에서 `late: true`를 지정하세요.',
  ],
  rosterNotMerged: [
    "The shards used this roster, but the merge could not. Check that each grade is in its student's row. <cause>",
    '샤드에서 쓴 이 명단을 합칠 때는 쓸 수 없었습니다. 각 성적이 해당 학생의 행에 있는지 확인하세요. <cause>',
  ],
  notLinked: [
    '<roster> links <student> to no row, so their grade, <total> of <maxTotal>, is not in the file.',
    '<roster> 파일에서 <student> 학생과 연결된 행이 없어 성적(<maxTotal>점 중 <total>점)을 파일에 넣지 못했습니다.',
  ],
  otherNameInFile: [
    'The id <id> is "<name>" here, but "<other>" in <file>. Check that the grade is theirs.',
    'ID <id>의 이름이 여기서는 "<name>", <file> 파일에서는 "<other>"입니다. 그 학생의 성적이 맞는지 확인하세요.',
  ],
  nobodyListed: [
    'No id of the download, such as <example>, is on the roster. Name the column that has them with --roster-id.',
    '내려받은 자료의 ID(예: <example>)가 명단에 하나도 없습니다. 그 ID가 있는 열을 --roster-id로 지정하세요.',
  ],
  otherNameInClass: [
    'The id <id> is "<name>" here, but "<other>" in the class. Check that the grade is theirs.',
    'ID <id>의 이름이 여기서는 "<name>", 반 명단에서는 "<other>"입니다. 그 학생의 성적이 맞는지 확인하세요.',
  ],
  unreadColumn: [
    'The judge does not read the filled column <column>. <fix>',
    '값이 들어 있는 <column> 열은 읽지 않습니다. <fix>',
  ],
  useAdjust: [
    'Give these points as `adjust` under `students:`, then rename or delete the column.',
    '이 점수는 `students:` 아래의 `adjust`로 지정하고, 열의 이름을 바꾸거나 열을 지우세요.',
  ],
  useManual: [
    'A mark counts only if `manual` lists it, and students read only the column "comment".',
    '점수는 `manual`에 있는 항목만 반영되며, 학생에게는 "comment" 열만 보입니다.',
  ],
});
