import { addTo, groupBy } from '../../../platform/groups.ts';
import type { App } from '../../model/app.ts';
import type { Entity } from '../../model/domain.ts';
import { type Element, isKind, sourcePathOf } from '../../model/elements.ts';
import { isFlow } from '../../model/kinds.ts';
import { elementsInQuery } from './expressions.ts';
import { readSource } from './source-text.ts';

/** A use of an element by a Java or JavaScript file. */
export interface CodeReference {
  path: string;
  line: number;
  to: Element;
  how: string;
}

type CodeActionElement = Element<'java action' | 'javascript action'>;
type Found = (element: Element | undefined, how: string, offset: number) => void;

/** Finds what source files use of one app: by name in a string, or in Java through the generated proxies. */
export class SourceScanner {
  readonly #app: App;
  /** By `module.name` in lower case, since Java changes the case of both. */
  readonly #byJavaName: Map<string, Element[]>;
  readonly #actions = new Map<string, CodeActionElement>();

  constructor(app: App) {
    this.#app = app;
    const named = app.elements.filter((element) => element.module && !element.owner && !app.isShadowed(element));
    this.#byJavaName = groupBy(named, ({ qualifiedName }) => qualifiedName.toLowerCase());
    for (const element of named) {
      const path = sourcePathOf(element);
      if (path && isKind(element, 'java action', 'javascript action')) this.#actions.set(path.toLowerCase(), element);
    }
  }

  /** The Java or JavaScript action that a file is the source of. */
  actionOf(path: string): CodeActionElement | undefined {
    return this.#actions.get(path.toLowerCase());
  }

