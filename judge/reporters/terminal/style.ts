import { Chalk, type ChalkInstance } from 'chalk';
import type { Expectation } from '../../model/report/result.ts';
import type { View } from '../shared/view.ts';

export interface TerminalStyle extends View {
  readonly columns: number;
  readonly colour: boolean;
}

/** A function that only adds colour. Untrusted text must go through `plainText` first. */
export type Paint = (text: string, style: TerminalStyle) => string;

const COLUMNS_OFF_TERMINAL = 100;
/** Level 1 is the 16 colours, which follow the user's theme. `TerminalStyle.colour` decides whether they are used. */
const chalk = new Chalk({ level: 1 });

export function styleOf(stream: NodeJS.WriteStream, env: NodeJS.ProcessEnv = process.env): TerminalStyle {
  return { columns: (stream.isTTY && stream.columns) || COLUMNS_OFF_TERMINAL, colour: wantsColour(stream, env) };
}

/** The style for evidence that another format quotes. It is as wide as a code block in a pull request. */
export function blockStyle(view: View): TerminalStyle {
  return { ...view, columns: COLUMNS_OFF_TERMINAL, colour: false };
}

export function isInteractive(stream: NodeJS.WriteStream, env: NodeJS.ProcessEnv = process.env): boolean {
  return Boolean(stream.isTTY) && env.TERM !== 'dumb';
}

export const good: Paint = paintWith(chalk.green);
export const bad: Paint = paintWith(chalk.red);
export const warning: Paint = paintWith(chalk.yellow);
export const broken: Paint = paintWith(chalk.magenta);
export const dim: Paint = paintWith(chalk.dim);
export const strong: Paint = paintWith(chalk.bold);

/** Green means "as expected", whatever the verdict. */
export const EXPECTATION_STYLES: Readonly<Record<Expectation, { readonly symbol: string; readonly paint: Paint }>> = {
  expected: { symbol: '✓', paint: good },
  unexpected: { symbol: '✗', paint: bad },
  error: { symbol: '!', paint: broken },
  undecided: { symbol: '?', paint: warning },
};

/** FORCE_COLOR wins over NO_COLOR, as it does in Node. */
function wantsColour(stream: NodeJS.WriteStream, env: NodeJS.ProcessEnv): boolean {
  if (env.FORCE_COLOR !== undefined) return env.FORCE_COLOR !== '0' && env.FORCE_COLOR !== 'false';
  return !env.NO_COLOR && isInteractive(stream, env);
}

function paintWith(colour: ChalkInstance): Paint {
  return (text, style) => (style.colour ? colour(text) : text);
}
