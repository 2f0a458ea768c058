import type { AtRule, Declaration } from 'postcss';
import { nearestNames } from '../../../../platform/nearest.ts';
import type { Fault } from '../rules.ts';
import { codeOnly, lineOf, lineWithin, writtenValue } from '../sheet.ts';
import type { Theme } from '../theme.ts';
import { canonical } from '../variables.ts';

/** Not `module.$name`, nor the name of an argument. */
const SASS_VARIABLE = /(?<![\w.])\$[a-z_][\w-]*(?![\w-]|\s*:)/gi;
const COLOR_FUNCTION =
  /(?<![\w.-])(darken|lighten|mix|desaturate|transparentize|opacify|fade-out|adjust-hue)\(\s*var\(/g;

export function* checkVariables(theme: Theme): Iterable<Fault> {
  yield* undefinedVariables(theme);
  yield* misusedInCss(theme);
}

export function usesIn(declaration: Declaration): { name: string; line: number }[] {
  return [...codeOnly(writtenValue(declaration)).matchAll(SASS_VARIABLE)].map(({ 0: name, index }) => ({
    name: canonical(name.replace(/(?<!-)-+$/, '')),
    line: lineWithin(declaration, index),
  }));
}

/** The names that parameters and loops bring in. */
export function boundNames(atRules: AtRule[]): string[] {
  return atRules
    .filter(({ name, params }) => /^(mixin|function|each|for)$/.test(name) || /\busing\b/.test(params))
    .flatMap(({ params }) => params.match(/\$[\w-]+/g) ?? [])
    .map(canonical);
}

/** Scopes are not followed: only a name that nothing at all declares is reported. */
function* undefinedVariables(theme: Theme): Iterable<Fault> {
  if (!theme.isWhole) return;
  const declared = new Set(
    theme.compiled.flatMap((sheet) => [
      ...sheet.declarations.map(({ prop }) => canonical(prop)),
      ...boundNames(sheet.atRules),
    ]),
  );
  for (const { path: file, declarations, text } of theme.own) {
    if (/variable-exists|@use\s+["']sass:\w+["']\s+as\s+\*/.test(text)) continue;
    const compiledValues = declarations.filter(({ prop, value }) => !prop.startsWith('--') || value.includes('#{'));
    for (const { name, line } of compiledValues.flatMap(usesIn)) {
      if (declared.has(name)) continue;
      const [meant] = nearestNames(name, theme.variables.current.keys());
      const fix = meant
        ? `Did you mean ${meant.startsWith('$') ? meant : `var(${meant})`}?`
        : `Declare it in ${theme.layout.variablesFile}.`;
      yield {
        rule: 'undefined-variable',
        file,
        line,
        message: `${name} is declared nowhere, so the theme does not compile.`,
        fix,
      };
    }
  }
}

function* misusedInCss({ own, compiled }: Theme): Iterable<Fault> {
  const redefined = new Set(
    compiled.flatMap(({ atRules }) =>
      atRules.filter(({ name }) => name === 'function').map(({ params }) => params.split('(')[0]?.trim()),
    ),
  );
  for (const { path: file, declarations } of own) {
    for (const declaration of declarations) {
      const code = codeOnly(writtenValue(declaration));
      const isCustom = declaration.prop.startsWith('--');
      const bare = isCustom && code.replace(/#\{[^}]*\}?/g, '').match(SASS_VARIABLE)?.[0];
      if (bare) {
        const message = `Sass leaves ${bare} as it is inside a CSS variable, so ${declaration.prop} has no usable value.`;
        yield { rule: 'uninterpolated-variable', file, line: lineOf(declaration), message, fix: `Write #{${bare}}.` };
      }
      for (const { 1: name, index } of code.matchAll(COLOR_FUNCTION)) {
        if (redefined.has(name)) continue;
        yield {
          rule: 'sass-function-on-css-variable',
          file,
          line: lineWithin(declaration, index),
          message: `${name}() runs when the theme is compiled, and a CSS variable has no value until the browser gives it one.`,
          fix: 'Use color-mix(), as in color-mix(in srgb, var(--brand-primary), black 10%).',
        };
      }
    }
  }
}
