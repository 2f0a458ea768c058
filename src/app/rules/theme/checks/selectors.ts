import type { Rule } from 'postcss';
import { brief } from '../../../../platform/text.ts';
import type { Fault } from '../rules.ts';
import { codeOnly, enclosing, isKeyframe, lineOf, lineWithin, writtenValue } from '../sheet.ts';
import type { Theme } from '../theme.ts';

const MOST_LEVELS = 3;

export function* checkSelectors({ own }: Theme): Iterable<Fault> {
  for (const { path: file, rules, declarations } of own) {
    for (const rule of rules) {
      // Once for each branch, where it first goes too deep.
      if (!addsLevel(rule) || levelOf(rule) !== MOST_LEVELS + 1 || isKeyframe(rule) || !setsAnything(rule)) continue;
      yield {
        rule: 'deep-nesting',
        file,
        line: lineOf(rule),
        message: `"${brief(rule.selector)}" is nested more than ${MOST_LEVELS} levels deep, which ties it to the markup and makes it hard to override.`,
        fix: 'Give the element a class of its own, and style that at the top level.',
      };
    }
    for (const declaration of declarations) {
      const written = writtenValue(declaration);
      if (!declaration.important && !/!\s*important\b/i.test(codeOnly(written))) continue;
      yield {
        rule: 'important',
        file,
        line: lineWithin(declaration, written.trimEnd().length),
        message: `${brief(declaration.prop)} is !important, so design properties and later rules cannot change it.`,
        fix: "Remove it: the app's styles come after Atlas and win at equal specificity. Else make the selector more specific.",
      };
    }
  }
}

/** `&:hover` and `&-title` still mean one element. */
const addsLevel = ({ selector }: Rule): boolean =>
  !selector.split(',').every((part) => /^&[^\s>+~]*$/.test(part.trim()));

/** Older themes start with a skeleton of empty rules, which compile to nothing. */
function setsAnything(rule: Rule): boolean {
  return rule.walk(({ type }) => (type === 'decl' || type === 'atrule' ? false : undefined)) === false;
}

function levelOf(rule: Rule): number {
  const chain = [rule, ...enclosing(rule)];
  const restart = chain.findIndex((block) => block.type === 'atrule' && block.name === 'at-root');
  return chain
    .slice(0, restart < 0 ? undefined : restart + 1)
    .filter((block) => block.type === 'rule' && addsLevel(block)).length;
}
