latePenalty: 20%
students:
  104: { late: false, reason: extension }
  106: { entry: { 9663: 9663-second.js } }
