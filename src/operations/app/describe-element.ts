import { brief } from '../../platform/text.ts';
import { defineOperation } from '../operation.ts';
import { cursorArgument, fence, paginate } from '../reply.ts';
import { gapWarning, kindArgument, nameArgument, openApp, paragraphs, projectPathArgument } from './shared.ts';

export const describeElement = defineOperation({
  tool: 'describe_element',
  command: 'describe',
  description:
    'Read any element of a Mendix app as text. Flows as pseudocode, pages as widget trees, entities, services, Navigation, Security, Settings.',
  input: { name: nameArgument, kind: kindArgument, project_path: projectPathArgument, cursor: cursorArgument },
  positional: ['name'],
  example: 'describe Administration.ChangePassword',
  readOnly: true,
  async run({ name, kind, project_path }, context) {
    return (await openApp(project_path, context)).describe(name, kind);
  },
  render({ name, kind, folder, text, incomplete }, { project_path, cursor }, view) {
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
