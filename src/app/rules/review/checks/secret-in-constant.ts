import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { isPlaceholder, isSecretConstant } from '../facts/secrets.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

/** A shorter value in a Marketplace module is the stand-in that the module comes with. */
const SHORTEST_TEAM_SECRET = 4;

export const secretInConstant: ReviewRule<'constant'> = {
  id: 'secret-in-constant',
  category: 'security',
  severity: 'warning',
  title: 'A constant has a secret as its default value',
  why: 'The default value is stored as plain text in the model, so it is in version control and in every copy of the app.',
  fix: 'Clear the default value, set the secret for each environment, and replace the one that was committed.',
  practice: 'keep-secrets-out-of-constants',
  page: 'howto/security/best-practices-security',
  kinds: ['constant'],
  coversMarketplace: true,

  check(element: Element<'constant'>, { app, owns }: Inspection): Problem[] {
    const isImported = element.module !== undefined && !owns(element.module);
    if (isImported && app.maskedIn(element).every(({ length }) => length < SHORTEST_TEAM_SECRET)) return [];
    const hasValue = !isPlaceholder(app.contentOf(element).defaultValue);
    const stored = app.maskedIn(element).length > 0 || (hasValue && isSecretConstant(element, app));
    return stored ? [{ message: `${element.name} is for a secret, and has a default value.` }] : [];
  },
};
