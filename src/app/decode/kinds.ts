import { inWords } from '../../platform/text.ts';

/** By the type's short name. It starts with the kinds that are not simply their type in words. */
const KINDS = new Map(
  Object.entries({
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
    CustomBlobDocument: 'custom document',
    ImportedServiceImpl: 'consumed web service',
  }),
);

/** `Forms$PageTemplate` is a `page template`. */
export function kindOfType(shortType: string): string {
  const kind = KINDS.get(shortType) ?? inWords(shortType.replace(/(Impl|(?<!\d)\d+)$/, '').replace('OData', 'Odata'));
  KINDS.set(shortType, kind);
  return kind;
}
