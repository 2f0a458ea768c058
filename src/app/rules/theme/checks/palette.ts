import { groupBy } from '../../../../platform/groups.ts';
import { type Color, contrastOf, evaluate, hexOf } from '../colors.ts';
import type { Fault } from '../rules.ts';
import type { Theme } from '../theme.ts';
import type { Resolved, Variable } from '../variables.ts';

/** WCAG 2, level AA, for text of normal size. */
const LEAST_CONTRAST = 4.5;
const LEAST_BRAND_COLORS = 3;
const BRANDS = ['primary', 'secondary', 'success', 'warning', 'danger', 'info', 'default'];
const WHITE: Resolved = { color: [255, 255, 255], sources: [] };

/** What new apps have started with. An upgraded app keeps these while Atlas's own defaults move on. */
const STARTER_COLORS: Record<string, string> = {
  'brand-primary': '#264ae5 #0595db',
  'brand-success': '#16aa16 #3cb33d #76ca02',
  'brand-warning': '#cd8501 #eca51c #f99b1d',
  'brand-danger': '#ea3337 #e33f4e #ed1c24',
  'brand-info': '#0086d9 #48b0f7',
};
/** The starter's variables file holds each of these under several names. */
const STARTER_REPEATS = ['#0a1325', '#f8f8f8', '#e7e7e9', '#24276c', '#020557', '#555555'];

export function* checkPalette(theme: Theme): Iterable<Fault> {
  yield* fewBrandColors(theme);
  yield* lowContrast(theme);
  yield* duplicateColors(theme);
}

/** Whether the team chose this colour, and did not just leave it as Atlas has it. */
function isChosen({ name, value, file }: Variable, theme: Theme): boolean {
  const color = evaluate(value);
  if (!color || !theme.isOwn(file)) return false;
  const bare = name.replace(/^(\$|--)/, '');
  const defaults = [`$${bare}`, `--${bare}`]
    .flatMap((each) => theme.variables.definitions.get(each) ?? [])
    .filter((other) => !theme.isOwn(other.file))
    .map((other) => evaluate(other.value));
  const starters = /^btn-\w+-color$/.test(bare)
    ? '#ffffff'
    : Object.hasOwn(STARTER_COLORS, bare)
      ? STARTER_COLORS[bare]
      : undefined;
  return !starters?.includes(hexOf(color)) && !defaults.some((other) => other && hexOf(other) === hexOf(color));
}

function* fewBrandColors(theme: Theme): Iterable<Fault> {
  const { variables, layout, files } = theme;
  const isSet = (name: string): boolean =>
    variables.definitions.get(name)?.some(({ file }) => theme.isOwn(file)) ?? false;
  const set = BRANDS.filter((brand) => isSet(`$brand-${brand}`) || isSet(`--brand-${brand}`));
  const forwards =
    files.find(layout.variablesFile) &&
    [...theme.reachedFrom([layout.variablesFile])].some((path) => !theme.isOwn(path));
  if (set.length >= LEAST_BRAND_COLORS || forwards) return;
  yield {
    rule: 'few-brand-colors',
    file: layout.variablesFile,
    line: 1,
    message: `The theme sets ${set.length} of the brand colours, so the rest follow Atlas when it changes.`,
    fix: `Set the primary, success, warning and danger colours here, as in ${theme.usesCssVariables ? '--' : '$'}brand-primary.`,
    cost: files.find(layout.variablesFile) ? undefined : 50,
  };
}

/** A file that is imported many times defines its variables as often. */
const placeOf = (variable?: Variable): string => [variable?.file, variable?.line, variable?.name].join();

interface Pair {
  what: string;
  text: Resolved | undefined;
  background: Resolved | undefined;
}

/** Where Atlas puts text on a colour of the theme. */
function pairsOf({ variables, usesCssVariables, layout }: Theme): Pair[] {
  const sigils = usesCssVariables ? ['--'] : layout.generation === 4 ? ['$', '--'] : ['$'];
  const buttons = ['primary', 'success', 'warning', 'danger', ...(layout.generation < 4 ? ['info'] : [])];
  return sigils.flatMap((sigil) => {
    // A variable that is set but cannot be worked out leaves the pair unjudged.
    const color = (name: string, fallback?: Resolved): Resolved | undefined =>
      variables.current.has(sigil + name) ? variables.resolve(sigil + name) : fallback;
    const page = color('bg-color', WHITE);
    const pairsFor = (brand: string): Pair[] => {
      const branded = color(`brand-${brand}`);
      const background = color(`btn-${brand}-bg`, branded);
      const button = { what: `The text of the ${brand} button`, text: color(`btn-${brand}-color`, WHITE), background };
      // A brand colour that no button has is still the colour of a text style.
      const onButton = background?.sources.some((source) => placeOf(source) === placeOf(branded?.sources[0]));
      return onButton ? [button] : [button, { what: `Text in the ${brand} colour`, text: branded, background: page }];
    };
    return [
      ...buttons.flatMap(pairsFor),
      { what: 'A link', text: color('link-color'), background: page },
      { what: 'Body text', text: color('font-color-default', color('font-base-color')), background: page },
    ];
  });
}

function* lowContrast(theme: Theme): Iterable<Fault> {
  const failures = pairsOf(theme).flatMap(({ what, text, background }) => {
    if (!text || !background) return [];
    const ratio = contrastOf(text.color, background.color);
    const sources = what.endsWith('button')
      ? [...background.sources, ...text.sources]
      : [...text.sources, ...background.sources];
    const culprit = sources.find((variable) => isChosen(variable, theme));
    return culprit && ratio < LEAST_CONTRAST
      ? [{ what, ratio, culprit, colors: [text.color, background.color].map(hexOf) }]
      : [];
  });
  for (const all of groupBy(failures, ({ culprit }) => placeOf(culprit)).values()) {
    const [worst] = all.sort((a, b) => a.ratio - b.ratio);
    if (!worst) continue;
    const { name, file, line } = worst.culprit;
    const ratio = (Math.floor(worst.ratio * 100) / 100).toFixed(2);
    yield {
      rule: 'low-contrast',
      file,
      line,
      message: `${worst.what} has a contrast of ${ratio}:1 (${worst.colors.join(' on ')}). WCAG AA asks for ${LEAST_CONTRAST}:1.`,
      fix: `Change ${name}, or the colour that it is shown with, so that one is clearly darker than the other.`,
    };
  }
}

export const isBlackOrWhite = (color: Color): boolean => /^#(0{6}|f{6})$/.test(hexOf(color));

function* duplicateColors(theme: Theme): Iterable<Fault> {
  const firstWith = new Map<string, Variable>();
  for (const variable of theme.variables.current.values()) {
    const { name, value, file, line } = variable;
    const color = evaluate(value);
    if (!color || isBlackOrWhite(color) || STARTER_REPEATS.includes(hexOf(color)) || !theme.isOwn(file)) continue;
    // A Sass and a CSS variable cannot always stand in for each other.
    const key = name[0] + hexOf(color);
    const first = firstWith.get(key);
    if (!first) firstWith.set(key, variable);
    else if (isChosen(variable, theme)) {
      const message = `${name} repeats ${hexOf(color)}, the value of ${first.name}.`;
      yield {
        rule: 'duplicate-color',
        file,
        line,
        message,
        fix: 'If they are meant to change together, define one in terms of the other.',
      };
    }
  }
}
