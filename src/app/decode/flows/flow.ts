import { inWords, lastPart } from '../../../platform/text.ts';
import type {
  Edge,
  EdgeEnd,
  ErrorHandling,
  Flow,
  PlainStep,
  Shape,
  Side,
  Step,
  StepBase,
} from '../../model/flows/flow.ts';
import type { Point } from '../../model/values.ts';
import { BSON } from '../../mpr/cursor.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { dataTypeOf, decodeCall, decodeParameter, entryOf, firstString, pointOf } from '../values.ts';
import { decodeAction } from './actions.ts';
import { decodeToolboxEntry } from './code-action.ts';

export function decodeFlow(root: ModelNode, decoder: Decoder): Flow {
  const flow: Flow = {
    parameters: [],
    returnType: dataTypeOf(root),
    returnName: root.string('ReturnVariableName'),
    steps: [],
    edges: root.children('Flows').map(decodeEdge),
    allowedRoles: root.strings('AllowedModuleRoles'),
    appliesEntityAccess: root.flag('ApplyEntityAccess'),
    concurrencyError: decodeConcurrencyError(root, decoder),
    url: decoder.prose(root, 'Url'),
    urlSearchParameters: root.strings('UrlSearchParameters').map(lastPart),
    toolbox: decodeToolboxEntry(root.child('MicroflowActionInfo'), decoder),
    workflowToolbox: decodeToolboxEntry(root.child('WorkflowActionInfo'), decoder),
    options: decoder.options(root, { UseListParameterByReference: true }),
  };
  const addObjects = (holder: ModelNode, loopId: string): void => {
    const objects = holder.child('ObjectCollection')?.children('Objects') ?? [];
    for (const node of objects) {
      if (/^MicroflowParameter(Object)?$/.test(node.shortType)) {
        flow.parameters.push({ ...decodeParameter(node, decoder), ...decodeShape(node) });
      } else flow.steps.push(decodeStep(node, loopId, root, decoder));
    }
    for (const node of objects) if (node.shortType === 'LoopedActivity') addObjects(node, node.id);
  };
  addObjects(root, '');
  return flow;
}

function decodeConcurrencyError(root: ModelNode, decoder: Decoder): Flow['concurrencyError'] {
  if (root.flag('AllowConcurrentExecution', true)) return undefined;
  // The misspelling is Studio Pro's.
  const message = root.child('ConcurrenyErrorMessage') ?? root.child('ConcurrencyErrorMessage');
  return { microflow: root.string('ConcurrencyErrorMicroflow'), message: decoder.text(message) };
}

const PLAIN_STEPS: Record<string, PlainStep['kind']> = {
  StartEvent: 'start',
  ErrorEvent: 'raise error',
  BreakEvent: 'break',
  ContinueEvent: 'continue',
  ExclusiveMerge: 'merge',
  Annotation: 'annotation',
};

const ERROR_HANDLING: Record<string, ErrorHandling> = {
  Custom: 'custom with rollback',
  CustomWithoutRollBack: 'custom without rollback',
  Continue: 'continue',
};

function decodeStep(node: ModelNode, loopId: string, root: ModelNode, decoder: Decoder): Step {
  const { shortType } = node;
  const action = node.child('Action');
  const loopSource = shortType === 'LoopedActivity' ? node.child('LoopSource') : undefined;
  const { id, position, size } = decodeShape(node);
  const hasCaption = shortType !== 'ActionActivity' || !node.flag('AutoGenerateCaption', true);
  const base: StepBase = {
    id,
    position,
    size,
    loopId,
    caption: hasCaption ? decoder.prose(loopSource ?? node, 'Caption') : '',
    documentation: decoder.prose(node, 'Documentation'),
    errorHandling: entryOf(ERROR_HANDLING, (action ?? node).string('ErrorHandlingType')) ?? 'abort',
  };
  const plain = entryOf(PLAIN_STEPS, shortType);
  if (plain) return { kind: plain, ...base };
  switch (shortType) {
    case 'EndEvent':
      return { kind: 'end', ...base, value: decoder.expression(node, 'ReturnValue', root.name) };
    case 'InheritanceSplit':
      return { kind: 'type decision', ...base, variable: node.string('SplitVariableName') };
    case 'ExclusiveSplit': {
      const condition = node.child('SplitCondition');
      const ruleCall = condition?.child('RuleCall');
      const rule = ruleCall && decodeCall(ruleCall, 'Microflow', decoder);
      return { kind: 'decision', ...base, expression: decoder.expression(condition, 'Expression'), rule };
    }
    case 'LoopedActivity': {
      // Before Mendix 9 a loop holds its source itself.
      const source = loopSource ?? node;
      return {
        kind: 'loop',
        ...base,
        list: source.string('ListVariableName'),
        iterator: firstString(source, ['VariableName', 'IteratorVariableName']),
        condition: decoder.expression(source, 'WhileExpression'),
      };
    }
    default: {
      const color = node.string('BackgroundColor');
      return {
        kind: 'activity',
        ...base,
        action: decodeAction(action ?? node, decoder),
        result: resultOf(action ?? node),
        disabled: node.flag('Disabled'),
        color: color === 'Default' ? '' : inWords(color),
      };
    }
  }
}

const RESULT_FIELDS = ['ResultVariableName', 'OutputVariableName', 'VariableName'];
const RESULT_HOLDERS = ['OutputMethod', 'ResultHandling', 'NewResultHandling', 'OutputVariable'];

/** The name of the variable that an action brings about. One pass, since every action of the app is asked. */
function resultOf(action: ModelNode): string {
  let name = '';
  for (const cursor = action.cursor(); cursor.next(); ) {
    const field = cursor.key();
    if (cursor.kind === BSON.string && RESULT_FIELDS.includes(field)) name ||= cursor.string();
    else if (cursor.kind === BSON.document && RESULT_HOLDERS.includes(field)) name ||= resultOf(action.nodeAt(cursor));
    else if ((field === 'UseReturnVariable' || field === 'Bind') && cursor.scalar() === false) return '';
  }
  return name;
}

function decodeShape(node: ModelNode): Shape {
  const { x: width, y: height } = pointIn(node, 'Size');
  return { id: node.id, position: pointIn(node, 'RelativeMiddlePoint'), size: { width, height } };
}

function pointIn(node: ModelNode, field: string): Point {
  return pointOf(node, field) ?? { x: 0, y: 0 };
}

/** By their stored index. */
const SIDES: Side[] = ['top', 'right', 'bottom', 'left'];

function decodeEdge(edge: ModelNode): Edge {
  // Before Mendix 10 an edge holds its curve and its one case itself.
  const line = edge.child('Line');
  const oneCase = edge.child('NewCaseValue');
  const cases = oneCase ? [oneCase] : edge.children('CaseValues');
  const endAt = (pointer: string, side: string, control: string, olderControl: string): EdgeEnd => ({
    id: edge.pointer(pointer),
    side: SIDES[edge.number(side)] ?? 'top',
    control: line ? pointIn(line, control) : pointIn(edge, olderControl),
  });
  return {
    id: edge.id,
    kind: edge.shortType === 'AnnotationFlow' ? 'annotation' : 'sequence',
    from: endAt('OriginPointer', 'OriginConnectionIndex', 'OriginControlVector', 'OriginBezierVector'),
    to: endAt(
      'DestinationPointer',
      'DestinationConnectionIndex',
      'DestinationControlVector',
      'DestinationBezierVector',
    ),
    cases: cases.filter(({ shortType }) => shortType !== 'NoCase').map((each) => each.string('Value') || '(empty)'),
    isErrorHandler: edge.flag('IsErrorHandler'),
  };
}
