import { BSON } from '../mpr/cursor.ts';
import type { ModelNode } from '../mpr/node.ts';

/** Every object of a flow, at any depth of loops. */
export function objectsOf(holder: ModelNode): ModelNode[] {
  const objects = directObjectsOf(holder);
  return objects.concat(...objects.filter(({ type }) => type === 'Microflows$LoopedActivity').map(objectsOf));
}

function directObjectsOf(holder: ModelNode): ModelNode[] {
  return holder.child('ObjectCollection')?.children('Objects') ?? [];
}

export const RESULT_FIELDS = ['ResultVariableName', 'OutputVariableName', 'VariableName'];

const RESULT_HOLDERS = ['OutputMethod', 'ResultHandling', 'NewResultHandling', 'OutputVariable'];

/** The name of the variable that an action brings about; empty if there is none. */
export function resultOf(action: ModelNode): string {
  let name = '';
  // One pass, since this is asked of every action in the app.
  for (const cursor = action.cursor(); cursor.next(); ) {
    const field = cursor.key();
    if (cursor.kind === BSON.string && RESULT_FIELDS.includes(field)) name ||= cursor.string();
    else if (cursor.kind === BSON.document && RESULT_HOLDERS.includes(field)) name ||= resultOf(action.nodeAt(cursor));
    else if ((field === 'UseReturnVariable' || field === 'Bind') && cursor.scalar() === false) return '';
  }
  return name;
}
