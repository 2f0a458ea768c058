// What changed in the app's settings, its database, its Java and its files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isSameLibrary, type Jar } from '../../../analysis/inventory/jars.ts';
import type { Configuration } from '../../../model/project/settings.ts';
import { compareVersions } from '../../../model/versions.ts';
import type { UpgradeContext } from '../context.ts';
import { customSettings, inConfigurations, inModule, inSettings, SETTINGS } from '../detectors/model.ts';
import { anyOf, GUIDES, type Hit, hitsAt, rulesOf } from '../rule.ts';

const REMOVE = 'Remove it here and on every server.';

const settingIn = (setting: string, { customSettings: all }: Configuration): string | undefined =>
  all.find(({ name }) => name.trim() === setting)?.value;

export const settingRules = rulesOf('settings', [
  {
    id: 'settings-removed-in-8',
    since: ['8.0'],
    effect: 'changes',
    why: 'Two settings, for client certificates and for deleting files from S3, are removed.',
    fix: 'Use ClientCertificateUsages or com.mendix.storage.PerformDeleteFromStorage, on every server too.',
    find: customSettings(/^(WebServiceClientCertificates|com\.mendix\.storage\.s3\.PerformDeleteFromStorage)$/),
  },
  {
    id: 'same-site-cookies',
    since: ['9.0'],
    effect: 'changes',
    page: 'appstore/modules/deep-link',
    why: 'Cookies become SameSite=Strict, so a deep link through a SAML sign-in can loop for ever.',
    fix: 'Set com.mendix.core.SameSiteCookies to Lax if the identity provider is on another site.',
    find: inModule('DeepLink', (_, context) => {
      const isSet = context.app.settings?.configurations.some((each) =>
        settingIn('com.mendix.core.SameSiteCookies', each),
      );
      return context.hasModule('SAML20') && !isSet && 'Is used with the SAML module.';
    }),
  },
  {
    id: 'subversion',
    since: ['10.0'],
    effect: 'stops',
    page: GUIDES[10],
    why: 'Mendix 10 does not open an app in Subversion.',
    fix: 'Migrate the app to Git while still on Mendix 9.',
    find: ({ folder }) =>
      hitsAt(
        { file: '.svn' },
        folder !== undefined && existsSync(join(folder, '.svn')) && 'The app is a Subversion working copy.',
      ),
  },
  {
    id: 'db2',
    since: ['10.0'],
    effect: 'stops',
    why: 'DB2 is no longer supported.',
    fix: 'Move the data to another database.',
    find: inConfigurations(({ databaseType }) => databaseType === 'Db2' && 'Uses DB2.'),
  },
  {
    id: 'sql-server-encryption',
    since: ['10.0'],
    effect: 'stops',
    why: 'The SQL Server driver encrypts by default, and fails without a trusted certificate.',
    fix: 'Give the server a trusted certificate, or set DatabaseUseSsl to false.',
    find: inConfigurations((each) => {
      const isDecided =
        settingIn('DatabaseUseSsl', each) !== undefined || /encrypt=/i.test(settingIn('DatabaseJdbcUrl', each) ?? '');
      return each.databaseType === 'SqlServer' && !isDecided && 'Uses SQL Server without DatabaseUseSsl.';
    }),
  },
  {
    id: 'settings-removed-in-10',
    since: ['10.0'],
    effect: 'changes',
    why: 'Lenient Base64 decoding and all metrics but Micrometer are removed, with their settings.',
    fix: `${REMOVE} Configure metrics with Metrics.Registries.`,
    find: anyOf(
      customSettings(/^com\.mendix\.(core\.UseMimeDecoderForBase64|metrics\.(Host|Port|Items|FlushTime))$/),
      customSettings(/^com\.mendix\.metrics\.Type$/, /^(?!micrometer$)/),
    ),
  },
  {
    id: 'bcrypt-cost',
    since: ['10.0'],
    effect: 'deprecated',
    why: 'A BCrypt cost below 12 is deprecated.',
    fix: 'Raise it on the Runtime tab of the settings.',
    find: inSettings(
      ({ bcryptCost }) => bcryptCost !== undefined && bcryptCost < 12 && `The BCrypt cost is ${bcryptCost}.`,
    ),
  },
  {
    id: 'java-21-required',
    since: ['10.21'],
    effect: 'stops',
    page: GUIDES[10],
    why: 'Only Java 21 is supported.',
    fix: 'Choose Java 21 on the Runtime tab of the settings, which is possible from 9.24.23, and install it on your own servers.',
    find: inSettings(
      (_, { inventory: { javaVersion = 21 } }) => javaVersion < 21 && `The app runs on Java ${javaVersion}.`,
    ),
  },
  {
    id: 'user-agent-settings',
    since: ['10.21'],
    effect: 'changes',
    why: 'The client detects the type of device, and the patterns for user agents are ignored.',
    fix: REMOVE,
    find: customSettings(/^(com\.mendix\.core\.)?(Phone|Tablet)UserAgentRegEx$/),
  },
  {
    id: 'mpr-v2',
    since: ['11.0'],
    effect: 'changes',
    why: 'Studio Pro converts the app to MPR v2, which keeps each document in a file of its own.',
    fix: 'Merge open branches first, and commit the folder mprcontents with the .mpr.',
    find: ({ app: { stored }, folder }) =>
      hitsAt(
        { file: `${stored.name}.mpr` },
        folder !== undefined && stored.format === 'v1' && 'The app is stored as MPR v1.',
      ),
  },
  {
    id: 'security-manager',
    since: ['11.0'],
    effect: 'stops',
    page: GUIDES[11],
    why: 'The Java security manager is no longer supported.',
    fix: 'Remove -Djava.security.manager and -Djava.security.policy, on your own servers too.',
    find: inConfigurations(
      ({ jvmParameters }) =>
        /-Djava\.security\.(manager|policy)\b/.test(jvmParameters) && 'Turns on the security manager.',
    ),
  },
  {
    id: 'doubled-jar',
    since: ['11.0'],
    effect: 'changes',
    why: 'Studio Pro warns of a Java library that the app has twice. Which one runs is chance.',
    fix: 'Delete this copy, and test the modules that need it.',
    find: doubledJars,
  },
  {
    id: 'sql-server-driver',
    since: ['11.0'],
    effect: 'changes',
    why: 'Mendix moves to version 12.10 of the SQL Server driver. With integrated security, your own copy may have to match.',
    fix: 'Update the driver in userlib if you use integrated security.',
    find: ({ inventory }) =>
      inventory.jars.flatMap(({ artifact, version, file, managed }) => {
        const isOlder = /^(mssql-jdbc|sqljdbc\d*)$/.test(artifact) && compareVersions(version, '12.10') < 0;
        return file && !managed && isOlder ? hitsAt({ file }, 'Is an older SQL Server driver.') : [];
      }),
  },
  {
    id: 'system-context-tasks',
    since: ['11.0'],
    effect: 'stops',
    page: GUIDES[11],
    why: 'The setting System context tasks is removed. A queued task runs with the rights of whoever queued it.',
    fix: 'Turn it off on the Runtime tab of the settings, and test the task queues.',
    find: inSettings(({ runsTasksAsSystem }) => runsTasksAsSystem && 'System context tasks is on.'),
  },
  {
    id: 'settings-removed-in-11',
    since: ['11.0'],
    effect: 'changes',
    why: 'Three settings that kept older behaviour of objects are removed.',
    fix: `Test the app without it. ${REMOVE}`,
    find: customSettings(
      /^(ObjectManagement\.StrictChangeBehavior|Microflows\.RemoveVariableOnDeleteObjectsActivity|Objects\.SetSystemAttributesOnChange)$/,
    ),
  },
  {
    id: 'delete-from-storage',
    since: ['11.0'],
    effect: 'deprecated',
    why: 'true and false are deprecated for com.mendix.storage.PerformDeleteFromStorage.',
    fix: 'Use NoFiles, TemporaryFiles or AllFiles.',
    find: customSettings(/^com\.mendix\.storage\.PerformDeleteFromStorage$/, /^(true|false)$/i),
  },
  {
    id: 'mysql-url',
    since: ['11.0'],
    effect: 'stops',
    why: 'A DatabaseJdbcUrl may no longer start with jdbc:mysql:.',
    fix: 'Start it with jdbc:mariadb:.',
    find: customSettings(/^DatabaseJdbcUrl$/, /^jdbc:mysql:/),
  },
  {
    id: 'old-database-version',
    since: ['11.4'],
    effect: 'changes',
    page: 'releasenotes/studio-pro/11.2',
    why: 'MariaDB 10.5, MySQL 8.0 and SQL Server 2019 are no longer supported.',
    fix: 'Check the version of the database, which the app does not store.',
    find: inConfigurations(
      ({ databaseType }) => /^(MySql|SqlServer)$/.test(databaseType) && `Uses a database of the type ${databaseType}.`,
    ),
  },
  {
    id: 's3-storage',
    since: ['10.24.14', '11.6'],
    effect: 'changes',
    page: GUIDES[11],
    why: "The new S3 library needs the bucket's own region, has no V2 signatures, and encrypts only with AES.",
    fix: 'Check the region and endpoint. Rewrite files that have another cipher before you upgrade.',
    find: customSettings(/^com\.mendix\.storage\.s3\.(Region|EndPoint|UseV2Auth|EncryptionKeys)$/),
  },
  {
    id: 'java-21-deprecated',
    since: ['11.14'],
    effect: 'deprecated',
    removedIn: '12.0',
    why: 'Java 21 goes in Mendix 12.',
    fix: 'Choose Java 25 on the Runtime tab of the settings.',
    find: inSettings((_, { inventory: { javaVersion = 25 } }) => javaVersion < 25 && 'The app is not on Java 25 yet.'),
  },
  {
    id: 'sap-hana-driver',
    since: ['11.15'],
    effect: 'stops',
    why: 'The runtime no longer comes with the driver for SAP HANA.',
    fix: 'Add the ngdbc library to the app.',
    find: inConfigurations(({ databaseType }, { inventory }) => {
      const hasDriver = inventory.jars.some(({ artifact }) => artifact === 'ngdbc');
      return databaseType === 'SapHana' && !hasDriver && 'Uses SAP HANA, and has no driver for it.';
    }),
  },
]);

/** The copy to keep, which gets no finding, is a managed one if there is any, and else the newest. */
function doubledJars({ inventory }: UpgradeContext): Hit[] {
  const doubled = inventory.jars
    .filter((jar) => jar.doubled)
    .sort((a, b) => Number(b.managed) - Number(a.managed) || compareVersions(b.version, a.version));
  const nameOf = ({ file, artifact, version }: Jar): string => file ?? `the managed ${artifact} ${version}`;
  return doubled.flatMap((jar, index): Hit[] => {
    const kept = doubled.slice(0, index).find((other) => isSameLibrary(jar, other));
    if (!kept) return [];
    const needed = jar.neededBy.length > 0 ? ` This copy is for ${jar.neededBy.join(', ')}.` : '';
    const message = `${jar.artifact} is also in ${nameOf(kept)}.${needed}`;
    const isNewer = compareVersions(jar.version, kept.version) > 0;
    const fix = isNewer ? 'Raise the managed dependency to the version of this copy, and delete the copy.' : undefined;
    return [{ place: jar.file ? { file: jar.file } : SETTINGS, message, fix }];
  });
}
