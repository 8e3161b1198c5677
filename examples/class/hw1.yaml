# One assignment, from the download to the gradebook: judge grade examples/class/hw1.yaml
title: Homework 1
submissions: submissions
problems: { 9663: 60, 1799: 30 }
gradebook: canvas.csv
column: HW1
similarity: true
latePenalty: { perDay: 10%, max: 50% }
manual: { style: 10 }
rubric:
  name: { mark: style, points: -1, text: Give this variable a name that says what it holds. }
  long: { mark: style, points: -1, text: Split this line into steps. }
marks: marks.csv
students:
  102: { late: 2 }
  104: { late: false, reason: extension }
  106: { entry: { 9663: 9663-second.js } }
  "0001": { adjust: 2, reason: found a mistake in the statement }
