// A script of its own, because it is large and few pages need it.
import { RE2JS } from 're2js';
import { PATTERN_ENGINE } from '../data.ts';

Reflect.set(globalThis, PATTERN_ENGINE, RE2JS);
