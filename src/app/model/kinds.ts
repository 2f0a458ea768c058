/** Documents whose kind is not simply their type in words, by the type's short name. */
const KINDS: Record<string, string> = {
  NavigationDocument: 'navigation',
  ProjectSecurity: 'security',
  ProjectSettings: 'settings',
  SystemTextCollection: 'system texts',
  JavaScriptAction: 'javascript action',
  MenuDocument: 'menu',
  CustomIconCollection: 'icon collection',
  MessageDefinitionCollection: 'message definitions',
  ViewEntitySourceDocument: 'view source',
  PublishedService: 'published web service',
  ImportedServiceImpl: 'consumed web service',
};

/** `Forms$PageTemplate` is a `page template`. */
export function kindOfType(shortType: string): string {
  return KINDS[shortType] ?? inWords(shortType.replace(/(Impl|\d+)$/, '').replace('OData', 'Odata'));
}

export function inWords(identifier: string): string {
  return identifier.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])/g, ' ').toLowerCase();
}

export const isFlow = (kind: string): boolean => kind === 'microflow' || kind === 'nanoflow' || kind === 'rule';

/** The runtime or the outside world starts these, with no caller in the model. */
export function isEntryKind(kind: string): boolean {
  return (
    kind.startsWith('published ') ||
    /^(navigation|settings|security|scheduled event|business event service)$/.test(kind)
  );
}
