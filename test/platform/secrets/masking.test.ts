import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { maskExpression } from '../../../src/app/language/masking.ts';
import { tokenize } from '../../../src/app/language/syntax/lexer.ts';
import { findSecrets, maskText, namesSecret, secretLines } from '../../../src/platform/secrets/index.ts';
import { RANDOM, readCorpus, SECRET } from './corpus.ts';

const cases = ['secret-forms.txt', 'ordinary-lines.txt'].flatMap((file) => readCorpus(file));

it.each(cases)('as $masker: $text', ({ mask, text, expected }) => {
  expect(mask(text)).toBe(expected);
});

describe.each(['tulp83Fiets', 'Zomer2024', 'x7Kp2mQ9vL'])('with the password %s', (password) => {
  const forms = readCorpus('secret-forms.txt', password).filter(({ text }) => text.includes(password));

  it.each(forms)('as $masker: $text', ({ mask, text, expected }) => {
    expect(mask(text)).toBe(expected);
  });
});

it('says where each secret is, and what gave it away', () => {
  const text = `host: db\npassword: ${SECRET}\nurl: https://app:${RANDOM}@db\n`;
  const found = findSecrets(text).map(({ start, end, kind }) => [text.slice(start, end), kind]);
  expect(found).toEqual([
    [SECRET, 'named value'],
    [RANDOM, 'url'],
  ]);
  expect(secretLines(text)).toEqual([2, 3]);
});

it("knows the rule set's token forms", () => {
  expect(maskText(`id ${'AKIA'}QWERTYUIOPASDFGH here`)).toBe('id *** here');
});

it('finds a token whose digits are all in its short parts', () => {
  const token = ['xoxb', '1234567890', '9876543210', 'abcdefghijklmnopqrstuvwx'].join('-');
  expect(maskText(`use ${token} here`)).toBe('use *** here');
});

it('hides a long value to its end', () => {
  expect(maskText(`token = "${RANDOM.repeat(500)}";`)).toBe('token = "***";');
  expect(maskText(`https://svc:${'long'.repeat(80)}@host`)).toBe('https://svc:***@host');
});

it('tells the names of secrets from names about them', () => {
  const names = ['ApiKey', 'X-Auth-Token', 'client_secret', 'TokenEndpoint', 'SortKey', 'Secretary'];
  expect(names.filter(namesSecret)).toEqual(['ApiKey', 'X-Auth-Token', 'client_secret']);
});

describe("a password manager's passwords", () => {
  const characters = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'];
  const generate = (symbols: string) => {
    const unit = fc.constantFrom(...characters, ...symbols);
    return fc.sample(fc.noBias(fc.string({ unit, minLength: 14, maxLength: 24 })), 500);
  };
  const passwords = [...generate(''), ...generate('!@#$%^&*')];

  it.each([
    ['db.password=§', 'configuration', 0.995],
    ['String DB_PASSWORD = "§";', 'code', 0.995],
    ['The password for MxAdmin is § now.', 'text', 0.98],
    ['API key §', 'text', 0.97],
    ['key = "§"', 'code', 0.97],
  ])('are hidden in %s', (form, syntax, share) => {
    const isHidden = (password) => !maskText(form.split('§').join(password), syntax).includes(password.slice(3, -3));
    expect(passwords.filter(isHidden).length / passwords.length).toBeGreaterThanOrEqual(share);
  });

  it('are told from variables that start as they do', () => {
    expect(maskText('password=$qpB9XcjhzzHDh', 'configuration')).toBe('password=***');
    for (const name of ['$SFTP_PW_UAT_v2', '$azAdB2cClientSecret', '@MxSSO.JWTKeyPW', '$dbPwdB64Enc'])
      expect(maskText(`password=${name}`, 'configuration')).toBe(`password=${name}`);
  });
});

describe('on any text', () => {
  const options = { seed: 1, numRuns: 1500 };
  const lines = fc.constantFrom(...cases.map(({ text }) => text));
  const documents = fc
    .array(lines, { maxLength: 6 })
    .chain((parts) => fc.constantFrom(parts.join('\n'), parts.join('\r\n')));
  const pieces = fc.constantFrom(...cases.flatMap(({ text }) => text.split(/\b/)));
  const scraps = fc.array(fc.oneof(pieces, lines, fc.string()), { maxLength: 12 }).map((parts) => parts.join(''));
  const syntaxes = fc.constantFrom('text', 'code', 'configuration');

  it('keeps the lines', () => {
    const breaksOf = (text: string) => text.replace(/[^\r\n]/g, '');
    const keeps = (text, syntax) => breaksOf(maskText(text, syntax)) === breaksOf(text);
    fc.assert(fc.property(fc.oneof(documents, scraps), syntaxes, keeps), options);
  });

  it('changes nothing the second time', () => {
    const settles = (text, syntax) => {
      const masked = maskText(text, syntax);
      expect(maskText(masked, syntax)).toBe(masked);
    };
    fc.assert(fc.property(fc.oneof(documents, scraps), syntaxes, settles), options);
  });

  it("changes only the inside of an expression's literals", () => {
    const outside = (expression: string) =>
      tokenize(expression, 'xpath')
        .map(({ kind, text }) => (/string|comment/.test(kind) ? '§' : text))
        .join(' ');
    const keeps = (name, text) => outside(maskExpression(name, text)) === outside(text);
    fc.assert(fc.property(fc.constantFrom('', 'Password', 'Token'), scraps, keeps), options);
  });

  // Each would time out if the time grew with the square of the length.
  it.each([
    ' ',
    '\n',
    'a',
    'a1',
    "'",
    '(',
    '|',
    'pwd=',
    'pwd="',
    'token ',
    '://a:',
    'curl ',
    'eyJ-',
    'xoxb-1-',
    'user1!',
    'login(',
    'admin:a1b2c3 ',
    'password of a ',
    'Cookie: a=',
  ])('ends on 50,000 characters of %j', (piece) => {
    const text = `password ${piece.repeat(50_000 / piece.length)}@`;
    expect(maskText(text).split('\n')).toHaveLength(text.split('\n').length);
    expect(maskExpression('', `'${text}'`)).toMatch(/^'password/);
  });
});
