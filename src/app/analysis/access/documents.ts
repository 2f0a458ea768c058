// Which module roles may open or run each document.

import { compareText } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import { type Element, isKind, type UnreadPart } from '../../model/elements.ts';
import type { PublishedService } from '../../model/services/published.ts';
import { faultOf } from '../../mpr/unit.ts';

export const SERVICE_KINDS = ['published rest service', 'published odata service', 'published web service'] as const;
export type ServiceKind = (typeof SERVICE_KINDS)[number];

export const GUARDED_KINDS = ['page', 'microflow', 'nanoflow', 'workflow', 'data set', ...SERVICE_KINDS] as const;
export type GuardedKind = (typeof GUARDED_KINDS)[number];

export interface GuardedDocument {
  element: Element<GuardedKind>;
  moduleRoles: string[];
  /** Whether it is a service that asks for no authentication. */
  isOpen: boolean;
}

export function needsNoAuthentication(service: PublishedService): boolean {
  const parts = 'versions' in service ? service.versions : [service];
  return parts.some(({ authentication }) => authentication.methods.length === 0);
}

/** The included documents that have allowed roles, by name, and those of them that are damaged. */
export function guardedDocuments(
  app: App,
  isWanted: (element: Element) => boolean = (): boolean => true,
): { documents: GuardedDocument[]; gaps: UnreadPart[] } {
  const documents: GuardedDocument[] = [];
  const gaps: UnreadPart[] = [];
  for (const element of app.ofKind(...GUARDED_KINDS).filter((each) => !each.excluded && isWanted(each))) {
    try {
      documents.push(guardOf(app, element));
    } catch (error) {
      gaps.push({ what: `${element.kind} ${element.qualifiedName}`, why: faultOf(error) });
    }
  }
  documents.sort((a, b) => compareText(a.element.qualifiedName, b.element.qualifiedName));
  return { documents, gaps };
}

/** Throws `CorruptUnit` for a damaged document. */
export function guardOf(app: App, element: Element<GuardedKind>): GuardedDocument {
  const isOpen = isKind(element, ...SERVICE_KINDS) && needsNoAuthentication(app.contentOf<ServiceKind>(element));
  return { element, moduleRoles: isOpen ? [] : allowedRoles(app, element), isOpen };
}

function allowedRoles(app: App, element: Element<GuardedKind>): string[] {
  const content = app.contentOf(element);
  if ('allowedRoles' in content) return content.allowedRoles;
  if ('access' in content) return content.access.map(({ role }) => role);
  if ('roles' in content) return content.roles;
  // A web service has no roles of its own: those of its microflows decide.
  const operations = content.versions.flatMap((version) => version.operations);
  return operations.flatMap((operation) => app.contentNamed(operation.element, 'microflow')?.allowedRoles ?? []);
}
