import { brief } from '../platform/text.ts';

/**
 * A text for a Mermaid label. Mermaid reads `#NUMBER;` as a character, so no name can end its label, or be taken for
 * HTML or Markdown. A line that holds `direction LR` anywhere would be read as that statement.
 */
export function mermaidText(text: string): string {
  return brief(text, 200).replace(
    /[^\p{L}\p{N} ./_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|(?<=direction) |\.(?= )/gu,
    (sign) => `#${sign.codePointAt(0)};`,
  );
}
