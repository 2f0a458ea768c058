import type { CosmeticList } from './list.ts';

export const PROJECT: CosmeticList = {
  'Ids that Studio Pro makes up': ['*.GUID', '*.PersistentId', 'Projects$ModuleGuidMapping.*'],
  'Where a thing is drawn in the editor': [
    '*.RelativeMiddlePoint',
    '*.Size',
    'DomainModels$*.Location',
    'DomainModels$Annotation.Width',
    'DomainModels$Association.*Connection',
    'DomainModels$EntityImpl.Image*',
    'Projects$ModuleImpl.NewSortIndex',
  ],
  'Parsed copies of expressions that are also stored as text, up to Mendix 9.7': ['*.*Model'],
  'A label for an XPath that is shown itself': ['DomainModels$AccessRule.XPathConstraintCaption'],
  'Two names for one export level': ['*.ExportLevel=Usable'],
  'A note is offered to no other app': ['DomainModels$Annotation.ExportLevel'],
  'Bookkeeping of imports, conversions and the Marketplace': [
    'Projects$ProjectConversion.*',
    'Projects$ModuleImpl.AppStore*Guid',
    'Projects$ModuleImpl.AppStorePackageId*',
    'Projects$ModuleSettings.*Checksum',
    'Projects$ModuleSettings.*PackageId',
  ],
  'Secrets, of which the text says at most that they are set': ['*.Password', '*.AdminPassword', '*.DatabasePassword'],
  'Shown only while the setting that needs them is on': [
    'DomainModels$DeleteBehavior.*ErrorMessage',
    'DomainModels$IndexedAttribute.AssociationPointer',
  ],
  'Empty in every known app, and not in the metamodel': [
    'Projects$ModuleSettings.ModuleDependencies',
    'Settings$OpenTelemetryConfiguration.Logs',
    'Settings$OpenTelemetryConfiguration.Traces',
  ],
  'Embedded files': ['Settings$Certificate.Data'],
  'The text is in one language, and the catalog has all': ['Texts$Translation.LanguageCode'],
};
