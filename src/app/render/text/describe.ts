import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import { faultOf } from '../../mpr/unit.ts';
import { FLOW_TEXTS } from './flows/texts.ts';
import { PAGE_TEXTS } from './pages/texts.ts';
import { comment, indent, present, type Wording } from './phrases.ts';
import { PROJECT_TEXTS } from './project/texts.ts';
import { SERVICE_TEXTS } from './services/texts.ts';
import { type ElementText, headed } from './texts.ts';
import { unknownOutline } from './unknown.ts';

export interface Description {
  text: string;
  worded: Wording['worded'];
  /** For a flow or workflow: the line of each step in `text`, counted from 1, by the step's id. Starts and merges have none. */
  stepLines: ReadonlyMap<string, number>;
  /** Why the element could not be read, if so. */
  fault?: string;
}

const TEXTS: Record<string, ElementText<never>> = {
  ...PROJECT_TEXTS,
  ...PAGE_TEXTS,
  ...FLOW_TEXTS,
  ...SERVICE_TEXTS,
};

const genericText = headed<string>(unknownOutline);

/** Any element as text. */
export function describe(
  app: App,
  element: Element,
  options: Pick<Wording, 'styling' | 'canonicalOrder'> = {},
): Description {
  const { kind, qualifiedName } = element;
  const wording: Wording = { app, ...options, worded: [] };
  const textOf = (Object.hasOwn(TEXTS, kind) ? TEXTS[kind] : genericText) as ElementText;
  if (textOf === genericText) wording.worded.push({ sort: 'document', id: element.id, generic: true });
  try {
    const [heading = '', ...body] = textOf(element, wording);
    const marks = present([
      element.excluded && '[excluded from the app]',
      element.markedAsUsed && '[marked as used]',
      element.isApi && '[exported as API]',
    ]);
    const notes = indent([...marks, ...comment(element.documentation)]);
    const stepLines = new Map(
      wording.worded.flatMap(({ id, line }) => (id && line ? [[id, line + notes.length]] : [])),
    );
    return { text: [heading, ...notes, ...body].join('\n'), worded: wording.worded, stepLines };
  } catch (error) {
    const fault = faultOf(error);
    return { text: `${kind} ${qualifiedName}\n  [cannot be read: ${fault}]`, worded: [], stepLines: new Map(), fault };
  }
}
