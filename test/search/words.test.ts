import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { analyze } from '../../src/search/analyzer.ts';
import { entriesOf } from '../../src/search/postings.ts';
import { Speller } from '../../src/search/speller.ts';
import { hashTerm, termsOf, wordsOf } from '../../src/search/words.ts';

describe('terms', () => {
  it.each([
    ['Committing', 'commit', []],
    ['the', undefined, []],
    ["doesn't", 'not', []],
    ['cannot', 'not', []],
    ['Café', 'cafe', []],
    ['Größe', 'gross', []],
    ['보고서를', '보고서를', ['보고', '보고서', '고서', '서를']],
    ['XPath', 'xpath', []],
    ['CE0463', 'ce0463', []],
    ['9.10.1', '9.10.1', ['9.10']],
    ['sub-microflow', 'submicroflow', ['sub', 'microflow']],
    ['Core.addWebSocket', 'coreaddwebsocket', ['core', 'addwebsocket', 'add', 'web', 'socket']],
  ])('of %s', (word, whole, parts) => {
    expect(termsOf(word)).toEqual({ whole, parts });
  });

  it.each([
    ['hasło', 'haslo'],
    ['søknad', 'soknad'],
    ['Łódź', 'lodz'],
    ['Đakovo', 'dakovo'],
    ['Ærø', 'aero'],
    ['cœur', 'coeur'],
    ['kullanıcı', 'kullanici'],
    ['İPTAL', 'iptal'],
    ['Þjóð', 'thjod'],
    ['STRAẞE', 'strasse'],
    ['zmieńHasło', 'zmienHaslo'],
  ])('of %s are those of %s', (word, typed) => {
    expect(termsOf(word)).toEqual(termsOf(typed));
  });

  it('are the same in the index as in a query, for any text', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'grapheme', maxLength: 6 }),
      fc.constantFrom(' ', '.', '-', '_', "'", '’', 'isMatch', 'commits'),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        const body = pieces.join('');
        const postings = analyze([{ fields: { body }, embedded: body }]);
        const terms = wordsOf(body).flatMap((word) => [termsOf(word).whole ?? [], termsOf(word).parts].flat());
        expect(terms.filter((term) => entriesOf(postings, hashTerm(term)).length !== 1)).toEqual([]);
      }),
    );
  });
});

describe('the speller', () => {
  const counts: Record<string, number> = {
    length: 50,
    widget: 900,
    months: 40,
    mounts: 3,
    enumeration: 200,
    rest: 500,
  };
  const speller = new Speller();
  speller.learn(Object.keys(counts));

  it.each([
    ['lenght', 'length'],
    ['widgit', 'widget'],
    ['monts', 'months'],
    ['enumaratoin', 'enumeration'],
    ['midget', undefined],
    ['wodgit', undefined],
    ['rst', undefined],
  ])('reads %s as %s', (typo, word) => {
    expect(speller.correct(typo, (candidate) => counts[candidate])).toBe(word);
  });
});
