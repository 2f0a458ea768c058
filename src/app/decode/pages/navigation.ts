import { inWords } from '../../../platform/text.ts';
import type { ClientAction } from '../../model/pages/actions.ts';
import type { Home, MenuItem, Navigation, NavigationProfile, OfflineEntity } from '../../model/pages/navigation.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { firstString } from '../values.ts';
import { decodeAction, decodePageCall } from './actions.ts';
import { iconOf } from './appearance.ts';

const PROFILE_DEFAULTS = {
  OfflineEnabled: false,
  OtaEnabled: false,
  LoggingEnabled: false,
  EncryptionDbEnabled: false,
  LocalFileEncryptionEnabled: false,
  SessionCookieEncryptionEnabled: false,
  HermesEnabled: false,
  NativeNavigationEnabled: false,
  ThrowPartialSyncError: true,
  NetworkTimeoutMs: 60_000,
};

const HOME_FIELDS: [string, Home['kind']][] = [
  ['Page', 'page'],
  ['Microflow', 'microflow'],
  ['HomePage', 'page'],
  ['HomePagePage', 'page'],
  ['HomePageNanoflow', 'nanoflow'],
];

export function decodeNavigation(root: ModelNode, decoder: Decoder): Navigation {
  if (root.has('Profiles'))
    return { profiles: root.children('Profiles').map((node) => decodeProfile(node, node.name, decoder)) };
  // Early Mendix 7 has a field for each profile.
  const profiles = root.fields().flatMap(([field]) => {
    const node = field.endsWith('Profile') ? root.child(field) : undefined;
    return node?.flag('Enabled', true) ? decodeProfile(node, field.replace('Profile', ''), decoder) : [];
  });
  return { profiles };
}

function decodeProfile(node: ModelNode, name: string, decoder: Decoder): NavigationProfile {
  const plainTitle = decoder.prose(node, 'ApplicationTitle');
  const webApp = node.child('ProgressiveWebAppSettings');
  return {
    id: node.id,
    name,
    type: node.shortType === 'NativeNavigationProfile' ? 'Native' : node.string('Kind') || name,
    title: plainTitle ? { '': plainTitle } : decoder.text(node.child('AppTitle')),
    homes: homesOf(node),
    signInPage: decodePageCall(node.child('LoginPageSettings'), decoder),
    notFound: firstString(node.child('NotFoundHomepage'), ['Page', 'Microflow']),
    menu: decodeMenuItems(node.child('Menu'), decoder),
    bottomBar: node.children('BottomBarItems').map((item) => decodeMenuItem(item, decoder)),
    offlineEntities: node.children('OfflineEntityConfigs').map((config) => decodeOfflineEntity(config, decoder)),
    options: {
      ...decoder.options(node, PROFILE_DEFAULTS),
      ...(webApp && { 'progressive web app': true }),
      ...decoder.options(webApp, { Precaching: false, InstallPrompt: true }),
    },
  };
}

function homesOf(profile: ModelNode): Home[] {
  const homes = [
    // An early native profile names its home page outright.
    profile.string('HomePage') ? profile : (profile.child('HomePage') ?? profile.child('NativeHomePage')),
    ...profile.children('HomeItems'),
    ...profile.children('RoleBasedNativeHomePages'),
  ];
  return homes.flatMap((home) => {
    const [field, kind] = HOME_FIELDS.find(([each]) => home?.string(each)) ?? [];
    return home && field && kind ? { role: home.string('UserRole'), kind, target: home.string(field) } : [];
  });
}

function decodeOfflineEntity(config: ModelNode, decoder: Decoder): OfflineEntity {
  return {
    entity: config.string('Entity'),
    mode: inWords(firstString(config, ['SyncMode', 'DownloadMode'])),
    xpath: decoder.expression(config, 'Constraint'),
    options: decoder.options(config, { ShouldDownload: true, CompatibilityMode: false }),
  };
}

export function decodeMenuItems(holder: ModelNode | undefined, decoder: Decoder): MenuItem[] {
  return holder?.children('Items').map((item) => decodeMenuItem(item, decoder)) ?? [];
}

function decodeMenuItem(node: ModelNode, decoder: Decoder): MenuItem {
  const action = pageActionOf(node) ?? decodeAction(node.child('Action'), decoder);
  // Most menu items have this setting off, so it would be noise on every line.
  if (action && 'options' in action) delete action.options['disabled during execution'];
  return {
    id: node.id,
    caption: decoder.text(node.child('Caption')),
    alternativeText: decoder.text(node.child('AlternativeText')),
    icon: iconOf(node),
    action,
    items: decodeMenuItems(node, decoder),
  };
}

/** An item of a bottom bar names its page outright. */
function pageActionOf(item: ModelNode): ClientAction | undefined {
  const target = item.string('Page');
  if (!target) return undefined;
  const page = { target, arguments: [], title: { text: {}, arguments: [] } };
  return { kind: 'show page', page, specializations: [], pagesToClose: '', options: {} };
}
