import type { CosmeticList } from '../cosmetic.ts';

export const SERVICES: CosmeticList = {
  'A copy of the contract of another app, which is long; what the app uses of it is shown': [
    'AppServices$ConsumedAppService.Msd',
    'BusinessEvents$BusinessEventService.Document',
    'Rest$ConsumedODataService.Metadata',
    'Rest$ConsumedODataService.MetadataReferences',
    'Rest$ConsumedRestService.OpenApiFile',
    'Rest$RestOperation.Tags',
    'WebServices$WsdlDescriptionImpl.*Contentss',
    'WebServices$OperationInfoImpl.Re*',
    'WebServices$*.*ByContract',
    'XmlSchemas$XmlSchemaContents.Localized*',
  ],
  'Sample data for trying things in Studio Pro, which is often real': [
    'DataTransformers$DataTransformer.Source',
    'DatabaseConnector$DatabaseConnection.ConnectionInput',
    'DatabaseConnector$DatabaseConnection.ConnectionDetails',
    'DatabaseConnector$QueryParameter.DefaultValue',
    'JsonStructures$JsonStructure.JsonSnippet',
    '*.OriginalValue',
    'Rest$*.TestValue',
  ],
  'Follows from the schema or the attribute, and cannot be edited': [
    'Mappings$*Element.ElementType',
    'Mappings$*Element.FractionDigits',
    'Mappings$*Element.IsDefaultType',
    'Mappings$*Element.MaxLength',
    'Mappings$*Element.MaxOccurs',
    'Mappings$*Element.TotalDigits',
    'Mappings$MappingElement.MinOccurs',
    'Mappings$MappingElement.Nillable',
    'Mappings$ValueMappingElement.IsContent',
    'Mappings$ValueMappingElement.IsXmlAttribute',
    'Mappings$ValueMappingElement.*Type',
    'Mappings$Element.*Message',
  ],
};
