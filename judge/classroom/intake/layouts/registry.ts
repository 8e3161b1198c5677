import { blackboard } from './blackboard.ts';
import { brightspace } from './brightspace.ts';
import { canvas } from './canvas.ts';
import { forms } from './forms.ts';
import { gradescope } from './gradescope.ts';
import type { Layout, SiteLayouts } from './layout.ts';
import { moodle } from './moodle.ts';

const SITES: SiteLayouts = {
  gradescope,
  moodle,
  blackboard,
  brightspace,
  canvas,
  forms,
};

/** The layouts are tried in this order, so one whose names are easy to mistake goes last. */
export const SITE_LAYOUTS: readonly Layout[] = Object.values(SITES);

export function siteLayoutNamed(name: string): Layout | undefined {
  return SITE_LAYOUTS.find((layout) => layout.name === name);
}
