import { describe, expect } from 'vitest';
import { itJudges } from '../support/programs.ts';
import { rowsIn } from './rows.ts';

const java = rowsIn('a.java', 'javac');
const DRIVER = `import java.util.*;
public class Main { // driver-marker
  public static void main(String[] a) { Scanner in = new Scanner(System.in); new Main().show(in.nextInt(), in.nextInt()); }
  void show(int a, int b) { System.out.println(Adder.add(a, b)); } // driver-marker
}\n`;
const driver = { driver: { java: 'course/Main.java' } };
const OWN_MAIN = 'public static void main(String[] a) { System.out.println(42); }';
const hidesDriver = (result: object) => expect(JSON.stringify(result)).not.toContain('driver-marker');

describe('Java with files of the problem', () =>
  itJudges(
    {
      'a driver, though the student has a package, a class Main and a main': java(
        `package hw; public class Main { ${OWN_MAIN} } class Adder { static int add(int a, int b) { return a + b; } }`,
        { spec: driver },
      ),
      'a method that the driver cannot find': java('class Adder { static int plus(int a, int b) { return a + b; } }', {
        spec: driver,
        verdict: 'CE',
        message: /it needs a method add\(int,int\) in Adder$/,
        check: hidesDriver,
      }),
      'a crash below the driver': java('class Adder {\nstatic int add(int a, int b) { return a / 0; } }', {
        file: 'Main.java',
        spec: driver,
        verdict: 'RE',
        message: /ArithmeticException.* at Main\.java:2$/,
      }),
      'a provided class that has a main, used from a package': java(
        'package hw; class Work { public static void main(String[] a) { System.out.println(Course.N); } }',
        { spec: { provide: ['course/Course.java', 'course/notes.txt'] } },
      ),
      'no main but the provided one': java('class Work { Course course; }', {
        spec: { provide: ['course/Course.java'] },
        verdict: 'CE',
        message: /no class has a method/,
      }),
    },
    {
      files: {
        'problems/course/Main.java': DRIVER,
        'problems/course/Course.java': `public class Course { static int N = 3; ${OWN_MAIN} }`,
        'problems/course/notes.txt': 'This is not Java.\n',
      },
    },
  ));
