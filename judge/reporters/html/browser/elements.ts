import type { Markup } from '../markup.ts';

/** Finds an element that the page always has. */
export function find<Found extends HTMLElement>(selector: string, within: ParentNode = document): Found {
  const element = within.querySelector<Found>(selector);
  if (!element) throw new Error(`The page lacks ${selector}.`);
  return element;
}

/** The script adds markup only through this function, so users' text is always escaped. */
export function fill(element: Element, markup: Markup): void {
  element.innerHTML = markup.source;
}
