import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import { isSecretConstant } from '../facts/secrets.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

export const exposedSecret: ReviewRule<'constant'> = {
  id: 'exposed-secret',
  category: 'security',
  severity: 'error',
  title: 'A secret is exposed to the client',
  why: 'An exposed constant is sent to the browser or device, where every user can read it.',
  fix: 'Set Exposed to client to No, use the constant in a microflow only, and replace the secret.',
  practice: 'keep-secrets-out-of-constants',
  page: 'howto/security/best-practices-security',
  kinds: ['constant'],
  coversMarketplace: true,

  check(element: Element<'constant'>, { app }: Inspection): Problem[] {
    const exposed = app.contentOf(element).exposedToClient && isSecretConstant(element, app);
    return exposed ? [{ message: `${element.name} is for a secret, and is exposed to the client.` }] : [];
  },
};
