import type { App } from '../../model/app.ts';
import { tableMappingsOf } from '../../model/versions.ts';

/** The entities that a query on another database returns. */
export function entitiesOfQuery(app: App, query: string): string[] {
  const [module, connection, name] = query.split('.');
  const queries = app.find(`${module}.${connection}`, 'database connection')?.node.children('Queries') ?? [];
  return queries
    .flatMap((each) => (each.name === name ? tableMappingsOf(each) : []))
    .map((each) => each.string('Entity'));
}

export function contextOfWorkflow(app: App, workflow: string): string {
  return app.find(workflow, 'workflow')?.node.child('Parameter')?.string('Entity') ?? '';
}
