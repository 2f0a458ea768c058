import type { Rule } from 'postcss';
import { enclosing, isKeyframe, lineOf, type Sheet, withoutComments } from './sheet.ts';
import type { Theme } from './theme.ts';

/** Stands for an interpolation in a name. */
const HOLE = '\uE000';
const NAME = '(?:[\\w\\u0080-\\uFFFF-]|\\\\.)+';
const CLASS = new RegExp(`\\.(?!\\d)(${NAME})`, 'g');
const SUFFIX = new RegExp(`&(${NAME})`, 'g');
const LAST_CLASS = new RegExp(`(?<!\\\\)\\.(${NAME})$`);
const MOST_PARENTS = 100;

/** In `#{$root}-title` the variable holds the dot too. */
function withHoles(selector: string): string {
  return selector.replace(/#\{(?:[^{}]|\{[^{}]*\})*\}/g, HOLE).replace(/(?<=^|[\s,>+~])\uE000(?=[\w-])/g, '.$&');
}

const unescaped = (name: string): string => name.replace(/\\(.)/g, '$1');

/** The classes that `&` can end in, inside a rule. Inside a mixin that can be any. */
function stemsIn(rule: Rule): string[] {
  const parent = enclosing(rule).find((outer) => outer.type === 'rule');
  if (!parent) return [HOLE];
  const outer = parent.selector.includes('&') ? stemsIn(parent) : [];
  const stems = withHoles(parent.selector)
    .split(',')
    .flatMap((selector) => {
      if (selector.trim() === HOLE) return HOLE;
      const suffix = selector.trim().match(/&([\w\uE000-]*)$/)?.[1];
      return suffix === undefined ? (selector.trim().match(LAST_CLASS)?.[1] ?? []) : outer.map((stem) => stem + suffix);
    });
  return stems.slice(0, MOST_PARENTS);
}

/** The classes that a rule's own selector names, with `&-suffix` worked out. */
function classesIn(rule: Rule, selector: string = rule.selector): string[] {
  const plain = withHoles(selector).replace(/\[[^\]]*\]?/g, '');
  const joined = [...plain.matchAll(SUFFIX)].flatMap(([, suffix]) => stemsIn(rule).map((stem) => stem + suffix));
  return [...[...plain.matchAll(CLASS)].map(([, name = '']) => name), ...joined].map(unescaped);
}

/** The classes that a sheet styles by their full names. Those on the root element are a script's to set. */
export function styledClasses({ rules }: Sheet): { name: string; line: number }[] {
  return rules
    .filter((rule) => !isKeyframe(rule))
    .flatMap((rule) => {
      const selector = rule.selector.replace(/:not\([^)]*\)?|(?<![\w.-])(:root|html|body)[.:][^\s,>]*/g, '');
      const lines = selector.split('\n').map((part, index) => ({ part, line: lineOf(rule) + index }));
      return lines.flatMap(({ part, line }) => classesIn(rule, part).map((name) => ({ name, line })));
    })
    .filter(({ name }) => !name.includes(HOLE));
}

/** The classes that some sheets define. Sass can put a name together, so in doubt a class counts as defined. */
export class DefinedClasses {
  readonly names = new Set<string>();
  readonly #patterns = new Map<string, RegExp>();
  /** What loops, lists and arguments offer to put a name together from. */
  readonly #words = new Set<string>();

  constructor(sheets: Sheet[]) {
    for (const sheet of sheets) this.#add(sheet);
  }

  static of({ compiled, files }: Theme, keep: (path: string) => boolean = (): boolean => true): DefinedClasses {
    const defined = new DefinedClasses(compiled.filter(({ path }) => keep(path)));
    // Plain CSS is served as it is, by a link or from settings.json. What was compiled from Sass may be out of date.
    const served = files
      .matching(/\.css$/i)
      .filter((path) => keep(path) && !/styles\/(web\/)?css\/(main|lib|custom)\b/.test(path));
    for (const path of served) defined.#addText(files.text(path) ?? '');
    return defined;
  }

  has(name: string): boolean {
    if (this.names.has(name)) return true;
    return [...this.#patterns.values()].some((pattern) => {
      const holes = pattern.exec(name)?.slice(1);
      return holes?.every((hole) => hole.split(/[-_]/).every((word) => /^\d*$/.test(word) || this.#words.has(word)));
    });
  }

  #add({ rules, declarations, atRules, faults, text }: Sheet): void {
    for (const rule of rules) {
      for (const name of classesIn(rule)) this.#addName(name);
      for (const [, how, part = ''] of rule.selector.matchAll(/\[class([*^$~|]?)=["']? ?([\w-]+)/g)) {
        if (how === '' || how === '~') this.names.add(part);
        else
          this.#patterns.set(
            how + part,
            new RegExp(how === '*' ? `^${part}|${part}$` : how === '$' ? `${part}$` : `^${part}`),
          );
      }
    }
    const offers = [
      ...declarations.filter(({ prop }) => prop.startsWith('$')).map(({ value }) => value),
      ...atRules.filter(({ name }) => !/^(import|media|if|else)$/.test(name)).map(({ params }) => params),
    ];
    for (const offer of offers) {
      for (const word of offer.match(/[a-z\d]+/gi) ?? []) this.#words.add(word);
      // A selector can be kept in a variable or handed to a mixin.
      for (const [, name = ''] of offer.matchAll(/["']\.([\w-]+)/g)) this.names.add(name);
    }
    if (faults.length > 0) this.#addText(withoutComments(text));
  }

  #addText(text: string): void {
    for (const [, name = ''] of text.matchAll(CLASS)) this.names.add(unescaped(name));
  }

  #addName(name: string): void {
    if (!name.includes(HOLE)) this.names.add(name);
    else {
      const source = name.replace(/[^\w\uE000-]/g, '\\$&').replace(/\uE000+/g, '(.{0,60})');
      this.#patterns.set(name, new RegExp(`^${source}$`));
    }
  }
}
