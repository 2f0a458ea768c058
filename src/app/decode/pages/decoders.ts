import { lastPart } from '../../../platform/text.ts';
import type { Page, PageContents } from '../../model/pages/contents.ts';
import type { Parameter } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder, Decoders } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { decodeParameter } from '../values.ts';
import { decodeAppearance } from './appearance.ts';
import { decodeMenuItems, decodeNavigation } from './navigation.ts';
import { decodeSlots } from './widgets.ts';

export const PAGE_DECODERS: Decoders<PageContents> = {
  page: decodePage,
  snippet: decodePage,
  layout: decodePage,
  'page template': decodePage,
  'building block': decodePage,
  'document template': decodePage,
  navigation: decodeNavigation,
  menu: (root, decoder) => ({ items: decodeMenuItems(root.child('ItemCollection'), decoder) }),
  'image collection': (root) => ({ images: root.children('Images').map(({ name }) => name) }),
  'icon collection': (root) => ({
    className: root.string('CollectionClass'),
    prefix: root.string('Prefix'),
    icons: root.children('Icons').map(({ name }) => name),
  }),
  'system texts': (root, decoder) => ({
    texts: root
      .children('SystemTexts')
      .map((each) => ({ key: each.string('InternalKey'), text: decoder.text(each.child('Text')) })),
    widgetTexts: root.children('PluggableWidgetSystemTexts').map((each) => decodeUnknown(each, decoder)),
  }),
};

const LOOK_DEFAULTS = {
  PopupWidth: 0,
  PopupHeight: 0,
  PopupResizable: true,
  Autofocus: 'Off',
  MainPlaceholderName: '',
  AcceptPlaceholderName: '',
  CancelPlaceholderName: '',
  UseMainPlaceholderForPopups: false,
};

function decodePage(root: ModelNode, decoder: Decoder): Page {
  // Since Mendix 8 a layout keeps its widgets in an object of their own.
  const content = root.child('Content') ?? root;
  const layoutCall = root.child('FormCall') ?? content.child('LayoutCall');
  const platforms = [content.shortType, root.string('Type'), root.string('Platform')];
  return {
    id: root.id,
    parameters: parametersOf(root, decoder),
    variables: root.children('Variables').map((each) => decodeParameter(each, decoder)),
    roles: root.strings('AllowedModuleRoles'),
    title: decoder.text(root.child('Title')),
    url: decoder.prose(root, 'Url'),
    layout: layoutCall?.string('Form') ?? '',
    layoutType: content.string('LayoutType'),
    native: platforms.some((platform) => platform.startsWith('Native')),
    closeButton: root.string('PopupCloseAction'),
    appearance: decodeAppearance(root, decoder.options(root, LOOK_DEFAULTS), decoder),
    options: decoder.options(content, { ShowBottomBar: true, ShowHeaderFooterFirstPage: true }),
    placements: (layoutCall?.children('Arguments') ?? []).map((argument) => ({
      placeholder: lastPart(argument.string('Parameter')),
      widgets: decodeSlots(argument, decoder).flatMap(({ widgets }) => widgets),
    })),
    slots: decodeSlots(content, decoder),
  };
}

function parametersOf(root: ModelNode, decoder: Decoder): Parameter[] {
  const entity = root.string('Entity');
  if (!entity) return root.children('Parameters').map((each) => decodeParameter(each, decoder));
  const type = { name: entity, isList: false };
  return [{ name: 'currentObject', type, required: true, defaultValue: '', documentation: '' }];
}
