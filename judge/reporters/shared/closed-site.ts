const CLOSED_HOST = /(?:^|\.)(?:acmicpc\.net|boj\.kr)$/;

/** Whether the address is on Baekjoon Online Judge, which has closed. A problem's `url` still tells whose it is. */
export function isOnClosedSite(url: string): boolean {
  return URL.canParse(url) && CLOSED_HOST.test(new URL(url).hostname);
}

/** Returns the address for a link, if it is http or https and its site is open. */
export function linkAddressOf(url: string | undefined): string | undefined {
  if (url === undefined || !/^https?:\/\//i.test(url) || !URL.canParse(url) || isOnClosedSite(url)) return undefined;
  return new URL(url).href;
}
