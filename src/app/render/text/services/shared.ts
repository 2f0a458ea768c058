// Phrases that the texts of several sorts of service share.

import { lastPart } from '../../../../platform/text.ts';
import type { Setting } from '../../../model/services/consumed.ts';
import type { Authentication, Exposed, ExposedMember } from '../../../model/services/published.ts';
import { after, commas, comment, indent, quoted, words } from '../phrases.ts';
import { optionsText } from '../values.ts';

export function serviceTitle({ serviceName, version }: { serviceName: string; version: string }): string {
  return words('service', quoted(serviceName), after('version', version));
}

export function authenticationText({ methods, microflow }: Authentication): string {
  return words(methods.join(', ') || 'none', after('by', microflow));
}

export function settingText(setting: Setting | undefined): string {
  if (!setting) return '';
  return 'constant' in setting ? `@${setting.constant}` : quoted(setting.literal);
}

/** A line about something that a service exposes, with its documentation above it and its options at the end. */
export function exposedLines({ documentation, options }: Exposed, line: string, inner: string[] = []): string[] {
  return [...comment(documentation), commas(line, optionsText(options)), ...indent(inner)];
}

export function memberLines(member: ExposedMember): string[] {
  const line = commas(
    words(member.exposedName && `${member.exposedName} =`, sourceText(member)),
    member.isKey && 'key',
    !member.filterable && 'not filterable',
    !member.sortable && 'not sortable',
  );
  return exposedLines(member, line, member.members.flatMap(memberLines));
}

function sourceText({ kind, element, entity }: ExposedMember): string {
  if (kind === 'id') return "the object's id";
  if (kind === 'association') return words(element, after('to', entity));
  return kind === 'attribute' ? lastPart(element) : element;
}
