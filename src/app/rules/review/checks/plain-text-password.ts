import { inWords } from '../../../../platform/text.ts';
import type { Attribute, Entity } from '../../../model/domain.ts';
import { isFlow } from '../../../model/kinds.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

const PASSWORD = /(pass ?word|wachtwoord|passwort|kennwort|mot de passe|contrasena|senha)$/;
const PROTECTS = /crypt|hash|cipher|versleutel/i;

export const plainTextPassword: ReviewRule<'entity'> = {
  id: 'plain-text-password',
  category: 'security',
  severity: 'warning',
  title: 'A password is stored as plain text',
  why: 'Whoever gets the database, a backup or the right to read the attribute has the password.',
  fix: 'Use a hashed string, or the Encryption module if the app must read it back. Keep what is typed in a non-persistable entity.',
  practice: 'keep-secrets-out-of-constants',
  page: 'howto/security/best-practices-security',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    if (!inspection.app.domain.isPersistable(entity.qualifiedName) || entity.source) return [];
    return entity.attributes
      .filter(({ name, type, calculatedBy }) => type === 'String' && !calculatedBy && PASSWORD.test(inWords(name)))
      .filter((attribute) => isStoredAsGiven(attribute, inspection))
      .map(({ name, documentation }) => ({
        location: name,
        documentation,
        message: `${name} is a stored string, and nothing that uses it encrypts or hashes it.`,
      }));
  },
};

/** What Java does with an attribute is not known, so that counts as protection. */
function isStoredAsGiven(attribute: Attribute, { graph, code }: Inspection): boolean {
  const uses = graph.to(attribute).filter(({ from, disabled }) => !from.excluded && !disabled);
  const callees = uses
    .flatMap(({ from }) => (isFlow(from.kind) ? graph.from(from) : []))
    .map(({ to }) => to.qualifiedName);
  return (
    uses.some(({ how }) => how === 'changes') &&
    !code.some(({ to }) => to === attribute) &&
    ![attribute.name, attribute.documentation, ...callees].some((text) => PROTECTS.test(text))
  );
}
