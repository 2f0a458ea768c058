// The stored types of widgets and their plain settings.
import { inWords } from '../../../platform/text.ts';
import type { Options } from '../../model/values.ts';

/** The kinds that are not simply their type in words. */
const RENAMED = {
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
  CustomWidget: 'dojo widget',
};

const PLAIN =
  `BackButton BasicReport BasicReportAggregate BasicReportColumn CancelButton CheckBox DataGrid DataGridAddButton
  DataGridExportToCSVButton DataGridExportToExcelButton DataGridRemoveButton DataGridSelectButton DataView DataViewActionButton
  DataViewCancelButton DataViewCloseButton DataViewContents DataViewControlBar DataViewDropZone DataViewSaveButton DatePicker
  DropDown DropDownButton DropDownButtonItem DynamicImageViewer DynamicLabel FileManager FooterDropZone GridControlBar
  GridDeleteButton GridDeselectAllButton GridEditButton GridNewButton GridSearchButton GridSelectAllButton GroupBox Header
  HeaderDropZone HorizontalSplitPane ImageUploader InputReferenceSetSelector Label LayoutGrid LayoutGridColumn LayoutGridRow
  LineBreak LinkButton ListView ListViewTemplate LoginButton LoginIdTextBox LogoutButton MasterDetail MasterDetailDetailRegion
  MasterDetailMasterRegion MenuBar MobileDropDownButton NavigationList NavigationListItem NavigationTree NewButton PageBreak
  PasswordTextBox Placeholder RangeSearchField ReferenceSelector ReferenceSetSelector ReportButton ReportChart ReportChartSeries
  ReportDateRangeField ReportDateRangeSelector ReportDropDown ReportPane SaveButton ScrollContainer ScrollContainerRegion SearchBar
  SelectButton SidebarToggleButton SimpleMenuBar StaticLabel SyncButton Table TableCell TableRow TabPage TemplateGrid
  TemplateGridContents TemplateGridDropZone TemplatePlaceholder TextArea TextBox Title ValidationMessage VerticalFlow
  VerticalSplitPane`.split(/\s+/);

/** By the type's short name. */
export const WIDGET_KINDS = new Map([
  ...Object.entries(RENAMED),
  ...PLAIN.map((type): [string, string] => [type, inWords(type)]),
]);

/** The fields that hold widgets, with the name of their slot. */
export const SLOTS = new Map(
  Object.entries({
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
    Master: 'master',
    Detail: 'detail',
    OddRowsContents: 'odd rows',
    EvenRowsContents: 'even rows',
    Aggregates: 'aggregates',
    Seriess: 'series',
    Fields: 'fields',
    ControlBar: 'control bar',
    Top: 'top',
    Left: 'left',
    Right: 'right',
    Bottom: 'bottom',
    Header: 'header',
    Footer: 'footer',
    FooterWidget: 'footer',
    FooterWidgets: 'footer',
    LeftWidget: 'left',
    LeftWidgets: 'left',
    RightWidget: 'right',
    RightWidgets: 'right',
    SidebarWidgets: 'sidebar',
    RightHeaderPlaceholder: 'header',
  }),
);

/** The field that must be on for a slot to be shown. */
export const SLOT_SWITCHES = new Map([
  ['footer', 'ShowFooter'],
  ['control bar', 'IsControlBarVisible'],
  ['sidebar', 'Sidebar'],
]);

/** Read with another field, or of no use to a reader: the geometry of tables, the editor's state, a document template's style. */
export const SKIPPED = new Set([
  ...SLOT_SWITCHES.values(),
  ...`Name Appearance Class Style LinkType FormsForSpecializations PagesForSpecializations ColumnWidths ColumnWeights Weights
    LeftColumnIndex TopRowIndex IsPartOfSpan PreviewWidth OddRowsCell EvenRowsCell`.split(/\s+/),
]);

