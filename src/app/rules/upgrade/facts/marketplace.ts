// Marketplace content that is too old for a release, or that Mendix has deprecated. A harvest finds the content that is deprecated later.
import { inModule, inWidgets, moduleBelow } from '../detectors/model.ts';
import { type Fact, rulesOf } from '../rule.ts';

function deprecatedWidget(name: string, page: string, ids: RegExp, successor?: string): Fact {
  return {
    id: `deprecated-${page}`,
    since: [],
    effect: 'deprecated',
    why: `The ${name} widget is deprecated.`,
    fix: successor ? `Replace it with ${successor}.` : 'Replace it. Mendix names no successor.',
    page: `appstore/widgets/${page}`,
    find: inWidgets(({ custom }) => custom && ids.test(custom.widgetId) && `Has the widget ${name}.`),
  };
}

export const marketplaceRules = rulesOf('marketplace', [
  deprecatedWidget('Microflow Timer', 'microflow-timer', /^MicroflowTimer\./, 'Events'),
  deprecatedWidget('Google Maps', 'google-maps', /^(com\.mendix\.widget\.custom\.)?GoogleMaps\./, 'Maps'),
  deprecatedWidget('Bootstrap Tooltip', 'bootstrap-tooltip', /^BootstrapTooltip\./, 'Tooltip'),
  deprecatedWidget('Label Selector', 'label-selector', /^LabelSelect(or)?\./, 'Combo box'),
  deprecatedWidget('Radio Button List', 'radio-button-list', /^RadioButtonList\./i),
  deprecatedWidget('Checkbox Set Selector', 'check-box-set-selector', /^Checkbox(Set)?Selector\./i),
  {
    id: 'deprecated-any-chart',
    since: [],
    effect: 'deprecated',
    page: 'appstore/modules/any-chart',
    why: 'The Any Chart widget is deprecated, and will not run in the React client.',
    fix: 'Replace it with Custom Chart, of Charts.',
    find: inWidgets(({ custom }) => custom && /\bAnyChart\b/i.test(custom.widgetId) && 'Has the widget Any Chart.'),
  },
  {
    id: 'old-native-mobile-resources',
    since: ['9.5'],
    effect: 'stops',
    why: 'Studio Pro refuses Native Mobile Resources 2.0.1 and older.',
    fix: 'Update the module.',
    find: moduleBelow('NativeMobileResources', '2.0.2'),
  },
  {
    id: 'old-mendix-sso',
    since: ['9.20'],
    effect: 'stops',
    page: 'appstore/modules/mendix-sso',
    why: 'Mendix 9.20 and later need Mendix SSO 4.0.1 or later.',
    fix: 'Update the module.',
    find: moduleBelow('MendixSSO', '4.0.1'),
  },
  {
    id: 'old-deep-link',
    since: ['9.20'],
    effect: 'stops',
    page: 'appstore/modules/deep-link',
    why: 'Mendix 9.20 and later need Deep Link 9.0.8 or later.',
    fix: 'Update the module.',
    find: moduleBelow('DeepLink', '9.0.8'),
  },
  {
    id: 'deprecated-deep-link',
    since: ['10.6'],
    effect: 'deprecated',
    page: 'appstore/modules/deep-link',
    why: 'The Deep Link module is deprecated, and has no support from Mendix 11.',
    fix: 'Give the pages and microflows URLs of their own.',
    find: inModule('DeepLink', () => 'The app has the Deep Link module.'),
  },
]);
