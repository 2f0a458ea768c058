import * as z from 'zod';
import type { ElementText, OpenApp } from '../../app/open-app.ts';
import { UserError } from '../../platform/errors.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { cursorArgument, readCursor } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { fence, paginate, paragraphs, type View } from '../reply.ts';
import { openApp } from './project.ts';
import { gapWarning, kindArgument, projectPathArgument } from './shared.ts';

const MOST_NAMES = 50;
/** Each page of a reply repeats the names in the call for the next page. */
const LONGEST_LIST = 2500;

/** No name holds a comma or a space. */
const namesIn = (list: string): string[] => [...new Set(list.match(/[^\s,]+/g))];

const namesArgument = z
  .preprocess(
    (value) => (Array.isArray(value) && value.every((name) => typeof name === 'string') ? value.join(', ') : value),
    z
      .string()
      .refine((list) => list.length <= LONGEST_LIST, {
        message: `Give at most ${LONGEST_LIST} characters.`,
        abort: true,
      })
      .refine((list) => namesIn(list).length > 0, 'Give the name of an element, such as MyModule.Customer.')
      .refine((list) => namesIn(list).length <= MOST_NAMES, `Give at most ${MOST_NAMES} names.`),
  )
  .describe('Module.Name or Module.Entity.Attribute; several with commas');

const input = {
  name: namesArgument,
  kind: kindArgument,
  styling: z.boolean().optional().describe("Add widgets' classes, styles and design properties"),
  project_path: projectPathArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

/** The result for several names. */
interface ElementTexts {
  elements: ElementText[];
  /** The names that stand for no element, or for more than one. */
  unresolved: { name: string; message: string }[];
}

type Result = ElementText | ElementTexts;

export const describeElement = defineOperation({
  tool: 'describe_element',
  title: 'Read an element',
  command: 'describe',
  description:
    'Read any element of a Mendix app as text. Flows as pseudocode, pages as widget trees, entities, services, Navigation, Security, Settings.',
  input,
  positional: ['name'],
  example: 'describe Administration.ChangePassword',
  readOnly: true,
  async run(given: Arguments, context: Context): Promise<Result> {
    const app = await openApp(given.project_path, context);
    const names = namesIn(given.name);
    const [first = ''] = names;
    return names.length === 1 ? app.describe(first, given.kind, given.styling) : describeEach(app, names, given);
  },
  render(result: Result, given: Arguments, view: View): string {
    const { cursor } = given;
    const isContinued = readCursor(cursor).position > 0;
    const { head, body, call } =
      'elements' in result ? replyForSeveral(result, isContinued) : replyForOne(result, isContinued);
    const next = (at: string): string => view.call('describe', { ...given, ...call, cursor: at });
    return paginate({ head, body, cursor, next, wrap: fence }, view);
  },
  failure(result: Result): string | undefined {
    const count = 'unresolved' in result ? result.unresolved.length : 0;
    return count > 0 ? `${countOf(count, 'name')} could not be described.` : undefined;
  },
});

/** One wrong name does not cost the caller the others. */
function describeEach(app: OpenApp, names: string[], { kind, styling }: Arguments): ElementTexts {
  const result: ElementTexts = { elements: [], unresolved: [] };
  for (const name of names) {
    try {
      const element = app.describe(name, kind, styling);
      const isRepeated = result.elements.some((other) => other.name === element.name && other.kind === element.kind);
      if (!isRepeated) result.elements.push(element);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      result.unresolved.push({ name, message: error.message });
    }
  }
  if (result.elements.length > 0) return result;
  throw new UserError(`None of the ${names.length} names could be described. ${result.unresolved[0]?.message}`);
}

interface Reply {
  head: string;
  body: string;
  /** The arguments that the call for the next page has in place of the given ones. */
  call?: { name: string; kind: string };
}

function replyForOne({ name, kind, folder, text, incomplete }: ElementText, isContinued: boolean): Reply {
  const lead = isContinued ? `${kind} ${brief(name, 200)}, continued:` : folder && `In folder ${brief(folder, 200)}:`;
  return { head: paragraphs(gapWarning(incomplete), lead), body: text, call: { name, kind } };
}

function replyForSeveral({ elements, unresolved }: ElementTexts, isContinued: boolean): Reply {
  const gaps = new Map(elements.flatMap(({ incomplete }) => incomplete).map((gap) => [gap.what, gap]));
  const lacking =
    unresolved.length > 0 ? `, and ${countOf(unresolved.length, 'name')} that could not be described` : '';
  const lead = `${countOf(elements.length, 'element')}${isContinued ? ', continued' : lacking}:`;
  const texts = elements.map(({ folder, text }) => (folder ? `// In folder ${folder}\n${text}` : text));
  return {
    head: paragraphs(gapWarning([...gaps.values()]), lead),
    body: paragraphs(...unresolved.map(({ message }) => message), ...texts),
  };
}
