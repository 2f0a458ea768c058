import { posix } from 'node:path';
import { brief, lettersOf } from '../../../platform/text.ts';
import { MAX_DESCRIPTORS_MB, readArchive } from '../../mpr/library-files.ts';

/** A Maven coordinate. The group and the version are empty where they are not known. */
export interface Coordinate {
  group: string;
  artifact: string;
  version: string;
}

const DESCRIPTORS = /^META-INF\/(MANIFEST\.MF|maven\/[^/]+\/[^/]+\/pom\.properties)$/i;

/** Common libraries whose jars, built without Maven, do not name their group. */
const GROUPS: [artifact: RegExp, group: string][] = [
  [/^bc(prov|pkix|pg|mail|util)-jdk/, 'org.bouncycastle'],
  [/^poi(-|$)/, 'org.apache.poi'],
  [/^xmlbeans$/, 'org.apache.xmlbeans'],
  [/^junit$/, 'junit'],
  [/^hamcrest(-|$)/, 'org.hamcrest'],
  [/^mockito-/, 'org.mockito'],
  [/^postgresql$/, 'org.postgresql'],
  [/^hsqldb$/, 'org.hsqldb'],
  [/^mssql-jdbc$/, 'com.microsoft.sqlserver'],
  [/^mysql-connector-java$/, 'mysql'],
  [/^commons-httpclient$/, 'commons-httpclient'],
  [/^xercesImpl$/, 'xerces'],
  [/^xalan$/, 'xalan'],
  [/^sshj$/, 'com.hierynomus'],
  [/^spring-(aop|beans|context|core|expression|jcl|jdbc|tx|web|webmvc)$/, 'org.springframework'],
  [/^kotlin-(stdlib|reflect)/, 'org.jetbrains.kotlin'],
  [/^(java-jwt|jwks-rsa)$/, 'com.auth0'],
  [/^ok(http|http-tls)$/, 'com.squareup.okhttp3'],
  [/^okio(-jvm)?$/, 'com.squareup.okio'],
  [/^google-api-client/, 'com.google.api-client'],
  [/^google-http-client/, 'com.google.http-client'],
  [/^google-oauth-client/, 'com.google.oauth-client'],
  [/^guice$/, 'com.google.inject'],
  [/^commons-logging$/, 'commons-logging'],
  [/^nekohtml$/, 'net.sourceforge.nekohtml'],
  [/^xml-apis(-ext)?$/, 'xml-apis'],
  [/^batik-/, 'org.apache.xmlgraphics'],
];

/** What a jar is, by its Maven descriptor, else by its name and manifest. */
export function identifyJar(folder: string, file: string): Coordinate & { fault?: string } {
  const named = coordinateInName(file);
  const { value: archive, fault } = readArchive(folder, file, DESCRIPTORS, MAX_DESCRIPTORS_MB);
  if (!archive) return { ...named, fault };
  const descriptors = [...archive.texts].map(([path, text]) => ({ path, fields: fieldsIn(text) }));
  const poms = descriptors.map(({ fields }) => ({
    group: fields.get('groupId') ?? '',
    artifact: fields.get('artifactId') ?? '',
    version: fields.get('version') ?? '',
  }));
  // A jar also holds the descriptors of the libraries that were merged into it.
  const own =
    poms.find(({ artifact }) => artifact === named.artifact) ??
    poms.find(({ artifact }) => artifact && lettersOf(named.artifact).endsWith(lettersOf(artifact)));
  if (own) return own;
  const manifest = descriptors.find(({ path }) => /\.MF$/i.test(path))?.fields;
  const version = named.version || manifest?.get('Implementation-Version') || manifest?.get('Bundle-Version') || '';
  return { ...named, version };
}

/** Of `commons-io-2.6.jar` or `httpclient_4.4.1.jar`. */
export function coordinateInName(file: string): Coordinate {
  const { name } = posix.parse(file);
  const split = name.search(/[-_]v?\d{1,12}(\.|$)(?!\d{1,3}-api)/);
  const artifact = split > 0 ? name.slice(0, split) : name;
  const written = name.slice(artifact.length + 1).replace(/^v/, '');
  const group = GROUPS.find(([pattern]) => pattern.test(artifact))?.[1] ?? '';
  // Bouncy Castle's own downloads write 1.64 as 164.
  const version = group === 'org.bouncycastle' ? written.replace(/^1(?=\d\d$)/, '1.') : written;
  return { group, artifact, version };
}

/** The lines `key=value` of a properties file, or `Key: value` of a manifest. */
function fieldsIn(text: string): Map<string, string> {
  return new Map(
    text.split('\n').map((line) => {
      const split = line.search(/[=:]/);
      return [line.slice(0, split).trim(), brief(line.slice(split + 1).trim())];
    }),
  );
}
