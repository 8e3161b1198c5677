const stack = (members: string, before = '') => `${before}class Stack {\n${members}\n}`;

/** Classes whose `pop` throws a TypeError on a new object, each with its verdict under `throws: true`. */
export const STACKS = {
  'null-head.js': ['AC', stack('head = null; pop() { return this.head.value }')],
  'empty-list.js': ['AC', stack('items = []; pop() { return this.items.pop().value }')],
  'set-later.ts': ['AC', stack('private top?: any;\npush(v) { this.top = { v } }\npop() { return this.top!.v }')],
  'swapped.js': ['AC', stack('push(v) { [this.top, this.n] = [{ v }, 1] }\npop() { return this.top.v }')],
  'lazy.js': ['AC', stack('push(v) { (this.top ??= []).push(v) }\npop() { return this.top.pop() }')],
  'helper.js': ['AC', stack('pop() { return this.top.v }', 'function link(list, v) { list.top = { v } }\n')],
  'assigned.js': ['AC', stack('set(all) { Object.assign(this, all) }\npop() { return this.top.v }')],
  'comment.js': ['AC', stack('items = [];\npop() {\n// this.old.v\nreturn this.debug?.v ?? this.items[0].v }')],
  'member.js': ['RE', stack('items = []; pop() { return this.itmes.pop() }')],
  'member.ts': ['RE', stack('private items: number[] = [];\npop() { if (!this.itmes.length) throw new Error() }')],
  'index.js': ['RE', stack('items = []; pop() { return this.itmes[0] }')],
  'alias.js': ['RE', stack('items = []; pop() { const all = this.itmes; return all.pop() }')],
  'spread.js': ['RE', stack('items = []; pop() { return [...this.itmes] }')],
  'never-set.ts': ['RE', stack('private items: number[];\npop() { return this.items.pop() }')],
  'private.js': ['RE', stack('#items;\npop() { return this.#items.pop() }')],
  'inner.js': ['RE', stack('pop() { new List().take() }', 'class List { a = []; take() { this.b.pop() } }\n')],
  'prototype.js': [
    'RE',
    'function Stack() { this.items = [] }\nStack.prototype.pop = function () { this.itmes.pop() }',
  ],
  'method.js': ['RE', stack('items = []; pop() { return this.items.pip() }')],
  'looped.js': ['RE', stack('items = []; pop() { for (const one of this.items.valeus()); }')],
  'length.js': ['RE', stack('items = []; pop() { return this.items.length() }')],
};
