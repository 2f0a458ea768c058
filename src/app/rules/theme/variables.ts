import type { AtRule, ChildNode, Declaration } from 'postcss';
import { addTo } from '../../../platform/groups.ts';
import { type Color, evaluate, mix } from './colors.ts';
import { isVariable, lineOf, type Sheet } from './sheet.ts';

export interface Variable {
  /** With its `$` or `--`. */
  name: string;
  value: string;
  file: string;
  line: number;
}

/** A variable's colour, with the definitions that it came through, its own first. */
export interface Resolved {
  color: Color;
  sources: Variable[];
}

/** Sass takes `-` and `_` in a name for the same. */
export const canonical = (name: string): string => (name.startsWith('$') ? name.replaceAll('_', '-') : name);

const MOST_STEPS = 50;
const ROOT_SELECTOR = /^(:root|html)$/;

/** The theme's global variables as they stand once everything is compiled. What is under a condition is left out. */
export class Variables {
  readonly current = new Map<string, Variable>();
  /** Every definition by its name, the overridden ones too. */
  readonly definitions = new Map<string, Variable[]>();
  /** What each `$name` in a value stood for when that value was set. */
  readonly #bindings = new Map<Variable, Map<string, Variable | undefined>>();
  readonly #resolved = new Map<Variable, Resolved | undefined>();
  readonly #mixins = new Map<string, { file: string; nodes: ChildNode[] }>();
  readonly #loads: (rule: AtRule) => Sheet[];
  readonly #open = new Set<ChildNode[]>();
  /** Files that import each other twice over would otherwise take for ever. */
  #budget = 1_000_000;

  constructor(entries: Sheet[], loads: (rule: AtRule) => Sheet[]) {
    this.#loads = loads;
    for (const { path, root } of entries) this.#run(root.nodes, path, false);
  }

  resolve(name: string): Resolved | undefined {
    return this.#resolveName(name, 0);
  }

  #run(nodes: ChildNode[], file: string, inRoot: boolean): void {
    if (this.#open.has(nodes)) return;
    this.#open.add(nodes);
    for (const node of nodes) {
      if (this.#budget-- < 0) break;
      if (node.type === 'decl' && isVariable(node) && node.prop.startsWith('--') === inRoot) this.#define(node, file);
      else if (node.type === 'atrule') this.#runAtRule(node, file, inRoot);
      else if (node.type === 'rule' && node.selectors.some((selector) => ROOT_SELECTOR.test(selector)))
        this.#run(node.nodes, file, true);
    }
    this.#open.delete(nodes);
  }

  #runAtRule(rule: AtRule, file: string, inRoot: boolean): void {
    const name = rule.params.match(/^[\w-]+/)?.[0] ?? '';
    if (rule.name === 'mixin') this.#mixins.set(name, { file, nodes: rule.nodes ?? [] });
    const mixin = rule.name === 'include' ? this.#mixins.get(name) : undefined;
    // A Sass variable in a mixin is local to it, so only what the mixin puts in `:root` counts.
    if (mixin) this.#run(inRoot ? mixin.nodes : mixin.nodes.filter(({ type }) => type === 'rule'), mixin.file, inRoot);
    for (const { path, root } of this.#loads(rule)) this.#run(root.nodes, path, inRoot);
  }

  #define(declaration: Declaration, file: string): void {
    const name = canonical(declaration.prop);
    const value = declaration.value.replace(/!(default|global)\b/g, '').trim();
    const variable = { name, value, file, line: lineOf(declaration) };
    addTo(this.definitions, name, variable);
    if (declaration.value.includes('!default') && this.current.has(name)) return;
    const used = value.match(/\$[\w-]+/g) ?? [];
    this.#bindings.set(variable, new Map(used.map((each) => [each, this.current.get(canonical(each))])));
    this.current.set(name, variable);
  }

  #resolveName(name: string, steps: number): Resolved | undefined {
    const variable = this.current.get(name);
    return variable ? this.#resolveVariable(variable, steps) : this.#resolveShade(name, steps);
  }

  #resolveVariable(variable: Variable, steps: number): Resolved | undefined {
    if (this.#resolved.has(variable) || steps > MOST_STEPS) return this.#resolved.get(variable);
    // Set first, so that variables which name each other have no colour.
    this.#resolved.set(variable, undefined);
    const sources = new Set([variable]);
    const color = evaluate(variable.value, (name) => {
      const bound = this.#bindings.get(variable)?.get(name);
      const inner = name.startsWith('--')
        ? this.#resolveName(name, steps + 1)
        : bound && this.#resolveVariable(bound, steps + 1);
      for (const source of inner?.sources ?? []) sources.add(source);
      return inner?.color;
    });
    this.#resolved.set(variable, color && { color, sources: [...sources] });
    return this.#resolved.get(variable);
  }

  /** Atlas 4 makes `--brand-primary-600` and the like in a loop, from a table of how much to lighten. */
  #resolveShade(name: string, steps: number): Resolved | undefined {
    const [, base, step] = name.match(/^(--(?:brand-[a-z]+|gray))-(\d+)$/) ?? [];
    const table = this.current.get('$lightness-steps')?.value ?? '';
    const percent = Number(table.match(new RegExp(`\\b${step}:\\s*(-?[\\d.]+)%`))?.[1]);
    const brand = base ? this.#resolveName(base, steps + 1) : undefined;
    const toward = brand && this.#resolveName(percent > 0 ? '--color-base' : '--color-contrast', steps + 1);
    const color = mix(toward?.color, brand?.color, Math.abs(percent) / 100);
    return brand && color && { color, sources: brand.sources };
  }
}
