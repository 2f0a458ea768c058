import { Certainty } from './names.ts';
import { anyOf, type Secret, secretsMatching } from './secret.ts';
import { isSecretValue, looksRandom } from './values.ts';

/** An argument, without its quotes. */
const ARGUMENT = `["']?(?<secret>(?<=")[^"\\n]{1,200}(?=")|(?<=')[^'\\n]{1,200}(?=')|[^\\s"'\`-][^\\s"'\`]{0,200})`;
/** The other arguments of the same command, which may go on after a backslash. */
const OTHERS = '\\b(?:[^\\n|;]|(?<=\\\\\\r?)\\n){0,300}?\\s';

/** Each program, and what stands between its name and a password. */
const PASSWORD_AFTER: [programs: string, lead: string][] = [
  ['curl', `${OTHERS}(?:-[a-zL]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\\s:"']{0,100}:`],
  ['mysql mysqldump mysqladmin mariadb 7z', `${OTHERS}-p`],
  ['sshpass', ' -p ?'],
  ['(?:docker|podman|az|cf|oc|registry)\\slogin mongo(?:sh|dump|restore)?', `${OTHERS}-p[ =]`],
  ['sqlcmd bcp osql mosquitto_[ps]ub zip unzip', `${OTHERS}-P ?`],
  ['echo printf', ' (?:-n )?(?=\\S{1,200} ?\\|[^\\n]{0,200}(?:password-stdin|sudo -S))'],
  ['echo printf', ` ["']?\\w{1,40}:(?=\\S{1,200} ?\\| ?(?:sudo )?chpasswd)`],
  ['cf\\sauth', ' [^\\s-]\\S{0,100} (?=\\S{1,200}(?: --|`|\\r?\\n|$))'],
  ['net\\suse', `${OTHERS}/u(?:ser)?:\\S{1,100} (?!/)`],
  ['MendixSdkClient', `\\([^,\\n]{1,100}, ?(?=["'])`],
  ['sqlplus', ' \\w{1,60}/(?![^\\s@]{0,200}@)'],
  ['rabbitmqctl', ' (?:add_user|change_password) \\S{1,100} '],
  ['openssl', `${OTHERS}-k `],
  ['lftp', `${OTHERS}-u [^\\s,]{1,100},`],
  ['redis-cli', `${OTHERS}-a `],
  ['ldap(?:search|add|modify)', `${OTHERS}-w `],
  ['smbclient', `${OTHERS}-U ?[^\\s%]{1,100}%`],
  ['htpasswd', ' -\\w{0,4}b\\w{0,4} \\S{1,200} \\S{1,100} '],
  ['net\\suser', ' \\S{1,100} (?!/)'],
  ['ConvertTo-SecureString', ` (?:-String )?(?=["'])`],
  ['IDENTIFIED identified', " (?:(?:WITH|with) \\w{1,40} )?(?:BY (?!PASSWORD )|by (?='))"],
  ['requirepass masterauth', ' (?=\\S{1,200}(?:\\s{0,3}$|\\r?\\n))'],
];
// Bounded: no match reads more than 700 characters past a program's name.
const COMMANDS = PASSWORD_AFTER.map(([programs, lead]) => new RegExp(`\\b${anyOf(programs)}${lead}${ARGUMENT}`, 'dg'));
const PROGRAM = new RegExp(`\\b${anyOf(...PASSWORD_AFTER.map(([programs]) => programs))}\\b`);

/** The credential of an HTTP `Authorization` header, also where it is joined on as a second string. */
const SCHEME = /\b(?:Bearer|Basic|Token|SSWS|ApiKey) (?:["'] ?\+ ?["'])?(?<secret>[\w+/~!@#$%^&*=.-]{7,}[\w+/=!])/dg;

/** Where the header is named, or is the whole text, a credential of plain words counts too. */
const WHOLE_HEADER =
  /(?:Authorization["']?[:=,] ?["']?(?:Bearer|Token) |^Bearer (?=[a-z]+[_-][\w-]+$))(?<secret>[\w-]+)(?![^\s"'])/dg;

/** Any cookie of a header may be a session's. */
// Bounded: every repeat has a limit.
const COOKIE = /=(?<=Cookie: [^\n"']{1,300})(?<secret>[\w.%+/-]{16,500})/dg;

/** Passwords that a command line or a header gives by their place, with no name. */
export function findInCommands(text: string): Secret[] {
  const isPassword = (value: string): boolean => isSecretValue(value, Certainty.certain);
  const headers = secretsMatching(text, SCHEME, 'command', isCredential).concat(
    secretsMatching(text, WHOLE_HEADER, 'command', isPassword),
    text.includes('Cookie: ') ? secretsMatching(text, COOKIE, 'command', looksRandom) : [],
  );
  if (!PROGRAM.test(text)) return headers;
  return headers.concat(COMMANDS.flatMap((command) => secretsMatching(text, command, 'command', isPassword)));
}

function isCredential(value: string): boolean {
  const isLogin = /^[\w.@-]{1,100}:[ -~]{1,200}$/.test(Buffer.from(value.slice(0, 400), 'base64').toString('latin1'));
  return isLogin || isSecretValue(value, /\d{3}/.test(value) ? Certainty.likely : Certainty.possible);
}
