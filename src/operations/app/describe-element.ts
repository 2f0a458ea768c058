import type { ElementText } from '../../app/open-app.ts';
import { brief } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { cursorArgument, fence, paginate, type View } from '../reply.ts';
import { openApp } from './project.ts';
import { gapWarning, kindArgument, nameArgument, paragraphs, projectPathArgument } from './shared.ts';

const input = { name: nameArgument, kind: kindArgument, project_path: projectPathArgument, cursor: cursorArgument };
type Arguments = Input<typeof input>;

export const describeElement = defineOperation({
  tool: 'describe_element',
  command: 'describe',
  description:
    'Read any element of a Mendix app as text. Flows as pseudocode, pages as widget trees, entities, services, Navigation, Security, Settings.',
  input,
  positional: ['name'],
  example: 'describe Administration.ChangePassword',
  readOnly: true,
  async run({ name, kind, project_path }: Arguments, context: Context): Promise<ElementText> {
    return (await openApp(project_path, context)).describe(name, kind);
  },
  render(
    { name, kind, folder, text, incomplete }: ElementText,
    { project_path, cursor }: Arguments,
    view: View,
  ): string {
    const continued = Number(cursor ?? 0) > 0 && `${kind} ${brief(name, 200)}, continued:`;
    return paginate(
      {
        head: paragraphs(gapWarning(incomplete), continued || (folder && `In folder ${brief(folder, 200)}:`)),
        body: text,
        cursor,
        next: (next) => view.call('describe', { name, kind, project_path, cursor: next }),
        wrap: fence,
      },
      view,
    );
  },
});
