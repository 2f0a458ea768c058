// The tables of what is inside documents.
import { callsOutOf, endpointsOf } from '../../analysis/integrations.ts';
import { isKind } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import { isHolder } from '../../model/kinds.ts';
import { PAGE_KINDS } from '../../model/pages/contents.ts';
import { closestWidget, widgetsOf } from '../../model/pages/walk.ts';
import { translate } from '../../model/values.ts';
import { describe } from '../../render/text/describe.ts';
import { typeName } from '../../render/text/phrases.ts';
import { defineTable } from '../table.ts';

export const parameters = defineTable({
  name: 'parameters',
  columns: ['document', 'name', 'type', 'required'],
  note: 'of flows, pages, and Java and JavaScript actions',
  rowsOf(element, app) {
    if (!isKind(element, ...FLOW_KINDS, ...PAGE_KINDS, 'java action', 'javascript action')) return [];
    return app.contentOf(element).parameters.map(({ name, type, required }) => ({
      document: element.qualifiedName,
      name,
      type: typeName(type),
      required,
    }));
  },
});

export const activities = defineTable({
  name: 'activities',
  columns: ['flow', 'kind', 'line', 'in_loop', 'disabled', 'text', 'error_handling', 'part_id'],
  note: 'kind is retrieve, create, change, commit, delete, call microflow, call REST, log…; line and text are as in describe',
  rowsOf(element, app) {
    if (!isKind(element, ...FLOW_KINDS)) return [];
    const steps = app.contentOf(element).steps.filter((step) => step.kind === 'activity');
    const { text, stepLines } = describe(app, element);
    const lines = text.split('\n');
    const rows = steps.map(({ id, action, loopId, disabled, errorHandling }) => {
      const line = stepLines.get(id) ?? 0;
      return {
        flow: element.qualifiedName,
        kind: action.kind,
        line,
        in_loop: loopId !== '',
        disabled,
        text: lines[line - 1]?.trim(),
        error_handling: errorHandling,
        part_id: id,
      };
    });
    return rows.sort((a, b) => a.line - b.line);
  },
});

export const widgets = defineTable({
  name: 'widgets',
  columns: [
    'document',
    'name',
    'kind',
    'widget_id',
    'classes',
    'style',
    'caption',
    'attribute',
    'parent',
    'part_id',
    'widget_name',
  ],
  note: 'kind is data view, text box, pluggable widget, dojo widget…; the last two have a widget_id and widget_name',
  rowsOf(element, app) {
    if (!isKind(element, ...PAGE_KINDS)) return [];
    return widgetsOf(app.contentOf(element)).flatMap(({ widget, parent }) => {
      const { id, name, kind, custom, appearance, caption, attribute } = widget;
      const classes = appearance?.classes.join(' ') ?? '';
      // A row, column or cell is no widget to a developer, unless it is styled.
      if (!name && !custom && !classes && !appearance?.style) return [];
      return {
        document: element.qualifiedName,
        name,
        kind,
        widget_id: custom?.widgetId,
        widget_name: custom?.name,
        classes,
        style: appearance?.style || null,
        caption: translate(caption?.text, app.language) || null,
        attribute: attribute || null,
        parent: closestWidget(parent, (each) => each.name !== '')?.name,
        part_id: id,
      };
    });
  },
});

export const texts = defineTable({
  name: 'texts',
  columns: ['element', 'language', 'text', 'languages', 'place', 'number'],
  note: 'a row for each translation; those of one text share element and number, and languages lists them',
  rowsOf(element, app) {
    return (isHolder(element) ? app.textsIn(element) : []).flatMap(({ text, site }, index) =>
      Object.entries(text).map(([language, translation]) => ({
        element: element.qualifiedName,
        language,
        text: translation,
        languages: Object.keys(text).sort().join(' '),
        place: site.place || null,
        number: index + 1,
      })),
    );
  },
});

export const endpoints = defineTable({
  name: 'endpoints',
  columns: ['service', 'kind', 'method', 'path', 'operation', 'microflow', 'entity', 'authentication', 'roles'],
  note: "what the app offers: rest, odata or soap; authentication can be 'none'",
  rowsOf: (element, app) =>
    endpointsOf(app, element).map((endpoint) => ({
      ...endpoint,
      operation: endpoint.operation || null,
      microflow: endpoint.microflow || null,
      entity: endpoint.entity || null,
      roles: endpoint.roles.join(', ') || null,
    })),
});

export const callsOut = defineTable({
  name: 'calls_out',
  columns: ['flow', 'kind', 'method', 'url', 'service', 'operation', 'part_id'],
  note: 'enabled calls to other systems; in url, constants are filled in and {x} is known only at run time',
  rowsOf: (element, app) =>
    callsOutOf(app, element).map(({ flow, kind, method, url, service, operation, stepId }) => ({
      flow,
      kind,
      method,
      url,
      service: service || null,
      operation: operation || null,
      part_id: stepId,
    })),
});
