import { type Cases, custom, jar, type Spec } from '../kit.ts';

const database = (DatabaseType: string): Spec => ({ configuration: { DatabaseType } });
const deepLinks: Spec = { modules: { DeepLink: {}, SAML20: {} } };
const jars = (...coordinates: string[]): Spec => ({
  files: Object.fromEntries(
    coordinates.map((each) => [`userlib/${each.split(':').slice(1).join('-')}.jar`, jar(each)]),
  ),
});

export const settings: Cases = {
  'settings-removed-in-8': [
    custom('com.mendix.storage.s3.PerformDeleteFromStorage'),
    custom('com.mendix.storage.PerformDeleteFromStorage'),
  ],
  'same-site-cookies': [deepLinks, { ...deepLinks, ...custom('com.mendix.core.SameSiteCookies', 'Lax') }],
  subversion: [{ files: { '.svn/wc.db': '' } }, { files: { '.git/HEAD': '' } }],
  db2: [database('Db2'), database('PostgreSql')],
  'sql-server-encryption': [database('SqlServer'), custom('DatabaseUseSsl', 'false', { DatabaseType: 'SqlServer' })],
  'settings-removed-in-10': [
    custom('com.mendix.metrics.Type', 'statsd'),
    custom('com.mendix.metrics.Type', 'micrometer'),
  ],
  'bcrypt-cost': [
    { runtime: { HashAlgorithm: 'BCrypt', BcryptCost: 10 } },
    { runtime: { HashAlgorithm: 'SSHA256', BcryptCost: 10 } },
  ],
  'java-21-required': [{ runtime: { JavaVersion: 'Java17' } }, { runtime: { JavaVersion: 'Java21' } }],
  'user-agent-settings': [custom('PhoneUserAgentRegEx', 'iPhone'), custom('UserAgent', 'iPhone')],
  'mpr-v2': [{ format: 'v1' }, { format: 'v2' }],
  'security-manager': [
    { configuration: { ExtraJvmParameters: '-Xmx1g -Djava.security.manager' } },
    { configuration: { ExtraJvmParameters: '-Djava.security.debug=all' } },
  ],
  'doubled-jar': [jars('junit:junit:4.11', 'junit:junit:4.12'), jars('com.a:annotations:1.0', 'com.b:annotations:2.0')],
  'sql-server-driver': [
    jars('com.microsoft.sqlserver:mssql-jdbc:9.4.0.jre11'),
    jars('com.microsoft.sqlserver:mssql-jdbc:12.10.0.jre11'),
  ],
  'system-context-tasks': [
    { runtime: { UseSystemContextForBackgroundTasks: true } },
    { runtime: { UseSystemContextForBackgroundTasks: false } },
  ],
  'settings-removed-in-11': [custom('Objects.SetSystemAttributesOnChange'), custom('Objects.Other')],
  'delete-from-storage': [
    custom('com.mendix.storage.PerformDeleteFromStorage'),
    custom('com.mendix.storage.PerformDeleteFromStorage', 'AllFiles'),
  ],
  'mysql-url': [
    custom('DatabaseJdbcUrl', 'jdbc:mysql://db/shop'),
    custom('DatabaseJdbcUrl', 'jdbc:mariadb://mysql/shop'),
  ],
  'old-database-version': [database('MySql'), database('Hsqldb')],
  's3-storage': [custom('com.mendix.storage.s3.UseV2Auth'), custom('com.mendix.storage.azure.Container', 'files')],
  'java-21-deprecated': [{ runtime: { JavaMajorVersion: '21' } }, { runtime: { JavaMajorVersion: '25' } }],
  'sap-hana-driver': [database('SapHana'), { ...database('SapHana'), ...jars('com.sap.cloud.db.jdbc:ngdbc:2.19.15') }],
};
