import type { Options, Parameter, Text, Unknown } from '../values.ts';
import type { Menu, Navigation } from './navigation.ts';
import type { Appearance, Slot, Widget } from './widgets.ts';

export const PAGE_KINDS = [
  'page',
  'snippet',
  'layout',
  'page template',
  'building block',
  'document template',
] as const;
export type PageKind = (typeof PAGE_KINDS)[number];

export interface PageContents extends Record<PageKind, Page> {
  menu: Menu;
  navigation: Navigation;
  'image collection': ImageCollection;
  'icon collection': IconCollection;
  'system texts': SystemTexts;
}

/** Any document that is made of widgets. */
export interface Page {
  id: string;
  /** An older snippet has one, named `currentObject`. */
  parameters: Parameter[];
  variables: Parameter[];
  /** The module roles that may open a page. */
  roles: string[];
  title: Text;
  url: string;
  /** The layout that it is placed in. */
  layout: string;
  /** Of a layout: `Responsive`, `ModalPopup` and so on. */
  layoutType: string;
  /** Whether it says itself that it is for a native app. A page is native if its layout is. */
  native: boolean;
  /** The name of the button that a pop-up's close icon acts as. */
  closeButton: string;
  appearance: Appearance | undefined;
  options: Options;
  /** The widgets that it puts in each placeholder of its layout. */
  placements: { placeholder: string; widgets: Widget[] }[];
  /** The widgets that are in no layout. */
  slots: Slot[];
}

export interface ImageCollection {
  images: string[];
}

export interface IconCollection {
  /** The CSS class of the whole collection. That of an icon is the prefix, a hyphen and its name. */
  className: string;
  prefix: string;
  icons: string[];
}

export interface SystemTexts {
  texts: { key: string; text: Text }[];
  widgetTexts: Unknown[];
}
