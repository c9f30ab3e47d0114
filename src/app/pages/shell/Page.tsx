import { type ReactElement, type ReactNode, useEffect } from 'react';
import { Header } from './Header';
import { SiteLinks } from './SiteLinks';

/** The frame of a page that is read from top to bottom. */
export function Page({ title, lead, children }: { title: string; lead: ReactNode; children: ReactNode }): ReactElement {
  useEffect(() => {
    document.title = `${title} · Lockstep`;
    scrollTo(0, 0);
  }, [title]);
  return (
    <>
      <Header>
        <SiteLinks />
      </Header>
      <main className="page stack">
        <div className="stack">
          <h1>{title}</h1>
          <p>{lead}</p>
        </div>
        {children}
      </main>
    </>
  );
}
