// Short ways to write the parts of an app that the upgrade rules and the inventory look at.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { serialize } from 'bson';
import { strToU8, zipSync } from 'fflate';
import { AppLibrary } from '../../../src/app/library.ts';
import { type PlanOptions, planUpgrade } from '../../../src/app/rules/upgrade/plan.ts';
import { tempFolder } from '../../support/folders.ts';
import { entity, object, shop, writeApp } from '../build-app.ts';
import { customWidget, page } from '../pages/kit.ts';
import type { Fields } from '../review/kit.ts';

export interface Spec {
  version?: string;
  format?: string;
  /** Of the module Shop. */
  documents?: Fields[];
  entities?: Fields[];
  /** Those to other modules. */
  associations?: Fields[];
  /** The fields of the tabs of the settings, and of the one configuration. */
  runtime?: Fields;
  web?: Fields;
  integration?: Fields;
  workflows?: Fields;
  configuration?: Fields;
  languages?: string[];
  profiles?: Fields[];
  /** Marketplace modules. A dependency is `group:artifact:version`. */
  modules?: Record<string, { version?: string; id?: number; documents?: Fields[]; dependencies?: string[] }>;
  files?: Record<string, string | Uint8Array>;
}

/** By rule: an app that it finds something in, then a near miss. */
export type Cases = Record<string, [breaks: Spec, spares: Spec]>;

export function writeSpec(spec: Spec) {
  const folder = tempFolder();
  for (const [path, content] of Object.entries(spec.files ?? {})) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const unit = (id: string, container: string, containment: string, content: Fields) => ({
    id,
    container,
    containment,
    bytes: serialize(content),
  });
  const Settings = [
    object('Settings$ModelSettings', spec.runtime),
    object('Forms$WebUIProjectSettingsPart', spec.web),
    object('Settings$IntegrationProjectSettingsPart', spec.integration),
    object('Settings$WorkflowsProjectSettingsPart', spec.workflows),
    object('Settings$LanguageSettings', {
      Languages: (spec.languages ?? ['en_US']).map((Code) => object('Texts$Language', { Code })),
    }),
    object('Settings$ConfigurationSettings', {
      Configurations: [object('Settings$ServerConfiguration', { Name: 'Default', ...spec.configuration })],
    }),
  ];
  const modules = Object.entries(spec.modules ?? {}).flatMap(
    ([Name, { version = '1.0.0', id, documents = [], dependencies = [] }]) => {
      const JarDependencies = dependencies.map((each) => {
        const [GroupId, ArtifactId, Version] = each.split(':');
        return object('Projects$JarDependency', { GroupId, ArtifactId, Version });
      });
      return [
        unit(
          Name,
          'root',
          'Modules',
          object('Projects$ModuleImpl', { Name, FromAppStore: true, AppStoreVersion: version, AppStorePackageId: id }),
        ),
        unit(`${Name} settings`, Name, 'ModuleSettings', object('Projects$ModuleSettings', { JarDependencies })),
        ...documents.map((document, index) => unit(`${Name} ${index}`, Name, 'Documents', document)),
      ];
    },
  );
  const units = [
    ...shop(spec.documents ?? [], {
      Entities: spec.entities ?? [entity('Order', ['Code'])],
      CrossAssociations: spec.associations ?? [],
    }),
    unit('settings', 'root', 'ProjectDocuments', object('Settings$ProjectSettings', { Settings })),
    unit(
      'navigation',
      'root',
      'ProjectDocuments',
      object('Navigation$NavigationDocument', { Profiles: spec.profiles ?? [] }),
    ),
    ...modules,
  ];
  writeApp(folder, units, { version: spec.version ?? '9.24.0', format: spec.format });
  return folder;
}

export const openSpec = (spec: Spec) => new AppLibrary().open(writeSpec(spec));
export const plan = (spec: Spec, options?: PlanOptions) => planUpgrade(openSpec(spec), options);

export const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

export function widgetPackage({ name = 'Gallery', pluggable = true, properties = '', files = {} } = {}) {
  return zip({
    'package.xml': `<package><clientModule name="${name}" version="1.2.3"><widgetFiles><widgetFile path="${name}/${name}.xml"/></widgetFiles></clientModule></package>`,
    [`${name}/${name}.xml`]: `<?xml version="1.0"?><widget id="com.example.${name}" pluginWidget="${pluggable}"><name>${name}</name><properties>${properties}</properties></widget>`,
    ...files,
  });
}

export const jar = (coordinate: string) => {
  const [group, artifact, version] = coordinate.split(':');
  return zip({
    [`META-INF/maven/${group}/${artifact}/pom.properties`]: `#Generated\r\nversion=${version}\r\ngroupId=${group}\r\nartifactId=${artifact}\r\n`,
  });
};

/** An app whose page Shop.Home holds these widgets. */
export const showing = (...widgets: unknown[]): Spec => ({ documents: [page(widgets)] });

/** An app that has the package of a gallery, and shows that. */
export const packaged = (options: Parameters<typeof widgetPackage>[0]): Spec => ({
  ...showing(customWidget('gallery1', {})),
  files: { 'widgets/Gallery.mpk': widgetPackage(options) },
});

export const dojoWidget = (WidgetId: string, WidgetName = 'Old') =>
  customWidget('old1', {}, { WidgetId, WidgetName, WidgetPluginWidget: false });

/** An app with the Java action Shop.Run, in the form that Studio Pro generates around the user's code. */
export function java(code: string, imports = ''): Spec {
  const source = `package shop.actions;
import com.mendix.webui.CustomJavaAction;
${imports}
public class Run extends CustomJavaAction<Void> {
  public Run(IContext context, String label) { this.label = label; }
  public Void executeAction() {
    // BEGIN USER CODE
    ${code}
    // END USER CODE
  }
}`;
  const Parameters = [object('JavaActions$JavaActionParameter', { Name: 'label' })];
  return {
    documents: [object('JavaActions$JavaAction', { Name: 'Run', Parameters })],
    files: { 'javasource/shop/actions/Run.java': source },
  };
}

export const script = (code: string): Spec => ({ files: { 'javascriptsource/shop/actions/Run.js': code } });

export function custom(Name: string, Value = 'true', configuration: Fields = {}): Spec {
  return { configuration: { CustomSettings: [object('Settings$CustomSetting', { Name, Value })], ...configuration } };
}
