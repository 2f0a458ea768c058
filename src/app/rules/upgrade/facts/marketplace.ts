// Marketplace content that Mendix has deprecated. A harvest finds the content that is deprecated later.
import { inModule, inWidgets } from '../detectors/model.ts';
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
    id: 'deprecated-deep-link',
    since: ['10.6'],
    effect: 'deprecated',
    page: 'appstore/modules/deep-link',
    why: 'The Deep Link module is deprecated, and has no support from Mendix 11.',
    fix: 'Give the pages and microflows URLs of their own.',
    find: inModule('DeepLink', () => 'The app has the Deep Link module.'),
  },
]);
