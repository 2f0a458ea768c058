import { customWidget, form, page, widget } from '../../pages/kit.ts';
import { type Cases, dojoWidget, type Spec, showing } from '../kit.ts';

const classic = (type: string) => showing(widget(type, 'old1'));
const nativeLayout = form('Layout', { Name: 'Frame', Content: form('NativeLayoutContent') });
const native = (type: string): Spec => ({ documents: [page([widget(type, 'old1')]), nativeLayout] });
const grid = (AggregateFunction: string) =>
  showing(widget('DataGrid', 'grid1', { Columns: [widget('DataGridColumn', 'total', { AggregateFunction })] }));
const selector = (Expression: string) =>
  showing(widget('ReferenceSelector', 'pick', { Validation: form('WidgetValidation', { Expression }) }));
const widgets = (old: string, newer: string): [Spec, Spec] => [showing(dojoWidget(old)), showing(dojoWidget(newer))];
const versions = (name: string, old: string, newer: string): [Spec, Spec] => [
  { modules: { [name]: { version: old } } },
  { modules: { [name]: { version: newer } } },
];
const atlas = (version: string): Spec => ({ modules: { Atlas_Core: { version } } });
const themed = (files: Record<string, string>): Spec => ({ files: { 'theme/web/main.scss': '', ...files } });
const styled = (scss: string) => themed({ 'theme/web/main.scss': scss });
const variables = (scss: string, files = {}) => themed({ 'theme/web/custom-variables.scss': scss, ...files });
const FLAG = '$use-css-variables: true;';
const ROOT = ':root { --brand-primary: red; }';
const MODULE = { 'themesource/shop/web/main.scss': '.tag { color: $brand-primary; }' };

export const pages: Cases = {
  'dojo-client': [{ web: { UseOptimizedClient: 'MigrationMode' } }, { web: { UseOptimizedClient: 'Yes' } }],
  'classic-data-grid': [classic('DataGrid'), { documents: [page([widget('DataGrid', 'old1')], { Excluded: true })] }],
  'classic-selector': [classic('InputReferenceSetSelector'), native('ReferenceSelector')],
  'classic-drop-down': [classic('DropDown'), native('DropDown')],
  'classic-image': [classic('StaticImageViewer'), classic('ImageUploader')],
  'template-grid': [
    classic('TemplateGrid'),
    { documents: [form('PageTemplate', { Name: 'Sample', Widgets: [widget('TemplateGrid', 'old1')] })] },
  ],
  'dojo-widget': [showing(dojoWidget('HTMLSnippet.widget.HTMLSnippet')), showing(customWidget('gallery1', {}))],
  'dojo-index-page': [
    themed({ 'theme/web/index.html': '<script src="mxclientsystem/mxui/mxui.js"></script>' }),
    themed({
      'theme/web/index.html': '<script src="mxclientsystem/mxui/mxui.js"></script>',
      'theme/web/index-react.html': '',
    }),
  ],
  'grid-conversion-loss': [grid('Sum'), grid('None')],
  'selector-conversion-loss': [selector('$value != empty'), selector('')],

  'deprecated-microflow-timer': widgets('MicroflowTimer.widget.MicroflowTimer', 'com.mendix.widget.web.events.Events'),
  'deprecated-google-maps': widgets(
    'com.mendix.widget.custom.GoogleMaps.GoogleMaps',
    'com.mendix.widget.custom.Maps.Maps',
  ),
  'deprecated-bootstrap-tooltip': widgets(
    'BootstrapTooltip.widget.BootstrapTooltip',
    'com.mendix.widget.web.tooltip.Tooltip',
  ),
  'deprecated-label-selector': widgets('LabelSelect.widget.LabelSelect', 'DynamicLabel.widget.Label'),
  'deprecated-radio-button-list': widgets('RadioButtonList.widget.AttrRadioButtonList', 'com.example.RadioButtonList'),
  'deprecated-check-box-set-selector': widgets(
    'CheckboxSelector.widget.checkboxselector',
    'com.mendix.widget.web.checkboxradioselection.CheckboxRadioSelection',
  ),
  'deprecated-any-chart': widgets('com.mendix.widget.custom.AnyChart.AnyChart', 'com.example.CompanyChart'),
  'old-native-mobile-resources': versions('NativeMobileResources', '2.0.1', '2.1.0'),
  'old-mendix-sso': versions('MendixSSO', '4.0.0', '4.0.1'),
  'old-deep-link': versions('DeepLink', '9.0.7', '9.0.16'),
  'deprecated-deep-link': [{ modules: { DeepLink: {} } }, { modules: { NativeDeepLinks: {} } }],

  'atlas-2': [{ modules: { Atlas_UI_Resources: {} } }, atlas('3.0.0')],
  'atlas-core-for-10': [
    atlas('3.8.3'),
    { ...atlas('3.8.3'), files: { 'themesource/atlas_core/.version': '3.11.0\r\n' } },
  ],
  'widget-wrapper': [
    styled('.card > .widget-gallery { margin: 0; }'),
    styled('.card .widget-gallery > .widget-gallery-item { margin: 0; }'),
  ],
  'glyphicon-selector': [
    styled('.mx-grid-pagingbar {\n  .glyphicon { color: red; }\n}'),
    styled('.mx-grid {\n  margin: 0;\n}\n.btn .glyphicon { color: red; }'),
  ],
  'atlas-3': [atlas('3.18.0'), atlas('4.1.3')],
  'css-variables-not-on': [variables(`// ${FLAG}\n${ROOT}`), variables(`${FLAG}\n${ROOT}`)],
  'sass-color-function': [
    styled('a { color: darken(var(--brand-primary), 5%); }'),
    styled('a { color: color-mix(var(--brand-primary), darken(#fff, 5%)); }'),
  ],
  'sass-variable-in-module': [
    variables(FLAG, MODULE),
    variables(FLAG, { ...MODULE, 'themesource/shop/web/_variables.scss': '$brand-primary: red !default;' }),
  ],
};
