import type { ElementText } from '../../app/open-app.ts';
import type { Overview } from '../../app/overview.ts';
import type { Context } from '../context.ts';
import { cursorArgument, readCursor } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { fence, paginate, paragraphs, type View } from '../reply.ts';
import { appText, moduleText, withFencesClosed } from './overview-text.ts';
import { openApp } from './project.ts';
import { gapWarning, optionalName, projectPathArgument } from './shared.ts';

const input = {
  project_path: projectPathArgument,
  module_name: optionalName,
  entity_name: optionalName,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;
type Analysis = Overview & { entity?: ElementText };

export const analyzeProject = defineOperation({
  tool: 'analyze_project',
  title: 'App overview',
  command: 'app',
  route: 'POST /analyze',
  description:
    "Get an overview of a Mendix app (7 to 11, offline). Start here: modules and entry points, a module's documents and domain model, or an entity in full.",
  input,
  example: 'app --module-name Administration',
  readOnly: true,
  async run({ project_path, module_name, entity_name }: Arguments, context: Context): Promise<Analysis> {
    const app = await openApp(project_path, context);
    if (!entity_name) return app.overview(module_name);
    const module = module_name && !entity_name.includes('.') ? app.overview(module_name).modules[0] : undefined;
    const entity = app.describe(module ? `${module.name}.${entity_name}` : entity_name, 'entity');
    return { ...app.overview(entity.name.split('.')[0]), entity };
  },
  render(result: Analysis, { cursor, ...asked }: Arguments, view: View): string {
    const { entity, incomplete, modules } = result;
    const { project_path } = asked;
    const next = (at: string): string => view.call('app', { ...asked, cursor: at });
    if (entity)
      return paginate({ head: gapWarning(entity.incomplete), body: entity.text, cursor, next, wrap: fence }, view);

    const module = asked.module_name ? modules[0] : undefined;
    const title = `# ${module ? `Module ${module.name} of ` : ''}${result.name} (Mendix ${result.mendixVersion})`;
    const onward = module
      ? `To read one: ${view.call('describe', { name: `${module.name}.NAME`, project_path })}`
      : `For a module's documents and domain model: ${view.call('app', { module_name: 'NAME', project_path })}. For the menus, roles or settings: ${view.call('describe', { name: 'Navigation', project_path })}, or Security, or Settings.`;
    const body = paragraphs(module ? moduleText(module) : appText(result), onward);
    const wrap = (part: string): string => withFencesClosed(part, body.slice(0, readCursor(cursor).position));
    return paginate({ head: paragraphs(title, gapWarning(incomplete)), body, cursor, next, wrap }, view);
  },
});
