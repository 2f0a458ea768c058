import type { CosmeticList } from './list.ts';

export const FLOWS: CosmeticList = {
  'How the flow is drawn': [
    'Microflows$MicroflowObject.RelativeMiddlePoint',
    'Microflows$MicroflowObject.Size',
    'Microflows$ActionActivity.BackgroundColor',
    'Microflows$Flow.*ConnectionIndex',
    'Microflows$Flow.*BezierVector',
    'Microflows$Flow.Line*',
    '*$MicroflowActionInfo.Icon*',
    '*$MicroflowActionInfo.ImageData*',
  ],
  "Studio Pro's own bookkeeping, and what it only proposes or groups in a dialog": [
    'Microflows$Microflow.StableId',
    'Microflows$MicroflowParameter.HasVariableNameBeenChanged',
    'Microflows$MicroflowBase.ReturnVariableName',
    'CodeActions$CodeAction.ActionDefaultReturnName',
    'CodeActions$CodeActionParameter.Category',
    'CodeActions$CustomBlobDocumentParameterType.CustomDocumentReadableTypeName',
  ],
  "A nanoflow's name for the default, which a microflow calls Rollback": ['*.ErrorHandlingType=Abort'],
  'A parsed copy of an expression that is shown': [
    'Microflows$HttpConfiguration.Username',
    'Microflows$HttpConfiguration.Password',
  ],
  'Follows from what is shown: the type of a part, an expression, a mapping or a contract': [
    'Microflows$RestCallAction.RequestHandlingType',
    'Microflows$RestCallAction.ResultHandlingType',
    'Microflows$ResultHandling.VariableDataType',
    'Microflows$RestParameterMapping.Parameter',
    'Microflows$PrimitiveTypedTemplateArgument.Type',
    'Microflows$ExternalActionParameterMapping.ParameterType',
    'Microflows$ExternalActionParameterMapping.CanBeEmpty',
    'Microflows$AdditionalAttribute.Type',
    'Microflows$AdditionalAttribute.Attribute*',
    'Microflows$IncludedAssociation.IsParent',
    'Microflows$MLModelCall.ModelReference',
    'Microflows$MLModelCallParameterMapping.ParameterType',
  ],
  'A secret, which is masked': ['Microflows$BasicAuthConfig.Password'],
  'Shown only where the call is set to use its own proxy, as flows.test.ts checks': ['Microflows$ProxyConfiguration.*'],
};
