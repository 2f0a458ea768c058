import type { AtRule } from 'postcss';
import { groupBy } from '../../../platform/groups.ts';
import type { ThemeFiles } from './files.ts';
import { type Import, importsOf } from './imports.ts';
import type { Layout } from './layout.ts';
import { parseSheet, type Sheet } from './sheet.ts';
import { Variables } from './variables.ts';

/** A theme's style sheets, parsed and linked by their imports. */
export class Theme {
  readonly files: ThemeFiles;
  readonly layout: Layout;
  /** What ends up in the app, whoever wrote it. */
  readonly compiled: Sheet[];
  /** The part of that which the team wrote: only this is judged. */
  readonly own: Sheet[];
  readonly variables: Variables;
  /** Atlas 4 reads its colours and sizes from CSS variables only once the theme says so. */
  readonly usesCssVariables: boolean;
  readonly #sheets = new Map<string, Sheet>();
  readonly #imports = new Map<string, Import[]>();

  constructor(files: ThemeFiles, layout: Layout) {
    this.files = files;
    this.layout = layout;
    const entries = layout.outputs.flat();
    this.compiled = [...this.reachedFrom(entries)].map((path) => this.sheet(path));
    this.own = this.compiled.filter(({ path }) => this.isOwn(path));
    const byRule = groupBy(
      this.compiled.flatMap(({ path }) => this.importsIn(path)),
      ({ rule }) => rule,
    );
    const loads = (rule: AtRule): Sheet[] =>
      byRule.get(rule)?.flatMap(({ path }) => (path ? this.sheet(path) : [])) ?? [];
    this.variables = new Variables(
      entries.map((path) => this.sheet(path)),
      loads,
    );
    this.usesCssVariables =
      layout.generation === 4 && this.variables.current.get('$use-css-variables')?.value === 'true';
  }

  /** A library that the team copied into its theme is no more its own than Atlas is. */
  isOwn(path: string): boolean {
    return this.layout.ownerOf(path) === 'project' && !/\/(vendors?|third-?party)\/|\.min\.css$/i.test(path);
  }

  sheet(path: string): Sheet {
    // The indented syntax is another language, which postcss does not read.
    const sheet =
      this.#sheets.get(path) ?? parseSheet(path, /\.sass$/i.test(path) ? '' : (this.files.text(path) ?? ''));
    this.#sheets.set(path, sheet);
    return sheet;
  }

  importsIn(path: string): Import[] {
    const imports = this.#imports.get(path) ?? importsOf(this.sheet(path), this.files);
    this.#imports.set(path, imports);
    return imports;
  }

  /** These files and all that they import, however indirectly. */
  reachedFrom(paths: string[]): Set<string> {
    const reached = new Set(paths);
    for (const from of reached) for (const { path } of this.importsIn(from)) if (path) reached.add(path);
    return reached;
  }

  /** The team's SCSS that nothing compiles. */
  get unimported(): Sheet[] {
    const compiled = new Set(this.compiled.map(({ path }) => path));
    return this.files
      .matching(this.layout.sources)
      .filter((path) => !compiled.has(path) && this.isOwn(path))
      .map((path) => this.sheet(path));
  }

  /** Whether every file that is compiled was read in full, so that what none of them has does not exist. */
  get isWhole(): boolean {
    const hasAtlas = this.compiled.some(({ path }) => this.layout.ownerOf(path) === 'atlas');
    const isRead = ({ path, faults, text }: Sheet): boolean =>
      faults.length === 0 && text === this.files.text(path) && this.importsIn(path).every((each) => each.path);
    return hasAtlas && this.compiled.every(isRead);
  }
}
