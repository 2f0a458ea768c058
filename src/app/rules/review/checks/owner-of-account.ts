import { expressionsIn } from '../../../analysis/expressions/expressions.ts';
import { comparisonsIn, treeOf } from '../../../language/reading.ts';
import type { App } from '../../../model/app.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { isAccount } from '../facts/accounts.ts';
import type { Inspection } from '../inspection.ts';
import { type ReviewRule, SCREENS } from '../rule.ts';

export const ownerOfAccount: ReviewRule = {
  id: 'owner-of-account',
  category: 'correctness',
  severity: 'warning',
  title: "An XPath takes an account's owner for its user",
  why: 'The owner of an account is whoever created it, such as an administrator. Users find none of their own objects this way.',
  fix: "Compare the association to the account itself with `'[%CurrentUser%]'`, without `System.owner`.",
  practice: 'use-system-variables',
  page: 'refguide/xpath-keywords-and-system-variables',
  kinds: ['entity', 'microflow', 'nanoflow', ...SCREENS],

  check(element: Element, { app, graph }: Inspection): Problem[] {
    if (!graph.from(element).some(({ to }) => to.kind === 'entity' && isAccount(to.qualifiedName, app))) return [];
    return expressionsIn(app, element).flatMap(({ text, language, partId }) => {
      const path = language === 'xpath' ? pathToOwnerOfAccount(text, app) : undefined;
      return path
        ? { partId, location: path, message: `\`${path}\` leads to who made the account, not to its user.` }
        : [];
    });
  },
};

/** An XPath that also tests the account itself is about the accounts that a user has made. */
function pathToOwnerOfAccount(xpath: string, app: App): string | undefined {
  const toCurrentUser = comparisonsIn(treeOf(xpath, 'xpath')).flatMap(({ left, operator, right }) => {
    const isCurrentUser = /^(?:'?\[%CurrentUser%\]'?|\$currentUser)$/.test(xpath.slice(right.start, right.end));
    return operator === '=' && isCurrentUser && left.kind === 'path' ? [left.steps.map(({ text }) => text)] : [];
  });
  const [steps, other] = toCurrentUser;
  const isMistaken = steps && !other && steps.at(-1) === 'System.owner' && isAccount(steps.at(-2) ?? '', app);
  return isMistaken ? steps.join('/') : undefined;
}
