import type { AttributePath, Call, EntityPath, Options, SortKey, Template, Unknown } from '../values.ts';
import type { ClientAction, DataSource } from './actions.ts';

/**
 * A widget, or a part of one that holds widgets or can be styled: a row, a column, a tab page. Widgets of all kinds draw
 * on the same properties, so they share one type, in which a property that is not set is absent.
 */
export interface Widget {
  id: string;
  /** In lower-case words: `data view`, `text box`, `container`, `pluggable widget`, `dojo widget`. */
  kind: string;
  /** Empty for most parts. */
  name: string;
  /** Whether the kind is new to mxpert. Its properties are decoded all the same. */
  unfamiliar?: true;
  custom?: CustomWidget;
  appearance?: Appearance;
  /** Its caption, label or content. */
  caption?: Template;
  /** Its other texts, by what they are: `placeholder`, `tooltip`, `badge`. */
  texts?: Record<string, Template>;
  attribute?: AttributePath;
  /** Its other attributes, by what they are: `lower bound`, `active page attribute`. */
  attributes?: Record<string, AttributePath>;
  /** What a button creates, a list view's template is for, or a widget of a document template shows. */
  entity?: EntityPath;
  /** The parameter or widget that has the attribute, if that is not the object around the widget. */
  variable?: string;
  source?: DataSource;
  /** Where a selector gets the objects to choose from. */
  optionsSource?: DataSource;
  /** With `constrainedBy` and `sorting`: the objects to choose from, for a widget that has no source for them. */
  xpath?: string;
  constrainedBy?: EntityPath[];
  sorting?: SortKey[];
  /** How a search field compares, in words. */
  operator?: string;
  snippet?: Call;
  /** Qualified names. */
  image?: string;
  icon?: string;
  tooltipPage?: string;
  events?: WidgetEvent[];
  visibility?: Condition;
  editability?: Condition;
  readOnly?: true;
  validation?: { expression: string; message: Template };
  options?: Options;
  /** The properties that hold objects which have no decoder. */
  rest?: Unknown;
  slots?: Slot[];
}

export interface WidgetEvent {
  /** In words: `click`, `change`, `enter key press`. */
  name: string;
  action: ClientAction;
}

/** A place for widgets. */
export interface Slot {
  /** In words, such as `footer` or `control bar`; empty for the body. */
  name: string;
  /** Whether its widgets are never shown. */
  hidden: boolean;
  widgets: Widget[];
}

export interface Condition {
  expression: string;
  /** If set, the condition holds when this attribute has one of the `values`. */
  attribute: string;
  values: string[];
  otherValues: string[];
  /** The parameter or widget that has the attribute; empty for the object around the widget. */
  variable: string;
  /** The module roles that see the widget; none for all. */
  roles: string[];
  /** Whether the widget is shown even to a user who may not use it. */
  ignoresSecurity: boolean;
}

export interface Appearance {
  classes: string[];
  /** An expression. */
  dynamicClasses: string;
  /** Inline CSS. */
  style: string;
  designProperties: DesignProperty[];
  /** Sizes, alignment and other settings that only change the look. */
  options: Options;
}

export interface DesignProperty {
  name: string;
  /** The option that is chosen, if it is a choice. */
  option: string;
  /** A value that was typed in, or whether a toggle is on. */
  value?: string | boolean;
  /** The sides of a spacing, or the options of a multiple choice. */
  parts?: DesignProperty[];
}

/** A widget from a package in the app's `widgets` folder. */
export interface CustomWidget {
  /** Such as `com.mendix.widget.web.datagrid.Datagrid`. */
  widgetId: string;
  /** As in the toolbox, such as `Data grid 2`. */
  name: string;
  /** False for a Dojo widget, which the React client cannot run. */
  pluggable: boolean;
  properties: WidgetProperty[];
}

/** A property of a custom widget that differs from its default. */
export interface WidgetProperty {
  key: string;
  /** The key of the property whose source or entity this one is about. */
  linkedKey?: string;
  text?: string;
  /** A number, a Boolean, or the key of a choice. */
  literal?: string;
  template?: Template;
  expression?: string;
  xpath?: string;
  attribute?: AttributePath;
  entity?: EntityPath;
  variable?: string;
  source?: DataSource;
  action?: ClientAction;
  /** The qualified name of a microflow, nanoflow, page or image. */
  element?: string;
  icon?: string;
  /** The items of a list, such as a grid's columns. */
  objects?: WidgetProperty[][];
  widgets?: Widget[];
}
