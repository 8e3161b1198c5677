// A slip is an exception that shows broken or unwritten code. The messages below are the runtimes' own, so a solution
// that throws one of these classes on purpose, with a message of its own, makes no slip.
import type { Thrown } from '../../model/calls.ts';

/** By an exception's class or base class, the messages that make it a slip. */
const SLIP_MESSAGES = new Map<string, RegExp>([
  // Python
  ['NameError', /is not defined|referenced before assignment|cannot access (local|free) variable/],
  ['ImportError', /^No module named|^cannot import name/],
  ['RecursionError', /^maximum recursion depth/],
  ['NotImplementedError', /^/],
  // JavaScript
  ['ReferenceError', /is not defined|before initialization|^Must call super|^Can't find variable/],
  ['RangeError', /^Maximum call stack size/],
  ['Error', /^Cannot find (module|package) /],
  // Python and JavaScript
  [
    'TypeError',
    /must derive from BaseException|object is not callable|\(\) (missing \d+ required|takes .*argument|got an unexpected keyword)|is not a constructor|^Assignment to constant|cannot be invoked without 'new'/,
  ],
  // Java
  ['LinkageError', /^/],
  ['NotImplementedException', /^/],
  ['UnsupportedOperationException', /^$|^Not supported yet/],
]);

/** What a starter's placeholder says, in any class of exception. */
const UNWRITTEN =
  /\bnot[ _]?(yet |been )?implemented\b|\bunimplemented\b|^\W*implement (me|this)\b|\byour code\b.*\bhere\b|\b(remove|replace|delete) this (line|statement)\b|^\W*(todo|fixme)\W*($|[:-]|implement)|미구현|구현(되지|하세요|해 ?주세요)/i;

/** A case that names one of these classes does not ask for a slip. One that names `NameError` does. */
const GENERAL_CLASS = /^((Type|Range|Runtime|Value|IllegalState|IllegalArgument)?(Error|Exception)|string)$/;

const MISSING_MEMBER =
  /^(?:'(\w+)' object|.+) has no attribute '(\w+)'|^.*?([\w$]+) is not a function(?:$| or its return|\. \(In )/;
/** A method that one of these lacks is missing whatever the arguments are. */
const NO_ARGUMENT = /^(this|Math|Number|Object|Array|String|JSON|console)\.#?[\w$]+ /;
const PYTHON_VALUES = /^(int|float|bool|str|list|tuple|dict)$/;
const PYTHON_METHODS = new Set(
  `append capitalize clear copy count encode endswith extend find format get index insert is_integer isalnum isalpha
  isdecimal isdigit islower isnumeric isspace isupper items join keys lower lstrip partition pop remove replace reverse
  rfind rsplit rstrip setdefault sort split splitlines startswith strip swapcase title update upper values zfill
  bit_length`.split(/\s+/),
);

/** Whether an exception is a slip that a case with these names under `throws` did not ask for. */
export function isSlip({ names, message = '', unsetMember }: Thrown, wanted: readonly string[]): boolean {
  const [name = ''] = names;
  if (wanted.includes(name) && !GENERAL_CLASS.test(name)) return false;
  if (unsetMember || names.some((one) => SLIP_MESSAGES.get(one)?.test(message))) return true;
  return UNWRITTEN.test(message) || (/^(Attribute|Type)Error$/.test(name) && isMisspelt(message));
}

/** A real method that is missing from a value, as in `None.strip()`, shows a bad argument and not a slip. */
function isMisspelt(message: string): boolean {
  const [found, type = '', attribute = '', method] = MISSING_MEMBER.exec(message) ?? [];
  if (found === undefined) return false;
  if (method)
    return NO_ARGUMENT.test(message) || ![[], '', 0].some((value) => typeof Object(value)[method] === 'function');
  return type !== 'NoneType' && !(PYTHON_VALUES.test(type) && PYTHON_METHODS.has(attribute));
}
