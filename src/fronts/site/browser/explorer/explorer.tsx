import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { PICTURE_STYLE } from '../../../../app/render/pictures/style.ts';
import { Button, Empty, IconButton, type Parent } from '../ui/basics.tsx';
import { TopBar } from '../ui/frame.tsx';
import { useSearchKey, useTitle, useWindowEvent } from '../ui/hooks.ts';
import { own, View } from './names.tsx';
import { ElementPage } from './pages/element.tsx';
import type { Page } from './pages.ts';
import { useRoute } from './route.ts';
import { Sidebar } from './sidebar.tsx';
import { useView } from './source.ts';

const pictureStyle = new CSSStyleSheet();
pictureStyle.replaceSync(PICTURE_STYLE);
document.adoptedStyleSheets = [pictureStyle];

interface ExplorerProps extends Parent {
  pages: Record<string, Page>;
  section?: 'explorer';
  /** Shown above every page. */
  notices?: ComponentChildren;
}

/** The explorer on any source. Its children go in the top bar. */
export function Explorer({ pages, section, notices, children }: ExplorerProps): VNode {
  const route = useRoute();
  const loaded = useView({ view: 'app' });
  const main = useRef<HTMLElement>(null);
  // Only a narrow window hides the sidebar.
  const [showsSidebar, setShowsSidebar] = useState(false);
  const page = route.target ? undefined : own(pages, route.page);
  const app = loaded.data?.data;
  const focusMain = (): void => main.current?.focus({ preventScroll: true });

  useTitle(route.target?.name ?? page?.title, app?.name);
  useSearchKey(() => {
    setShowsSidebar(true);
    document.getElementById('find')?.focus();
  });
  useWindowEvent('keydown', ({ key }: KeyboardEvent) => key === 'Escape' && setShowsSidebar(false));
  useLayoutEffect(() => {
    if (showsSidebar && document.activeElement === document.body) document.getElementById('find')?.focus();
  }, [showsSidebar]);
  // Runs for each new page.
  useEffect(() => {
    setShowsSidebar(false);
    // The link that had the focus has gone with its page, or is about to be hidden.
    if (document.activeElement === document.body || showsSidebar) focusMain();
  }, [route.entry]);

  const lead = (
    <>
      <Button class="skip" onClick={focusMain}>
        Skip to the page
      </Button>
      <span class="narrow-only">
        <IconButton
          icon={showsSidebar ? 'close' : 'menu'}
          label="Search and browse"
          aria-expanded={showsSidebar}
          onClick={(): void => setShowsSidebar(!showsSidebar)}
        />
      </span>
    </>
  );
  return (
    <>
      <TopBar section={section} lead={lead}>
        {app && (
          <span class="app-name">
            <strong>{app.name}</strong>{' '}
            <span class="muted">Mendix {app.mendixVersion.split('.').slice(0, 3).join('.')}</span>
          </span>
        )}
        {children}
      </TopBar>
      <div class={`explorer ${showsSidebar ? 'with-sidebar' : ''}`}>
        {app && <Sidebar app={app} pages={pages} route={route} />}
        <main ref={main} class="stack" tabIndex={-1}>
          {notices}
          {app?.notice && <p class="notice warning">{app.notice}</p>}
          <View loaded={loaded} doing="Opening the app…">
            {(data): VNode => {
              if (route.target)
                return (
                  <ElementPage key={`${route.page} ${route.target.name}`} {...route.target} at={route.params.at} />
                );
              return page ? <page.Content route={route} app={data} /> : <Empty title="There is no such page" />;
            }}
          </View>
        </main>
      </div>
    </>
  );
}
