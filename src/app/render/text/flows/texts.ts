import { type Element, sourcePathOf } from '../../../model/elements.ts';
import type { ToolboxEntry } from '../../../model/flows/code-action.ts';
import type { FlowContents, FlowKind } from '../../../model/flows/contents.ts';
import type { Flow } from '../../../model/flows/flow.ts';
import { graphOf } from '../../../model/flows/graph.ts';
import { inCanonicalOrder } from '../../../model/flows/order.ts';
import { structure } from '../../../model/flows/structure.ts';
import type { DataType, Parameter } from '../../../model/values.ts';
import {
  after,
  bracketed,
  commas,
  comment,
  indent,
  present,
  quoted,
  typeName,
  type Wording,
  words,
} from '../phrases.ts';
import type { ElementTexts } from '../texts.ts';
import { captionText, optionsText, parameterText, rolesText } from '../values.ts';
import { stepLines } from './steps.ts';

export const FLOW_TEXTS: ElementTexts<keyof FlowContents> = {
  microflow: flowText,
  nanoflow: flowText,
  rule: flowText,
  'java action': codeActionText,
  'javascript action': codeActionText,
};

function flowText(element: Element<FlowKind>, wording: Wording): string[] {
  const stored = wording.app.contentOf(element);
  const flow = wording.canonicalOrder ? inCanonicalOrder(stored) : stored;
  const graph = graphOf(flow);
  const parameters = flow.parameters.map((parameter) => parameterText(parameter));
  const settings = commas(settingsText(flow, wording), element.module?.builtIn && 'built in');
  const head = [
    present([signature(element, parameters, flow.returnType), rolesText(flow.allowedRoles)]).join('   '),
    ...indent([
      ...present([settings && `[${settings}]`]),
      ...parameterNotes(flow.parameters, '$'),
      ...graph.annotations.flatMap(comment),
    ]),
  ];
  const lines = stepLines(structure(graph.outermost), wording);
  for (const [index, { step }] of lines.entries()) {
    if (!step) continue;
    const sort = step.kind === 'activity' ? 'activity' : 'step';
    const generic = step.kind === 'activity' && step.action.kind === 'unknown';
    wording.worded.push({ sort, id: step.id, generic, line: head.length + index + 1 });
  }
  return [...head, ...indent(lines.map(({ text }) => text))];
}

function settingsText(flow: Flow, wording: Wording): string {
  const { concurrencyError: refusal, url, urlSearchParameters } = flow;
  return commas(
    flow.appliesEntityAccess && 'applies entity access',
    refusal &&
      words(
        'no concurrent execution',
        after('else calls', refusal.microflow),
        after('else shows', captionText(refusal.message, wording)),
      ),
    after('url', url),
    after('url search parameters', bracketed(commas(...urlSearchParameters))),
    toolboxText('toolbox', flow.toolbox),
    toolboxText('workflow toolbox', flow.workflowToolbox),
    optionsText(flow.options),
  );
}

function codeActionText(element: Element<'java action' | 'javascript action'>, { app }: Wording): string[] {
  const action = app.contentOf(element);
  const parameters = action.parameters.map((each) =>
    words(parameterText(each, ''), bracketed(optionsText(each.options))),
  );
  const heading = signature(element, parameters, action.returnType);
  const unusedTypes = action.typeParameters.filter((name) => !heading.includes(`<${name}>`));
  return [
    heading,
    ...indent([
      ...present([
        element.module?.builtIn ? 'built in' : `source: ${sourcePathOf(element)}`,
        after('platform:', action.platform),
        after('unused type parameters:', commas(...unusedTypes)),
        action.usesLegacyCodeGeneration && 'legacy code generation',
        toolboxText('toolbox', action.toolbox),
      ]),
      ...parameterNotes(action.parameters, ''),
    ]),
  ];
}

function signature({ kind, qualifiedName }: Element, parameters: string[], returnType: DataType | undefined): string {
  return `${kind} ${qualifiedName}(${parameters.join(', ')})${after(':', typeName(returnType))}`;
}

function parameterNotes(parameters: Parameter[], sigil: string): string[] {
  return parameters.flatMap(({ name, documentation }) => comment(after(`${sigil}${name}:`, documentation)));
}

function toolboxText(toolbox: string, entry: ToolboxEntry | undefined): string {
  return entry ? words(`in the ${toolbox} as`, quoted(entry.caption), after('under', quoted(entry.category))) : '';
}
