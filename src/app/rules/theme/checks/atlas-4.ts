import type { Declaration } from 'postcss';
import type { Fault } from '../rules.ts';
import { isVariable, lineOf } from '../sheet.ts';
import type { Theme } from '../theme.ts';
import { canonical } from '../variables.ts';
import { boundNames, usesIn } from './variables.ts';

const rule = 'sass-variable-in-atlas-4';
/** Known to be CSS variables even where the source of Atlas is not at hand. */
const CORE_TOKEN = /^(brand-(primary|success|warning|danger|default)|font-(size|color)-default|spacing-\w+)$/;

export function* checkAtlas4(theme: Theme): Iterable<Fault> {
  if (theme.usesCssVariables) yield* sassLeftovers(theme);
  else if (theme.layout.generation === 4) yield* notMigrated(theme);
}

const twinOf = (name: string): string => `--${name.slice(1)}`;

/** Breakpoints stay in Sass, as a media query cannot read a CSS variable. */
function hasTwin(name: string, { variables, layout }: Theme): boolean {
  if (!name.startsWith('$') || name.startsWith('$screen-')) return false;
  const twins = variables.definitions.get(twinOf(name)) ?? [];
  return CORE_TOKEN.test(name.slice(1)) || twins.some(({ file }) => layout.ownerOf(file) === 'atlas');
}

/** A team may keep a Sass variable in step with its twin, for modules that still need Sass. */
function isSetInVain({ prop, value, parent }: Declaration, theme: Theme): boolean {
  const name = canonical(prop);
  if (parent?.type !== 'root' || !hasTwin(name, theme) || /!default|var\(/.test(value)) return false;
  const twins = theme.variables.definitions.get(twinOf(name))?.filter(({ file }) => theme.isOwn(file)) ?? [];
  return !twins.some((twin) => twin.value.includes(prop) || twin.value.toLowerCase() === value.toLowerCase());
}

/** Once the theme is on CSS variables, a Sass variable and its twin no longer know of each other. */
function* sassLeftovers(theme: Theme): Iterable<Fault> {
  const setByTeam = new Set(theme.own.flatMap(({ declarations }) => declarations.map(({ prop }) => canonical(prop))));
  for (const { path: file, declarations, atRules } of theme.own) {
    const local = new Set(boundNames(atRules));
    for (const declaration of declarations) {
      if (isSetInVain(declaration, theme)) {
        const twin = twinOf(declaration.prop);
        const message = `Atlas 4 reads ${twin}, so setting ${declaration.prop} does not restyle it.`;
        yield { rule, file, line: lineOf(declaration), message, fix: `Set ${twin} in :root.` };
      }
      for (const { name, line } of usesIn(declaration)) {
        if (!hasTwin(name, theme) || local.has(name) || (isVariable(declaration) && setByTeam.has(name))) continue;
        const message = `${name} is fixed when the theme is compiled, and does not follow ${twinOf(name)}.`;
        yield { rule, file, line, message, fix: `Write var(${twinOf(name)}).` };
      }
    }
  }
}

function* notMigrated(theme: Theme): Iterable<Fault> {
  const own = [...theme.variables.current.values()].filter(
    ({ name, file }) => name.startsWith('$') && theme.isOwn(file),
  );
  const first =
    own.find(({ name }) => name === '$brand-primary') ?? own.find(({ name }) => CORE_TOKEN.test(name.slice(1)));
  if (!first) return;
  yield {
    rule,
    file: first.file,
    line: first.line,
    message: `This Atlas 4 theme still sets ${first.name} and its other values as Sass variables, which work only through a compatibility mapping.`,
    fix: 'Set $use-css-variables: true, and move the values that you changed into :root as CSS variables.',
    cost: 15,
  };
}
