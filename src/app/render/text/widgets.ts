import { inWords } from '../../../platform/text.ts';
import { entityPathOf } from '../../model/versions.ts';
import { ModelNode } from '../../mpr/node.ts';
import { genericFields } from './generic.ts';
import { isClientAction, openLink, wordClientAction, wordDataSource } from './page-actions.ts';
import {
  after,
  attributePath,
  callIn,
  choice,
  commas,
  expression,
  indent,
  own,
  pageVariable,
  present,
  section,
  template,
  type Wording,
  words,
} from './phrases.ts';
import { pluggableProperties } from './pluggable-widgets.ts';

/** These only arrange others, and are left out unless they have a condition or an action. */
const ARRANGING = new Set(
  `DivContainer LayoutGrid LayoutGridRow LayoutGridColumn Table TableRow DbTableCell TableCell VerticalFlow ScrollContainer
  ScrollContainerRegion TemplateGridContents GridControlBar SearchBar WebLayoutContent NativeLayoutContent DataViewDropZone
  HeaderDropZone FooterDropZone DataGridCell DataViewControlBar DataViewContents HorizontalSplitPane VerticalSplitPane
  MasterDetail MasterDetailMasterRegion MasterDetailDetailRegion LineBreak PageBreak`.split(/\s+/),
);

const RENAMED: Record<string, string> = {
  DivContainer: 'container',
  DynamicText: 'text',
  ActionButton: 'button',
  GridActionButton: 'button',
  TabControl: 'tab container',
  SnippetCallWidget: 'snippet',
  StaticImageViewer: 'image',
  ImageViewer: 'dynamic image',
  DataGridColumn: 'column',
  RadioButtonGroup: 'radio buttons',
  ComparisonSearchField: 'search field',
  DropDownSearchField: 'search drop-down',
  DbTableCell: 'table cell',
};

/** These go by their type in words, and all that matters of them is in the fields that widgets share. */
const PLAIN = new Set(
  `CheckBox DataGrid DataGridAddButton DataGridExportToCSVButton DataGridExportToExcelButton DataGridRemoveButton
  DataGridSelectButton DataView DatePicker DropDown DropDownButton DropDownButtonItem DynamicLabel FileManager GridDeleteButton
  GridDeselectAllButton GridEditButton GridNewButton GridSearchButton GridSelectAllButton GroupBox Header ImageUploader
  InputReferenceSetSelector Label ListView ListViewTemplate LoginButton LoginIdTextBox MenuBar MobileDropDownButton NavigationList
  NavigationListItem NavigationTree PasswordTextBox Placeholder ReferenceSelector ReferenceSetSelector SidebarToggleButton
  SimpleMenuBar StaticLabel TabPage TemplateGrid TemplatePlaceholder TextArea TextBox Title ValidationMessage
  BackButton BottomBarItem CancelButton DataViewActionButton DataViewCancelButton DataViewCloseButton DataViewSaveButton
  DynamicImageViewer LinkButton LogoutButton NewButton RangeSearchField SaveButton SelectButton SyncButton`.split(
    /\s+/,
  ),
);

/** The fields that hold widgets, each with the heading that its widgets go under. */
const SLOTS: Record<string, string> = {
  Widget: '',
  Widgets: '',
  Rows: '',
  Columns: '',
  Cells: '',
  Items: '',
  TabPages: '',
  Templates: '',
  Contents: '',
  NewButtons: '',
  SearchButton: '',
  CenterRegion: '',
  Toplevels: '',
  FirstWidget: '',
  FirstWidgets: '',
  SecondWidget: '',
  SecondWidgets: '',
  Master: 'master:',
  Detail: 'detail:',
  CellContents: '',
  HeaderContents: '',
  ControlBar: 'control bar:',
  Top: 'top:',
  Left: 'left:',
  Right: 'right:',
  Bottom: 'bottom:',
  Header: 'header:',
  Footer: 'footer:',
  FooterWidget: 'footer:',
  FooterWidgets: 'footer:',
  LeftWidget: 'left:',
  LeftWidgets: 'left:',
  RightWidget: 'right:',
  RightWidgets: 'right:',
  SidebarWidgets: 'sidebar:',
  RightHeaderPlaceholder: 'header:',
};

const CAPTIONS = ['CaptionTemplate', 'Caption', 'Content', 'LabelTemplate', 'LabelText'];

/** The widgets inside a page, a widget or any other holder, as a tree. */
export function wordContents(holder: ModelNode, wording: Wording): string[] {
  const slots = holder.fields().flatMap(([field, value]) => {
    const heading = own(SLOTS, field);
    const widgets = heading === undefined ? [] : [value].flat().filter((item) => item instanceof ModelNode);
    return widgets.length > 0 ? { heading, lines: widgets.flatMap((widget) => wordWidget(widget, wording)) } : [];
  });
  // Fields are stored by name, which would put a footer above its body.
  const place = (heading?: string): number =>
    /^(top|header|left|control|master)/.test(heading ?? '') ? -1 : Number(Boolean(heading));
  return slots
    .sort((a, b) => place(a.heading) - place(b.heading))
    .flatMap(({ heading, lines }) => (heading ? section(heading, lines) : lines));
}