/** The defaults of the settings that only change the look. */
export const LOOK_DEFAULTS: Options = {
  Alignment: 'Center',
  AnimatedResize: false,
  BottomMargin: 0,
  ButtonStyle: 'Default',
  CellPadding: 0,
  CellSpacing: 0,
  ColSpan: 1,
  Height: 0,
  HeightUnit: 'Auto',
  HorizontalAlignment: 'None',
  IsHeader: false,
  LabelPosition: 'Default',
  LabelWidth: 3,
  LayoutMode: 'Headline',
  NativeHideScrollbars: false,
  NativeRenderMode: 'Switch',
  NativeTextStyle: 'Text',
  NumberOfColumns: 1,
  NumberOfLines: 5,
  Orientation: 'Horizontal',
  PhoneWeight: -1,
  Position: 50,
  ReadOnlyStyle: 'Inherit',
  RenderHorizontal: true,
  RenderType: 'Button',
  Responsive: true,
  ResponsiveWeight: 0,
  RowSpan: 1,
  ScrollBehavior: 'PerRegion',
  ScrollDirection: 'Vertical',
  ShowEmptyRows: false,
  Size: 200,
  SizeMode: 'Auto',
  SpacingBetweenColumns: true,
  TabIndex: 0,
  TabletWeight: -1,
  ThumbnailSize: '100;75',
  ToggleMode: 'None',
  TopMargin: 0,
  VerticalAlignment: 'None',
  Weight: -1,
  Width: 0,
  WidthMode: 'Auto',
  WidthUnit: 'Weight',
  WidthValue: 0,
};

/** The defaults of the other settings. */
export const SETTING_DEFAULTS: Options = {
  AggregateFunction: 'None',
  AriaRole: 'Button',
  Autocomplete: true,
  AutocompletePurpose: 'On',
  ClosePage: true,
  Collapsible: 'YesInitiallyExpanded',
  DecimalSeparator: '.',
  DefaultButtonTrigger: 'Double',
  Delimiter: ';',
  EditLocation: 'Form',
  GenerateOnLoad: true,
  GroupSeparator: ',',
  HeaderMode: 'H2',
  IsPagingEnabled: true,
  KeyboardType: 'Default',
  MaxFileSize: 5,
  MaxLengthCode: -1,
  NumberOfRows: 20,
  PageSize: 10,
  SelectionMode: 'Single',
  SelectionType: 'SelectPage',
  ShowFromToRange: true,
  ShowPagingBar: 'YesWithTotalCount',
  SubmitBehaviour: 'OnEndEditing',
  SubmitOnInputDelay: 300,
  UseExcelDateType: true,
};

/** The settings that are off, zero or empty by default. */
export const UNSET_BY_DEFAULT = new Set(
  `AllowedExtensions AllowMultiSelect AriaRequired AutoFocus CustomDateFormat DataSet DataSetColumn DataSetColumnName DefaultImage
  DefaultValue DisabledDuringAction GenerateExcelHint IncludeLower IncludeUpper InputMask LowerBound MaintainSelectionAfterMicroflow
  MaxNumberOfRows OnClickEnlarge Parameter Attribute RefreshOnShow RefreshTime RenderHTML Required ScreenReaderHidden
  SelectableRemoveAllFromContext SelectFirst ShowAsThumbnail ShowExportButton ShowFileInBrowser ShowTooltip SyncAutomatically Type
  UpperBound UseGridDateFormat UseSchema UseThumbnail ValidationMessageWidget WaitForSearch`.split(/\s+/),
);

/** The defaults that differ by the kind of widget. */
export const DEFAULTS_BY_KIND: Record<string, Options> = {
  container: { RenderMode: 'Div' },
  'data view': { ReadOnlyStyle: 'Control' },
  'dynamic image': { WidthUnit: 'Auto' },
  'file manager': { Type: 'Both' },
  image: { WidthUnit: 'Auto' },
  'layout grid': { Width: 'FullWidth' },
  'range search field': { Type: 'Normal' },
  'reference selector': { RenderMode: 'DropDown' },
  'scroll container': { Width: 960 },
  'search bar': { Type: 'FoldableClosed' },
  'search drop-down': { Type: 'Normal' },
  'search field': { Type: 'Normal' },
  'table cell': { Width: 1, Height: 1 },
  'template grid': { NumberOfRows: 3, NumberOfColumns: 2 },
  text: { RenderMode: 'Text' },
};
