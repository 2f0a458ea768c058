import { maskText } from '../../../platform/secrets/index.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { faultOf } from '../../mpr/unit.ts';
import { FLOW_TEXTS } from './flows/texts.ts';
import { outline } from './generic.ts';
import { PAGE_TEXTS } from './pages/texts.ts';
import { comment, indent, own, present, type Wording } from './phrases.ts';
import { PROJECT_TEXTS } from './project/texts.ts';
import { SERVICE_TEXTS } from './services/texts.ts';
import type { ElementText } from './texts.ts';

export interface Description {
  /** With secrets masked. */
  text: string;
  worded: Wording['worded'];
  /** For a flow: the line of each step in `text`, counted from 1, by the step's id. Starts and merges have none. */
  stepLines: ReadonlyMap<string, number>;
  /** Why the element could not be read, if so. */
  fault?: string;
}

type ElementWording = (element: Element, wording: Wording) => string[];

/** For an element that is its kind and name, with lines below. */
function headed(body: (node: ModelNode, wording: Wording) => string[]): ElementWording {
  return ({ kind, qualifiedName, node }: Element, wording: Wording): string[] => [
    qualifiedName.toLowerCase() === kind.replaceAll(' ', '') ? kind : `${kind} ${qualifiedName}`,
    ...indent(body(node, wording)),
  ];
}

const WORDINGS: Record<string, ElementText<never>> = {
  ...PROJECT_TEXTS,
  ...PAGE_TEXTS,
  ...FLOW_TEXTS,
  ...SERVICE_TEXTS,
};

const wordGenerically = headed((node, wording) => outline(node, wording, ['Name']));

/** Any element as text. This is the only way out for a model's values, so that no secret leaves unmasked. */
export function describe(app: App, element: Element, styling: boolean = false): Description {
  const { kind, node, qualifiedName, excluded, unit } = element;
  const wording: Wording = { app, styling, worded: [] };
  const word = own(WORDINGS, kind) as ElementText | undefined;
  if (unit.containment.endsWith('Documents') && !node.parent)
    wording.worded.push({ sort: 'document', node, generic: !word });
  try {
    const [heading = '', ...body] = (word ?? wordGenerically)(element, wording);
    const marks = present([
      excluded && '[excluded from the app]',
      element.markedAsUsed && '[marked as used]',
      element.isApi && '[exported as API]',
    ]);
    const notes = indent([...marks, ...comment(element.documentation)]);
    const stepLines = new Map(
      wording.worded.flatMap(({ id, line }) => (id && line ? [[id, line + notes.length]] : [])),
    );
    return { text: maskText([heading, ...notes, ...body].join('\n')), worded: wording.worded, stepLines };
  } catch (error) {
    const fault = faultOf(error);
    return { text: `${kind} ${qualifiedName}\n  [cannot be read: ${fault}]`, worded: [], stepLines: new Map(), fault };
  }
}
