import { inWords } from '../../../platform/text.ts';
import type { Client, Configuration, Settings } from '../../model/project/settings.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';

const CLIENTS = new Map<string | undefined, Client>([
  ['Yes', 'react'],
  ['MigrationMode', 'migration'],
]);

export function decodeSettings(root: ModelNode, decoder: Decoder): Settings {
  const parts = root.children('Settings');
  const part = (type: string): ModelNode | undefined => parts.find(({ shortType }) => shortType === type);
  const [runtime, languages, configurations] = ['ModelSettings', 'LanguageSettings', 'ConfigurationSettings'].map(part);
  const [web, integration, workflows] = ['WebUI', 'Integration', 'Workflows'].map((tab) =>
    part(`${tab}ProjectSettingsPart`),
  );
  return {
    afterStartup: runtime?.string('AfterStartupMicroflow') ?? '',
    beforeShutdown: runtime?.string('BeforeShutdownMicroflow') ?? '',
    healthCheck: runtime?.string('HealthCheckMicroflow') ?? '',
    usesReactClient: parts.some((each) => each.string('UseOptimizedClient') === 'Yes'),
    languages: languages?.children('Languages').map((language) => language.string('Code')) ?? [],
    defaultLanguage: languages?.string('DefaultLanguageCode') ?? '',
    client: CLIENTS.get(web?.string('UseOptimizedClient')) ?? 'dojo',
    javaVersion: runtime && javaVersionOf(runtime),
    bcryptCost: (runtime?.string('HashAlgorithm') === 'BCrypt' && runtime.number('BcryptCost')) || undefined,
    checksUniquenessInDatabase: runtime?.flag('EnforceDataStorageUniqueness', true) ?? true,
    runsTasksAsSystem: runtime?.flag('UseSystemContextForBackgroundTasks') ?? false,
    encodesRestParameters: integration?.flag('ObsoleteEnableUrlEncoding') ?? false,
    workflowStateHandlers: ['WorkflowOnStateChangeEvent', 'UsertaskOnStateChangeEvent'].flatMap(
      (field) => workflows?.child(field)?.string('Microflow') || [],
    ),
    configurations: configurations?.children('Configurations').map((each) => decodeConfiguration(each, decoder)) ?? [],
    tabs: parts
      .filter((each) => each !== configurations)
      .map((each) => ({ title: each === runtime ? 'runtime' : titleOf(each), settings: decodeUnknown(each, decoder) })),
  };
}

/** First stored as `Java21`, and later as `21`. */
function javaVersionOf(runtime: ModelNode): number | undefined {
  const written = runtime.string('JavaMajorVersion') || runtime.string('JavaVersion');
  return Number(written.replace('Java', '')) || runtime.number('JavaMajorVersion') || undefined;
}

function titleOf({ shortType }: ModelNode): string {
  return inWords(shortType.replace(/(Project)?Settings(Part)?$/, ''));
}

function decodeConfiguration(node: ModelNode, decoder: Decoder): Configuration {
  const server = decodeUnknown(node, decoder, ['Name', 'ConstantValues', 'CustomSettings', 'DatabasePassword']);
  const password = decoder.password(node, 'DatabasePassword');
  if (password) server.fields.DatabasePassword = password;
  return {
    id: node.id,
    name: node.name,
    constants: node.children('ConstantValues').map((override) => {
      const name = override.string('ConstantId');
      const holder = override.child('SharedOrPrivateValue') ?? override;
      return { name, value: holder.shortType === 'PrivateValue' ? undefined : decoder.value(holder, 'Value', name) };
    }),
    customSettings: node
      .children('CustomSettings')
      .map((setting) => ({ name: setting.name, value: decoder.value(setting, 'Value', setting.name) })),
    databaseType: node.string('DatabaseType'),
    jvmParameters: decoder.prose(node, 'ExtraJvmParameters'),
    server,
  };
}