  scan(path: string, text: string): CodeReference[] {
    const hits: { to: Element; how: string; offset: number }[] = [];
    const action = this.actionOf(path);
    const found: Found = (to, how, offset) => void (to && to !== action && hits.push({ to, how, offset }));
    const { code, strings } = readSource(path, text);
    for (const { value, offset } of strings)
      this.#scanString(value, text.slice(Math.max(0, offset - 80), offset), offset, found);
    if (path.endsWith('.java')) this.#scanProxies(code, found);

    // Members go by a bare name, which counts for the entities that the file is known to handle.
    const parameters = action ? this.#app.contentOf(action).parameters.map(({ type }) => type?.name ?? '') : [];
    const handled = [...parameters, ...hits.map(({ to }) => to.qualifiedName)];
    const entities = new Set(handled.flatMap((name) => this.#app.domain.lineage(name)));
    this.#scanMembers(text, code, entities, found);
    return withLines(text, hits).map(({ to, how, line }) => ({ path, line, to, how }));
  }

  #scanString(value: string, before: string, offset: number, found: Found): void {
    if (!value.includes('.')) return;
    for (const element of this.#app.named(value)) found(element, verbAfter(before, element), offset);
    for (const element of elementsInQuery(this.#app, value.replaceAll('\\"', '"'))) {
      found(element, element.kind === 'entity' ? 'retrieves' : 'reads', offset);
    }
  }

  #scanProxies(code: string, found: Found): void {
    const element = (module: string, name: string, test: (kind: string) => boolean): Element | undefined => {
      // Java's reserved words get an underscore.
      const candidates =
        this.#byJavaName.get(`${module}.${name}`.toLowerCase()) ??
        this.#byJavaName.get(`${module}.${name.replace(/^_/, '')}`.toLowerCase());
      return candidates?.find(({ kind }) => test(kind));
    };
    const modulesOf = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, module = '']) => module);
    const staticCalls = (holder: string, record: (module: string, method: string, offset: number) => void): void => {
      const inPackage = `(\\w+)\\.proxies\\.${holder.toLowerCase()}\\.`;
      const imported = modulesOf(new RegExp(`import\\s+${inPackage}(?:${holder}|\\*)\\s*;`, 'g'));
      for (const { 1: module, 2: method = '', index } of code.matchAll(
        new RegExp(`\\b(?:${inPackage})?${holder}\\s*(?:\\.|::)\\s*(\\w+)`, 'g'),
      )) {
        for (const each of module ? [module] : imported) record(each, method, index);
      }
      for (const module of modulesOf(new RegExp(`import\\s+static\\s+${inPackage}${holder}\\.\\*`, 'g'))) {
        for (const { 1: method = '', index } of code.matchAll(/(?<![\w.])(\w+)\s*\(/g)) record(module, method, index);
      }
    };
    staticCalls('Microflows', (module, method, offset) =>
      found(
        element(module, method, isFlow) ?? element(module, method.replace(/Builder$/, ''), isFlow),
        'calls',
        offset,
      ),
    );
    staticCalls('Constants', (module, method, offset) =>
      found(
        element(module, method.replace(/^get/, ''), (kind) => kind === 'constant'),
        'reads',
        offset,
      ),
    );

    const classes = new Map<string, Element[]>();
    const isClass =
      (folder: string) =>
      (kind: string): boolean =>
        folder === 'actions' ? kind === 'java action' : kind === 'entity' || kind === 'enumeration';
    const know = (target: Element | undefined): void => target && addTo(classes, target.name, target);
    for (const { 1: module = '', 2: folder = '', 3: name = '', index } of code.matchAll(
      /\b(\w+)\.(proxies|actions)\.(\w+)/g,
    )) {
      const target = element(module, name, isClass(folder));
      know(target);
      found(target, 'uses', index);
    }
    const open = [...code.matchAll(/\b(?:import\s+(\w+)\.(proxies|actions)\.\*|package\s+(\w+)\.(actions)\s*;)/g)];
    for (const { 1: created, 2: name = '', 3: member, index } of code.matchAll(
      /\b(new\s+(?:\w+\.)*)?([A-Z]\w*)(?:\s*\.\s*(\w+))?/g,
    )) {
      const unnamed = open.flatMap(
        (match) => element(match[1] ?? match[3] ?? '', name, isClass(match[2] ?? 'actions')) ?? [],
      );
      for (const target of new Set([...(classes.get(name) ?? []), ...unnamed.filter((each) => each.name === name)])) {
        if (created) found(target, target.kind === 'entity' ? 'creates' : 'calls', index);
        else if (!classes.has(name)) found(target, 'uses', index);
        if (member === 'load') found(target, 'retrieves', index);
        found(this.#app.find(`${target.qualifiedName}.${member}`, 'enumeration value'), 'reads', index);
      }
    }
  }

  #scanMembers(text: string, code: string, entities: Set<Entity>, found: Found): void {
    if (entities.size === 0) return;
    const names = new Set([...entities].map(({ qualifiedName }) => qualifiedName));
    const associations = [...this.#app.domain.associations.values()].filter(
      ({ from, to }) => names.has(from) || names.has(to),
    );
    const members = groupBy<string, Element>(
      [...[...entities].flatMap(({ attributes }) => attributes), ...associations],
      ({ name }) => name.toLowerCase(),
    );
    const uses = [
      ...code.matchAll(/(?:\.|::)\s*(get|set|MemberNames\s*\.\s*)(\w+)/g),
      // Bounded: the argument before the name has at most 100 characters.
      ...[...text.matchAll(/\.(get|set)(?:Value|Original(?:Value)?)?\((?:[\w.()]{1,100},\s*)?["'`](\w+)["'`]/g)].filter(
        ({ index }) => code[index] === '.',
      ),
    ];
    for (const { 1: access, 2: name = '', index } of uses) {
      const candidates = members.get(name.toLowerCase()) ?? [];
      const verb = access === 'set' ? 'changes' : 'reads';
      for (const member of candidates) found(member, candidates.length > 1 ? `may ${verb.slice(0, -1)}` : verb, index);
    }
  }
}

function verbAfter(before: string, { kind }: Element): string {
  if (isFlow(kind) || kind.endsWith(' action')) return 'calls';
  if (kind === 'page') return 'shows';
  if (kind !== 'entity') return 'reads';
  // Bounded: every repeat has a limit.
  return /(instantiate|create)\w{0,40}\([^;]{0,400}$/.test(before) ? 'creates' : 'uses';
}

export function withLines<Hit extends { offset: number }>(text: string, hits: Hit[]): (Hit & { line: number })[] {
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return hits
    .toSorted((a, b) => a.offset - b.offset)
    .map((hit) => {
      for (; lineEnd >= 0 && lineEnd < hit.offset; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
      return { ...hit, line };
    });
}
