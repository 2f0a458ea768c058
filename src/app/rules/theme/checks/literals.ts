import type { Declaration } from 'postcss';
import { groupBy } from '../../../../platform/groups.ts';
import { COLOR_LITERAL, type Color, evaluate, hexOf } from '../colors.ts';
import type { Fault } from '../rules.ts';
import { codeOnly, isVariable, lineWithin, writtenValue } from '../sheet.ts';
import type { Theme } from '../theme.ts';
import type { Variable } from '../variables.ts';
import { isBlackOrWhite } from './palette.ts';

const SOME_LITERALS = 5;
const MANY_LITERALS = 20;
/** In these a word such as `red` is a name, or a colour only says what is see-through. */
const HOLDS_NO_COLOR = /^(-\w+-)?(font|animation|transition|grid|content|mask|counter|will-change|src)/;
/** A hairline or a nudge is no design decision. */
const PIXELS = /(?<![\w.#$])(?![012]px)(?:\d+(?:\.\d+)?|\.\d+)px\b/g;

/** Colours and sizes that are written out in rules, where a variable belongs. */
export function* checkLiterals(theme: Theme): Iterable<Fault> {
  const holders = holdersByColor(theme);
  const literals: Pick<Fault, 'file' | 'line'>[] = [];
  for (const { path: file, declarations } of theme.own) {
    for (const declaration of declarations.filter((each) => !isVariable(each))) {
      const code = withoutFallbacks(codeOnly(writtenValue(declaration)));
      for (const { index } of code.matchAll(PIXELS)) literals.push({ file, line: lineWithin(declaration, index) });
      if (HOLDS_NO_COLOR.test(declaration.prop)) continue;
      for (const { 0: literal, index } of code.matchAll(COLOR_LITERAL)) {
        const color = evaluate(literal);
        if (!color) continue;
        const place = { file, line: lineWithin(declaration, index) };
        literals.push(place);
        const name = holders.get(hexOf(color))?.find((holder) => suits(holder, color, declaration, file))?.name;
        if (!name) continue;
        const message = `${literal} is the value of ${name}, and will not follow when that changes.`;
        yield {
          rule: 'hardcoded-color',
          ...place,
          message,
          fix: `Write ${name.startsWith('$') ? name : `var(${name})`}.`,
        };
      }
    }
  }
  yield* tooMany(literals);
}

/** The literal in `var(--name, literal)` is a safety net. */
function withoutFallbacks(code: string): string {
  return code.replace(/var\(\s*--[\w-]+\s*,(?:[^()]|\([^()]*\))*\)/g, (match) => match.replace(/[^\n]/g, ' '));
}

/** The variables that the team can use for each colour, the most general first. */
function holdersByColor(theme: Theme): Map<string, Variable[]> {
  const { variables, usesCssVariables, layout } = theme;
  const usable = [...variables.current.values()].filter(
    ({ name, file }) =>
      theme.isOwn(file) || (layout.ownerOf(file) === 'atlas' && name.startsWith('--') === usesCssVariables),
  );
  const rankOf = ({ name, value, file }: Variable): number =>
    (name.startsWith('--') === usesCssVariables ? 0 : 8) +
    (/^\W+brand-/.test(name) ? 0 : 4) +
    (evaluate(value) ? 0 : 2) +
    (theme.isOwn(file) ? 0 : 1);
  return groupBy(
    usable.sort((a, b) => rankOf(a) - rankOf(b) || a.name.length - b.name.length),
    ({ name }) => {
      const resolved = variables.resolve(name);
      return resolved ? hexOf(resolved.color) : '';
    },
  );
}

/** Dozens of variables happen to be white or black, so one of those must be meant for this very use. */
function suits({ name }: Variable, color: Color, { prop, value }: Declaration, file: string): boolean {
  if (name.startsWith('$') && /\.css$/i.test(file)) return false;
  if (!isBlackOrWhite(color)) return true;
  if (value.includes('(')) return false;
  const forProperty = prop === 'color' ? /^\W+font-color-(default|contrast)$/ : /^\W+bg-color(-secondary)?$/;
  return (
    /^\W+([a-z]+-)?(white|black)$/.test(name) || (/^(color|background(-color)?)$/.test(prop) && forProperty.test(name))
  );
}

function* tooMany(literals: Pick<Fault, 'file' | 'line'>[]): Iterable<Fault> {
  const [worst = []] = [...groupBy(literals, ({ file }) => file).values()].sort((a, b) => b.length - a.length);
  if (!worst[0] || literals.length <= SOME_LITERALS) return;
  yield {
    rule: 'literal-values',
    ...worst[0],
    message: `${literals.length} colours and pixel sizes are written out in rules, ${worst.length} of them in this file.`,
    fix: "Use the theme's colour, spacing and font variables, and name the values that recur.",
    cost: literals.length > MANY_LITERALS ? 30 : undefined,
  };
}
