const board = require('node:fs').readFileSync('input.txt', 'utf8').trim().split('\n');
console.log(2 * Number(board[0]) - 2);
