import { tokenize } from '../../../language/syntax/lexer.ts';

const FNV_PRIME = 16777619;
/** The names of variables, and settings that do not change what a step is about. */
const INCIDENTAL = /^(variables?|otherVariable|languageVariable|title|options|format)$/;

/** The same for two actions or conditions that differ only in names of variables, white space, flags and texts for the user. */
export function hashOfStep(value: unknown, seed: number): number {
  if (typeof value === 'string') return withText(value, seed);
  if (typeof value !== 'object' || value === null) return seed;
  let hash = seed;
  for (const [field, inner] of Object.entries(value)) {
    // Of a text, only the form without a language counts: that is a URL, a body or a query.
    if (field === 'text') hash = hashOfStep(inner[''], hash);
    else if (!INCIDENTAL.test(field)) hash = hashOfStep(inner, hash);
  }
  return hash;
}

function withText(text: string, seed: number): number {
  const bare = text.includes('$') ? withoutVariables(text) : text.replace(/\s+/g, '');
  let hash = Math.imul(seed, FNV_PRIME);
  for (let at = 0; at < bare.length; at++) hash = Math.imul(hash ^ bare.charCodeAt(at), FNV_PRIME);
  return hash;
}

function withoutVariables(text: string): string {
  return tokenize(text, 'xpath').reduce((bare, token) => (token.kind === 'variable' ? bare : bare + token.text), '');
}
