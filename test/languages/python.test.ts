import { describe } from 'vitest';
import { itJudges } from '../support/programs.ts';
import { inCp949, PROMPT, rowsIn, USE_STDIO } from './rows.ts';

const py = rowsIn('a.py', 'python3');

describe('Python', () =>
  itJudges({
    'open(0) and exit, after a BOM': py('\ufeffprint(sum(map(int, open(0).read().split())))\nexit()\nprint(0)'),
    'sys.stdin.buffer': py('import sys\nprint(sum(map(int, sys.stdin.buffer.readline().split())))'),
    'CP949, declared': py(inCp949('# -*- coding: cp949 -*-\r\nprint(len("똠방각"))')),
    'cp1251, declared': py(Buffer.from('# coding: cp1251\nprint("\xc4\xe0")', 'latin1'), { output: 'Да\n' }),
    'an import in Shift JIS, declared on its second line': py('from word import text\nprint(text)', {
      file: 'app/main.py',
      beside: { 'app/word.py': Buffer.from('#!/bin/python\r\n# coding=sjis\r\ntext = "\x95\x5c"', 'latin1') },
      output: '表\n',
    }),
    'CP949, declared as UTF-8': py(inCp949('# coding: utf-8\nprint(len("똠방각"))')),
    'a coding line in a string': py("text = '''\n# coding: abc'''\nprint(len(text.split()[-1]))"),
    'the name of a module that it imports': py('import queue\nqueue.Queue()\nprint(3)', { file: 'queue.py' }),
    'the name of a module that Python imports': py('print(3)', { file: 'sitecustomize.py' }),
    'files beside it': py('import one\nfrom more.two import n\nprint(one.n + n)', {
      file: 'app/main.py',
      beside: { 'app/one.py': 'n = 1', 'app/more/two.py': 'n = 2' },
    }),
    'deep recursion in a thread': py(`import sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(512 << 20)
f = lambda n: f(n - 1) if n else 3
threading.Thread(target=lambda: print(f(200000))).start()`),
    'an integer of 5001 digits': py('print(len(str(10**5000)) - 4998)'),
    MemoryError: py('[0] * 10**15', { verdict: 'MLE' }),
    'an exception': py('\n1 / 0', {
      file: 'random.py',
      verdict: 'RE',
      message: /^ZeroDivisionError.* at random\.py:2$/,
    }),
    'a group of exceptions': py('raise ExceptionGroup("a", [ValueError()])', {
      verdict: 'RE',
      message: /ExceptionGroup/,
    }),
    RecursionError: py('f = lambda: f()\nf()', { verdict: 'RE', message: /setrecursionlimit/ }),
    'a syntax error': py('\nprint "a"', { verdict: 'CE', message: /^a\.py:2: SyntaxError/ }),
    'input.txt': py('open("input.txt")', { verdict: 'RE', message: USE_STDIO }),
    'a prompt': py('input("두 수: ")\nprint(3)', { verdict: 'WA', message: PROMPT }),
    'a sentence': py('print("답은 3입니다")', { verdict: 'WA', message: PROMPT }),
    'a plain mistake, with no hint': py('print(4)', { verdict: 'WA', message: /got "4"$/ }),
    'an exception in a thread': py('import threading\nthreading.Thread(target=lambda: 1 / 0).start()', {
      verdict: 'WA',
      message: /thread died/,
    }),
  }));
