import { SERVICE_KINDS } from '../../../analysis/access/documents.ts';
import type { MaskedValue } from '../../../model/contents.ts';
import { type Element, groupBy, isKind } from '../../../model/elements.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Inspection } from '../inspection.ts';
import type { Problem } from '../../rule.ts';
import { FLOWS, listOf, type ReviewRule, SCREENS } from '../rule.ts';
import { hardCodedCredential } from './hard-coded-credential.ts';

const CONNECTIONS = ['consumed rest service', 'consumed odata service', 'consumed web service', 'database connection'];
const OTHERS = ['entity', 'workflow', 'scheduled event', 'java action', 'javascript action', 'custom document'];

export const hardCodedSecret: ReviewRule = {
  id: 'hard-coded-secret',
  category: 'security',
  severity: 'warning',
  title: 'A password, key or token is written into the model',
  why: 'It is stored as plain text, so it is in version control and in every copy of the app. One in a page or nanoflow is sent to the client too.',
  fix: 'Read it from a constant without a default value, and replace the one that was committed.',
  practice: 'keep-secrets-out-of-constants',
  page: 'howto/security/best-practices-security',
  kinds: [...FLOWS, ...SCREENS, ...SERVICE_KINDS, ...CONNECTIONS, ...OTHERS],

  check(element: Element, inspection: Inspection): Problem[] {
    const masked = isKind(element, 'entity') ? element.masked : inspection.app.maskedIn(element);
    const inNotes = element.documentationMasked
      ? [{ location: 'documentation', message: 'Its documentation holds a secret.' }]
      : [];
    if (masked.length === 0) return inNotes;
    if (!isFlow(element.kind)) return [...inNotes, { message: `It holds ${secretsText(masked)}.` }];
    const flow = inspection.flow(element);
    const inCalls = element.kind === 'microflow' ? hardCodedCredential.check(element, inspection, {}) : [];
    const inSteps = [...groupBy(masked, ({ partId }) => partId)]
      .map(([id, values]) => flow.problem({ id }, `holds ${secretsText(values)}.`))
      .filter(({ location }) => !inCalls.some((reported) => reported.location === location));
    return [...inNotes, ...inSteps];
  },
};

function secretsText(masked: readonly MaskedValue[]): string {
  const names = listOf(masked.map(({ name }) => name).filter(Boolean));
  return names ? `a secret as literal text, for ${names}` : 'a secret as literal text';
}
