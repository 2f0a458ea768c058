import type { App } from '../../model/app.ts';
import { propertiesOf } from '../../model/pages/walk.ts';
import type { Condition, Widget } from '../../model/pages/widgets.ts';
import type { ImpliedReference } from '../references/reference.ts';
import type { PageContext } from './context.ts';
import { viewpointIn } from './expressions.ts';

/** What a page's delete buttons delete, and the enumeration values that its conditions list by their bare names. */
export function impliedByPage(app: App, context: PageContext): ImpliedReference[] {
  return context.widgets.flatMap(({ widget }) => {
    const partId = widget.id;
    const values = [widget.visibility, widget.editability].flatMap((condition) => valuesIn(condition, app));
    return [
      ...deletedBy(widget, context).map((name): ImpliedReference => ({ partId, name, kind: 'entity', how: 'deletes' })),
      ...values.map((name): ImpliedReference => ({ partId, name, kind: 'enumeration value', how: 'reads' })),
    ];
  });
}

function deletedBy(widget: Widget, context: PageContext): string[] {
  if (widget.kind === 'grid delete button') return context.typesOf('currentObject', widget.id);
  const actions = [
    ...(widget.events ?? []).map(({ action }) => ({ action, source: widget.source })),
    ...propertiesOf(widget).map(({ property, linked }) => ({ action: property.action, source: linked?.source })),
  ];
  return actions.flatMap(({ action, source }) => {
    if (action?.kind !== 'delete object') return [];
    return context.typesOf(action.variable || 'currentObject', widget.id, viewpointIn(source));
  });
}

function valuesIn(condition: Condition | undefined, app: App): string[] {
  if (!condition?.attribute) return [];
  const owner = condition.attribute.slice(0, condition.attribute.lastIndexOf('.'));
  const attributes = app.domain.entities.get(owner)?.attributes;
  const enumeration = attributes?.find(({ qualifiedName }) => qualifiedName === condition.attribute)?.enumeration;
  const names = [...condition.values, ...condition.otherValues].map((value) => `${enumeration}.${value}`);
  return enumeration ? names.filter((name) => app.find(name, 'enumeration value')) : [];
}
