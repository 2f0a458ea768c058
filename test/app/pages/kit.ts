// Pages and widgets in the form that Studio Pro stores.
import { parseUnit } from '../../../src/app/mpr/unit.ts';
import { OpenApp } from '../../../src/app/open-app.ts';
import { idOf, object, shop, text } from '../build-app.ts';

export const form = (type: string, fields = {}) => object(`Forms$${type}`, fields);
/** Its id is made from its name. */
export const widget = (type: string, Name: string, fields = {}) => form(type, { id: Name, Name, ...fields });
export const widgetId = (name: string) => idOf(name).toString('hex');
export const template = (value: string, fields = {}) => form('ClientTemplate', { Template: text(value), ...fields });
export const entityRef = (Entity: string) => object('DomainModels$DirectEntityRef', { Entity });
export const attributeRef = (Attribute: string) => object('DomainModels$AttributeRef', { Attribute });
export const database = (entity: string, fields = {}) =>
  form('ListViewXPathSource', { EntityRef: entityRef(entity), ...fields });

/** Each property is its value's fields, with `declared` for those of its type in the schema. */
export function customWidget(Name: string, properties, type = {}) {
  const entries = Object.entries<{ declared?: object }>(properties);
  const PropertyTypes = entries.map(([key, { declared }]) =>
    object('CustomWidgets$WidgetPropertyType', {
      id: `${Name} ${key}`,
      PropertyKey: key,
      ValueType: object('CustomWidgets$WidgetValueType', { ...declared }),
    }),
  );
  const Properties = entries.map(([key, { declared, ...value }]) =>
    object('CustomWidgets$WidgetProperty', {
      TypePointer: idOf(`${Name} ${key}`),
      Value: object('CustomWidgets$WidgetValue', value),
    }),
  );
  return object('CustomWidgets$CustomWidget', {
    id: Name,
    Name,
    Type: object('CustomWidgets$CustomWidgetType', {
      WidgetId: 'com.example.Gallery',
      WidgetName: 'Gallery',
      WidgetPluginWidget: true,
      ObjectType: object('CustomWidgets$WidgetObjectType', { PropertyTypes }),
      ...type,
    }),
    Object: object('CustomWidgets$WidgetObject', { Properties }),
  });
}

export const page = (Widgets: unknown[], fields = {}) =>
  form('Page', {
    Name: 'Home',
    FormCall: form('LayoutCall', {
      Form: 'Shop.Frame',
      Arguments: [form('FormCallArgument', { Parameter: 'Shop.Frame.Main', Widgets })],
    }),
    ...fields,
  });

export function appOf(documents, domain = {}) {
  const units = shop(documents, domain).map(({ id, container, containment, bytes }) => ({
    id,
    containerId: container,
    containment,
    ...parseUnit(bytes),
  }));
  return new OpenApp({ name: 'App', mendixVersion: '11.0.0', format: 'v1', units, protectedModules: [] });
}
