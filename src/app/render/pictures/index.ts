import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import { domainPicture } from './domain.ts';
import { flowPicture } from './flow.ts';
import type { Picture } from './picture.ts';
import { workflowPicture } from './workflow.ts';

/** The picture of a flow, a workflow or a module's domain model. Throws `CorruptUnit` if the element is damaged. */
export function pictureOf(app: App, element: Element): Picture | undefined {
  if (isKind(element, ...FLOW_KINDS))
    return app.contentOf(element).steps.length > 0 ? flowPicture(app, element) : undefined;
  if (isKind(element, 'workflow')) return workflowPicture(app, element);
  const module = element.kind === 'module' ? app.modules.find(({ name }) => name === element.name) : undefined;
  return module?.entities.length ? domainPicture(app, module) : undefined;
}
