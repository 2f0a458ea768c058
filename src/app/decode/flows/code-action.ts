import { inWords } from '../../../platform/text.ts';
import type { CodeAction, CodeParameter, ToolboxEntry } from '../../model/flows/code-action.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { dataTypeOf, decodeParameter } from '../values.ts';

export function decodeCodeAction(root: ModelNode, decoder: Decoder): CodeAction {
  const decodeCodeParameter = (node: ModelNode): CodeParameter => ({
    ...decodeParameter(node, decoder),
    options: decoder.options(node.child('ParameterType'), { Grammar: 'Text', CustomDocumentTypeName: '' }),
  });
  return {
    typeParameters: root.children('TypeParameters').map(({ name }) => name),
    parameters: root.children('Parameters').map(decodeCodeParameter),
    returnType: dataTypeOf(root),
    platform: inWords(root.string('Platform')),
    toolbox: decodeToolboxEntry(root.child('MicroflowActionInfo'), decoder),
    usesLegacyCodeGeneration: root.flag('UseLegacyCodeGeneration'),
  };
}

export function decodeToolboxEntry(node: ModelNode | undefined, decoder: Decoder): ToolboxEntry | undefined {
  return node && { caption: decoder.prose(node, 'Caption'), category: decoder.prose(node, 'Category') };
}
