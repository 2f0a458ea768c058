const KEY = 'mxpert-token';

// A browser that blocks storage throws on any use of it. The token then lasts until the page is left.
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

let token = withStorage((storage) => storage.getItem(KEY)) ?? undefined;

export const currentToken = (): string | undefined => token;

export function keepToken(given: string | undefined): void {
  token = given;
  withStorage((storage) => (given === undefined ? storage.removeItem(KEY) : storage.setItem(KEY, given)));
}