function wordWidget(widget: ModelNode, wording: Wording): string[] {
  const type = widget.shortType;
  const schema = type === 'CustomWidget' ? widget.child('Type') : undefined;
  const known = Boolean(schema) || ARRANGING.has(type) || PLAIN.has(type) || own(RENAMED, type) !== undefined;
  wording.worded.push({ sort: 'widget', node: widget, generic: !known });
  const pluggable =
    schema && pluggableProperties(widget, wording, (all) => all.flatMap((each) => wordWidget(each, wording)));
  const searchBar = widget.child('DataSource')?.child('SearchBar');
  const contents = [
    ...(searchBar && searchBar.string('Type') !== 'None' ? wordContents(searchBar, wording) : []),
    ...(pluggable?.nested ?? wordContents(widget, wording)),
  ];
  const details = known
    ? commas(
        ...bindings(widget, wording),
        ...(pluggable?.phrases ?? []),
        ...events(widget, wording),
        ...conditions(widget),
      )
    : genericFields(widget, wording, ['Name', ...Object.keys(SLOTS)]);
  if (ARRANGING.has(type) && !details) return contents;
  const title = schema
    ? schema.string('WidgetName') || schema.string('WidgetId')
    : (own(RENAMED, type) ?? inWords(type));
  const caption = known && CAPTIONS.map((field) => template(widget.child(field), wording)).find(Boolean);
  // Studio Pro's own names for texts and containers tell nothing, and nothing refers to them.
  const name = /^(text|container|label|image|actionButton|staticImage|snippetCall|tabPage)\d*$/.test(widget.name)
    ? ''
    : widget.name;
  return [commas(words(title, name, caption), details), ...indent(contents)];
}

function bindings(widget: ModelNode, wording: Wording): string[] {
  const snippet = widget.child('FormCall');
  const validation = widget.child('Validation');
  const source = widget.child('DataSource') ?? widget.child('MenuSource');
  return present([
    snippet && callIn(snippet, 'Form', wording).replace(/\(\)$/, ''),
    words(attributePath(widget) || entityPathOf(widget), after('of', pageVariable(widget.child('SourceVariable')))),
    widget.string('Entity'),
    widget.string('Image') || widget.child('Icon')?.string('Image').replace(/^.+\./, 'icon '),
    after('source:', wordDataSource(source, wording) || after('microflow', widget.string('Microflow'))),
    after('options:', wordDataSource(widget.child('SelectorSource'), wording)),
    after('where', expression(widget.string('SelectableXPathConstraint') || widget.string('XPathConstraint'))),
    widget.shortType.endsWith('SearchField') && choice(widget, 'Operator'),
    after('from', bound(widget, 'LowerBound')),
    after('to', bound(widget, 'UpperBound')),
    widget.shortType === 'LinkButton' && openLink(widget),
    after('placeholder', template(widget.child('PlaceholderTemplate') ?? widget.child('Placeholder'), wording)),
    after('tooltip', template(widget.child('Tooltip'), wording) || widget.string('TooltipForm')),
    widget.flag('IsPasswordBox') && 'hidden input',
    validation?.string('Expression') &&
      words(
        'valid if',
        expression(validation.string('Expression')),
        after('else', template(validation.child('Message'), wording)),
      ),
  ]);
}

function bound(rangeField: ModelNode, field: string): string {
  return rangeField.child(`${field}Ref`)?.string('Attribute') ?? rangeField.string(field);
}

/** Any field that holds an action is an event, named after the field. */
function events(widget: ModelNode, wording: Wording): string[] {
  return widget.fields().flatMap(([field, value]) => {
    const action = value instanceof ModelNode && isClientAction(value) && wordClientAction(value, wording);
    const event = inWords(field.replace(/^On|(Action|MicroflowSettings|FormSettings)$/g, '')) || 'click';
    return action ? `on ${event}: ${action}` : [];
  });
}

function conditions(widget: ModelNode): string[] {
  const editable = widget.string('Editable') || widget.string('Editability');
  const visibility = widget.child('ConditionalVisibilitySettings');
  const isDataView = widget.shortType === 'DataView';
  return present([
    after('visible if', condition(visibility)),
    after('visible to', visibility?.strings('ModuleRoles').join(' or ')),
    after('editable if', condition(widget.child('ConditionalEditabilitySettings'))),
    (editable === 'Never' || (isDataView && !widget.flag('Editable', true))) && 'read-only',
    after('dynamic classes:', expression(widget.child('Appearance')?.string('DynamicClasses'))),
  ]);
}

function condition(settings: ModelNode | undefined): string {
  const attribute = settings?.string('Attribute');
  if (!settings || !attribute) return expression(settings?.string('Expression'));
  const values = settings.children('Conditions').filter((each) => each.flag('EditableVisible'));
  return `${attribute} is ${values.map((each) => each.string('AttributeValue')).join(' or ') || '(never)'}`;
}
