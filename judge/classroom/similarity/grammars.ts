import type { CodeSyntax } from '../../files/code.ts';
import { findBuiltIn } from '../../languages/registry.ts';

/** A grammar holds what differs between languages. Names, numbers and signs are read in the same way in all. */
export interface Grammar {
  readonly syntax: CodeSyntax;
  readonly isKeyword: (word: string) => boolean;
}

/** Prism's grammars give the keywords. Each is loaded after those that it extends. */
const LOADERS = {
  typescript: [
    () => import('prismjs/components/prism-javascript.js'),
    () => import('prismjs/components/prism-typescript.js'),
  ],
  python: [() => import('prismjs/components/prism-python.js')],
  cpp: [() => import('prismjs/components/prism-c.js'), () => import('prismjs/components/prism-cpp.js')],
  java: [() => import('prismjs/components/prism-java.js')],
};

const COMMON_KEYWORDS =
  /^(if|else|elif|for|while|do|loop|switch|when|return|break|continue|def|fn|fun|func|class|end|in)$/;
/** These words are keywords only in rare places, and are common names for variables. */
const SOFT_KEYWORDS = /^(to|open|module|record|match|type|from|get|set|exec|exports|uses|_)$/;

export async function loadSyntax(language: string): Promise<Grammar> {
  const name = findBuiltIn(language)?.grammar ?? 'generic';
  const syntax = findBuiltIn(language)?.syntax ?? 'generic';
  if (name === 'generic') return { syntax, isKeyword: (word) => COMMON_KEYWORDS.test(word) };
  const { default: prism } = await import('prismjs/components/prism-core.js');
  await import('prismjs/components/prism-clike.js');
  for (const load of LOADERS[name]) await load();
  const rules = Object.entries(prism.languages[name] ?? {}) as [string, PrismRule | PrismRule[]][];
  const keywords = rules.filter(([type]) => /^(keyword|boolean)$/.test(type)).flatMap(([, rule]) => patternsOf(rule));
  return {
    syntax,
    isKeyword: (word) => !SOFT_KEYWORDS.test(word) && keywords.some((pattern) => ` ${word} ?`.search(pattern) >= 0),
  };
}

type PrismRule = RegExp | { readonly pattern: RegExp };

function patternsOf(rules: PrismRule | PrismRule[]): RegExp[] {
  return [rules].flat().map((rule) => (rule instanceof RegExp ? rule : rule.pattern));
}
