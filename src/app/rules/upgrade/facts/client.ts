// What changed for JavaScript actions and widget packages.
import { posix } from 'node:path';
import { clientApi, inActions, inFiles, inPackages, inStyles } from '../detectors/code.ts';
import { themeScripts } from '../detectors/code-files.ts';
import { anyOf, GUIDES, rulesOf } from '../rule.ts';

const RESERVED_KEY = /^(tabindex|class|style)$/i;
const NUMBERED_ID = /(?<=["'#])\d{1,4}\.[A-Z]\w{0,80}\.\w{1,80}\.\w{1,80}/;

export const clientRules = rulesOf('client', [
  {
    id: 'client-api-removed-in-9',
    since: ['9.0'],
    effect: 'stops',
    why: 'Several functions of the client API are removed.',
    fix: 'Update the widget or action, or rewrite the call.',
    find: clientApi(
      /\b(mx\.data\.(release|getBacktrackConstraints)|mx\.server\.request|mendix\.lang\.(delay|map|nullExec))\(|\.setTrack(Entity|Id)\(/,
    ),
  },
  {
    id: 'reserved-property-key',
    since: ['9.0'],
    effect: 'stops',
    why: 'Studio Pro refuses a widget with a property named tabindex, class or style, or a pluggable one with a top-level name.',
    fix: 'Update the widget, or rename the property.',
    find: inPackages(
      ({ widgets }) =>
        widgets.flatMap(({ name, pluggable, properties }) =>
          properties
            .filter(({ key, topLevel }) => topLevel && (RESERVED_KEY.test(key) || (pluggable && key === 'name')))
            .map(({ key }) => `${name} has the property ${key}.`),
        ),
      { alsoUnused: true },
    ),
  },
  {
    id: 'total-count',
    since: ['9.0'],
    effect: 'changes',
    why: 'A pluggable widget gets the totalCount of a list only if it asks for it.',
    fix: 'Update the widget, or call requestTotalCount in it.',
    find: inPackages(({ widgets }, scripts) => {
      const hasList = widgets.some(({ properties }) => properties.some(({ type }) => type === 'datasource'));
      const has = (name: string): boolean => scripts().some((script) => script.includes(name));
      return (
        hasList && has('.totalCount') && !has('requestTotalCount') && 'Reads totalCount without requestTotalCount.'
      );
    }),
  },
  {
    id: 'native-dependency',
    since: ['9.0'],
    effect: 'stops',
    page: GUIDES[9],
    why: 'A native library is in the app only if a widget or action declares it.',
    fix: 'Declare it in a .json file beside the action, or update the module.',
    find: inActions(/(?<=["'])react-native-(maps|ble-plx|geocoder)(?=["'])/, {
      inStrings: true,
      where: ({ file, context }) =>
        !context.theme?.find(posix.format({ ...posix.parse(file.path), base: '', ext: '.json' })),
    }),
  },
  {
    id: 'mx-logger',
    since: ['11.0'],
    effect: 'stops',
    page: GUIDES[11],
    why: 'mx.logger is removed from the client.',
    fix: 'Log with console, or update the widget.',
    find: clientApi(/\bmx\.logger(?=\.)/),
  },
  {
    id: 'mx-object-get',
    since: ['11.0'],
    effect: 'changes',
    why: 'MxObject.get gives null for an empty attribute, where it gave an empty string.',
    fix: 'Allow for null.',
    find: inActions(
      /\.get\([^()\n]{1,80}\)( ?[=!]==? ?(""|'')|\.(trim|toLowerCase|toUpperCase|split|startsWith|substring)\b)/,
      { inStrings: true },
    ),
  },
  {
    id: 'numbered-html-id',
    since: ['10.24.4', '11.2'],
    effect: 'changes',
    why: 'The HTML id of a widget starts with p or l, not with a number.',
    fix: 'Select by the class mx-name-NAME. Check the UI tests too.',
    find: anyOf(
      inActions(NUMBERED_ID, { inStrings: true }),
      inFiles(themeScripts, NUMBERED_ID, { inStrings: true }),
      inStyles(NUMBERED_ID),
    ),
  },
  {
    id: 'find-dom-node',
    since: ['11.6'],
    effect: 'changes',
    page: GUIDES[11],
    why: 'React 19 has no findDOMNode. The widget still builds, and fails in the browser if it gets to that call.',
    fix: 'Update the widget, or use a ref in it.',
    find: inPackages(({ widgets }, scripts) => {
      const usesAppsReact = widgets.some(({ pluggable, native }) => pluggable && !native);
      return usesAppsReact && scripts().some(needsFindDomNode) && 'Calls findDOMNode.';
    }),
  },
  {
    id: 'allow-upload',
    since: ['11.9'],
    effect: 'deprecated',
    why: 'File and image properties of web widgets without allowUpload go in Mendix 12.',
    fix: 'Update the widget, or set allowUpload="true" and use the editable type.',
    find: inPackages(({ widgets }) => {
      const keys = widgets
        .filter(({ pluggable, native }) => pluggable && !native)
        .flatMap(({ properties }) => properties)
        .filter(({ type, allowsUpload }) => (type === 'file' || type === 'image') && !allowsUpload)
        .map(({ key }) => key);
      return keys.length > 0 && `Has no allowUpload on ${keys.join(', ')}.`;
    }),
  },
]);

/** react-onclickoutside falls back on findDOMNode only for a component that gives it no ref. Mendix's date filter gives one. */
function needsFindDomNode(script: string): boolean {
  const givesRef = /setClickOutsideRef(["'], ?| ?= ?)(\(|function)/.test(script);
  const fallback = /setClickOutsideRef\(\) ?: ?[\w$]{1,40}\.findDOMNode\(/g;
  return /\bfindDOMNode\)?\(/.test(givesRef ? script.replace(fallback, '') : script);
}
