import { expect, it } from 'vitest';
import { maskText } from '../../src/platform/secrets/index.ts';

it.each([
  ['Server=db;Password=Tr0ub$dor99;', 'Server=db;Password=***;'],
  ['Server=db;Password = two words&more;Pooling=true', 'Server=db;Password = ***;Pooling=true'],
  ['Server=db; Password = Winter2025', 'Server=db; Password = ***'],
  ['https://svc:P@ssw0rd;123@host/a@b', 'https://svc:***@host/a@b'],
  [`https://svc:${'long'.repeat(80)}@host`, 'https://svc:***@host'],
  ['jdbc:sqlserver://db:1433;user=sa;password=P@ssw0rd123', 'jdbc:sqlserver://db:1433;user=sa;password=***'],
  ['https://host/?token=a$b@c&page=2', 'https://host/?token=***&page=2'],
  ['<login user="a" password="Winter2025"/>', '<login user="a" password="***"/>'],
  ['password: W1nter$now', 'password: ***'],
])('masks the whole secret in %s', (text, masked) => {
  expect(maskText(text)).toBe(masked);
});

it.each([
  '[Password=$Login/Password]',
  'Password = @Shop.DbPassword;',
  'https://{1}:{2}@host/?token={3}',
  'http://host:8080?mail=a@b.nl',
])('leaves %s alone, which holds none', (text) => {
  expect(maskText(text)).toBe(text);
});
