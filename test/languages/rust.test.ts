import { describe, expect, it } from 'vitest';
import { explainRustCrash, rust as language } from '../../judge/languages/rust.ts';
import { itJudges } from '../support/programs.ts';
import { outsideFiles, rowsIn } from './rows.ts';

const rust = rowsIn('a b.rs', 'rustc');
const { root, refused } = outsideFiles();
const limits = { memory: '64MB' };
const RECURSION = `fn f(n: u64) -> u64 { let a = [n; 64]; if n == u64::MAX { 0 } else { f(n + 1) ^ unsafe { std::ptr::read_volatile(&a) }[3] } }
fn main() { println!("{}", f(0)); }`;

describe.each([[[]], [['--runner', 'portable']]])('Rust, with the flags %j', (flags) =>
  itJudges(
    {
      modules: rust('mod one; mod two; fn main() { println!("{}", one::N + two::N); }', {
        file: 'app/main.rs',
        beside: { 'app/one.rs': 'pub const N: i32 = 1;', 'app/two/mod.rs': 'pub const N: i32 = 2;' },
      }),
      'a syntax error': rust('fn main() {\n let = ; }', { verdict: 'CE', message: /a b\.rs:2/ }),
      'a panic': rust('fn main() {\n panic!("no way"); }', { verdict: 'RE', message: /no way.*a b\.rs:2/ }),
      'an endless recursion': rust(RECURSION, { verdict: 'MLE', limits }),
      'a failed allocation': rust('fn main() { println!("{:p}", vec![1u8; 1 << 60].as_ptr()); }', { verdict: 'MLE' }),
      'a file from outside': rust(`fn main() { compile_error!(include_str!("${root}/secret.txt")); }`, refused),
      'a module from outside': rust(`#[path = "${root}/secret.h"] mod a; fn main() {}`, refused),
    },
    { flags },
  ),
);

describe('Rust, where the linker has no /proc/self of its own', () =>
  itJudges({ 'a program': rust('fn main() { println!("3"); }') }, { flags: ['--without', 'landlock,pid-namespace'] }));

it.each(["thread 'main' panicked at a.rs:2:5:\nno way\n", "thread 'main' panicked at 'no way', a.rs:2:5\n"])(
  'reads the panic in %j',
  (stderr) => {
    expect(explainRustCrash(stderr)).toEqual({ exception: 'panic: no way', location: { file: 'a.rs', line: 2 } });
  },
);

it('finds the modules that a source names', () => {
  expect(language.imports.importsIn('mod a; // mod b;\ninclude!("x/c.rs");', 'm.rs').map(({ paths }) => paths)).toEqual(
    [['a.rs', 'a/mod.rs', 'm/a.rs', 'm/a/mod.rs'], ['x/c.rs']],
  );
});
