// What every page of the site has: the top bar, and the sign-in of a server that has a token.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, type Parent, Problem } from './basics.tsx';
import { onSubmit, useWindowEvent } from './hooks.ts';
import { TOKEN_NEEDED } from './http.ts';
import { currentToken, keepToken } from './token.ts';

const SECTIONS = { explorer: 'Explorer', dashboard: 'Dashboard' };

interface TopBarProps extends Parent {
  /** The part of the site that this is, on a server that has both. */
  section?: keyof typeof SECTIONS;
  lead?: ComponentChildren;
}

export function TopBar({ section, lead, children }: TopBarProps): VNode {
  return (
    <header class="top">
      {lead}
      <span class="brand">
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <rect width="32" height="32" rx="8" />
          <path d="M8 22V10l8 8 8-8v12" />
        </svg>
        <span>mxpert</span>
      </span>
      {section && (
        <nav class="sections" aria-label="Site">
          {Object.entries(SECTIONS).map(([path, label]) => (
            <a href={path} aria-current={path === section ? 'page' : undefined}>
              {label}
            </a>
          ))}
        </nav>
      )}
      <div class="row end">
        {children}
        {currentToken() !== undefined && <Button onClick={signOut}>Sign out</Button>}
      </div>
    </header>
  );
}

/** The reload leaves nothing of what was shown in the page. */
function signOut(): void {
  keepToken(undefined);
  history.replaceState(null, '');
  location.reload();
}

/** What a header can carry. `fetch` throws on the rest, which would pass for a server that is down. */
const SENDABLE = /^[!-~\u00a1-\u00ff]+$/;

/** Shows its children until the server asks for a token, and again once one is given. */
export function SignedIn({ children }: Parent): ComponentChildren {
  const [refusal, setRefusal] = useState<{ problem?: string }>();
  const field = useRef<HTMLInputElement>(null);
  useWindowEvent(TOKEN_NEEDED, () => {
    setRefusal({ problem: currentToken() === undefined ? undefined : 'The server did not accept that token.' });
    keepToken(undefined);
  });
  useLayoutEffect(() => refusal && field.current?.focus(), [refusal]);
  if (!refusal) return children;

  const signIn = onSubmit(({ token = '' }) => {
    if (!SENDABLE.test(token.trim()))
      return setRefusal({ problem: 'A token holds no spaces, and only Latin characters.' });
    keepToken(token.trim());
    setRefusal(undefined);
  });
  return (
    <>
      <TopBar />
      <main class="centered">
        <form class="card sign-in" method="post" onSubmit={signIn}>
          <h1>This server needs a token</h1>
          <p class="muted">
            Enter the value of <code>MXPERT_TOKEN</code>, or of <code>MXPERT_READ_TOKEN</code> to look without changing
            anything.
          </p>
          <label for="token">Token</label>
          <input
            ref={field}
            id="token"
            name="token"
            type="password"
            autocomplete="current-password"
            required
            aria-describedby="token-problem"
          />
          <Problem id="token-problem" error={refusal.problem} />
          <button type="submit" class="primary">
            Sign in
          </button>
          <p class="muted small">The token is kept in this tab until you close it.</p>
        </form>
      </main>
    </>
  );
}
