// The move from the Dojo client to the React client. Each rule holds only for an app that has not made it.
import type { Widget } from '../../../model/pages/widgets.ts';
import type { UpgradeContext } from '../context.ts';
import { inActions, inPackages, isUsed } from '../detectors/code.ts';
import { inSettings, inWidgets } from '../detectors/model.ts';
import { type Detector, type Fact, type Hit, hitsAt, onlyIf, rulesOf } from '../rule.ts';

const LIMITS = 'refguide/mendix-client/widget-conversion-limitations';
const SELECTOR = /^(reference selector|reference set selector|input reference set selector)$/;

const widgetsOfKind = (kinds: RegExp): Detector =>
  inWidgets(({ kind }) => kinds.test(kind) && `Has a classic ${kind.replace('drop down', 'drop-down')}.`);

const FACTS: (Omit<Fact, 'since' | 'effect'> & Partial<Fact>)[] = [
  {
    id: 'dojo-client',
    work: 'by hand',
    why: 'The Dojo client is deprecated, and goes in Mendix 12.',
    fix: 'Set React client to Migration mode on the Runtime tab of the settings, and to Yes when the rest is done.',
    find: inSettings(({ client }) =>
      client === 'dojo' ? 'The app uses the Dojo client.' : 'The React client is in migration mode.',
    ),
  },
  {
    id: 'classic-data-grid',
    work: 'converter',
    why: 'The React client has no classic data grid.',
    fix: 'Right-click it and choose Convert to Data Grid 2. From 11.4 all can be converted at once.',
    find: widgetsOfKind(/^data grid$/),
  },
  {
    id: 'classic-selector',
    work: 'converter',
    why: 'The React client has no reference selectors.',
    fix: 'Right-click it and choose Convert to combo box.',
    find: widgetsOfKind(SELECTOR),
  },
  {
    id: 'classic-drop-down',
    work: 'converter',
    why: 'The React client has no classic drop-down.',
    fix: 'Convert it to a combo box. Do so before 11.17, which drops that converter from the menu.',
    find: widgetsOfKind(/^drop down$/),
  },
  {
    id: 'classic-image',
    work: 'converter',
    why: 'The React client has no static or dynamic image.',
    fix: 'Convert it to the Image widget. Do so before 11.17, which drops that converter from the menu.',
    find: widgetsOfKind(/^(dynamic )?image$/),
  },
  {
    id: 'template-grid',
    work: 'by hand',
    why: 'The React client has no template grid, and there is no converter.',
    fix: 'Rebuild it as a Gallery.',
    find: widgetsOfKind(/^template grid$/),
  },
  {
    id: 'dojo-widget',
    work: 'by hand',
    why: 'Dojo widgets do not run in the React client.',
    fix: 'Update it to a pluggable version, or replace it.',
    find: inWidgets(
      ({ custom }) => custom && !custom.pluggable && `Has the Dojo widget ${custom.name} (${custom.widgetId}).`,
    ),
  },
  {
    id: 'widget-without-es-module',
    work: 'by hand',
    why: 'The React client needs widgets that were built with pluggable-widgets-tools 9.4.1 or later.',
    fix: 'Update the widget, or build it again with newer tools.',
    find: inPackages((found, _, context) => {
      const isForWeb = found.widgets.some(({ pluggable, native }) => pluggable && !native);
      return isForWeb && !found.hasEsModule && isUsed(found, context) && 'Has no ES module, so older tools built it.';
    }),
  },
  {
    id: 'dojo-api',
    work: 'by hand',
    why: 'The React client has no dojo, dijit, mx.modulePath or mx.ui.openForm, and Studio Pro does not check for them.',
    fix: 'Open a page with the activity Show page, and rewrite the rest.',
    find: inActions(/(?<![\w.$])(window\.)?(dojo|dijit)\.\w{1,40}|\bmx\.(modulePath|ui\.openForm)\b/),
  },
  {
    id: 'dojo-index-page',
    work: 'by hand',
    page: 'releasenotes/studio-pro/10.21',
    why: "The app's own index.html starts the Dojo client.",
    fix: 'Make it anew from the index.html of the React client.',
    find: dojoIndexPages,
  },
  {
    id: 'grid-conversion-loss',
    work: 'by hand',
    effect: 'changes',
    removedIn: undefined,
    page: LIMITS,
    why: 'The converter drops some settings of a data grid.',
    fix: 'Rebuild these in Data Grid 2 after converting.',
    find: inWidgets((widget) => widget.kind === 'data grid' && losses(gridSettings(widget))),
  },
  {
    id: 'selector-conversion-loss',
    work: 'by hand',
    effect: 'changes',
    removedIn: undefined,
    page: LIMITS,
    why: 'The converter drops some settings of a selector.',
    fix: 'Rebuild these around the combo box after converting.',
    find: inWidgets((widget) => SELECTOR.test(widget.kind) && losses(selectorSettings(widget))),
  },
];

export const reactRules = rulesOf(
  'react',
  FACTS.map((fact) => ({
    since: ['11.0'],
    effect: 'deprecated',
    removedIn: '12.0',
    step: 'React client',
    page: 'refguide/mendix-client/react',
    ...fact,
    find: onlyIf(({ inventory }) => inventory.client !== 'react', fact.find),
  })),
  'migrate-to-the-react-client',
);

function losses(settings: Record<string, unknown>): string | false {
  const lost = Object.keys(settings).filter((name) => settings[name]);
  return lost.length > 0 && `Converting loses: ${lost.join(', ')}.`;
}

function gridSettings(grid: Widget): Record<string, unknown> {
  const parts = [grid];
  for (const { slots = [] } of parts) parts.push(...slots.flatMap(({ widgets }) => widgets));
  const has = (kind: string): boolean => parts.some((part) => part.kind === kind);
  const isSet = (option: string): boolean => parts.some(({ options }) => options?.[option]);
  return {
    'tooltip page': grid.tooltipPage,
    'select first': isSet('select first'),
    'wait for search': isSet('wait for search'),
    'empty rows': grid.appearance?.options['show empty rows'],
    aggregates: isSet('aggregate function'),
    'editable columns': isSet('editable'),
    'range search': has('range search field'),
    'hidden or read-only search fields': parts.some(
      ({ kind, options }) => kind.includes('search') && /^(Hidden|ReadOnly)$/.test(String(options?.type)),
    ),
    'select all': has('grid select all button'),
    'CSV export': has('data grid export to csv button'),
  };
}

function selectorSettings({
  kind,
  events,
  validation,
  options,
  texts,
  constrainedBy,
  optionsSource,
  source,
}: Widget): Record<string, unknown> {
  const constraints = [optionsSource, source].flatMap((each) =>
    each && 'constrainedBy' in each ? each.constrainedBy : [],
  );
  return {
    'go-to page': events?.some(({ name }) => name === 'goto'),
    validation: validation ?? options?.required,
    'screen reader caption': texts?.['screen reader label'],
    'constrained by': kind !== 'reference selector' && (constrainedBy || constraints.length > 0),
  };
}

function dojoIndexPages({ theme }: UpgradeContext): Hit[] {
  if (!theme || theme.matching(/^theme\/web\/index-react\.html$/i).length > 0) return [];
  return theme
    .matching(/^theme\/(web\/)?index\.html$/i)
    .flatMap((file) => hitsAt({ file }, /\bmxui(\/mxui)?\.js\b/.test(theme.text(file) ?? '') && 'Loads mxui.js.'));
}
