import type { ComponentProps, ReactElement } from 'react';
import Markdown from 'react-markdown';

function Link({ href, children }: ComponentProps<'a'>): ReactElement {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** A teacher's Markdown. HTML in it stays text, and a picture becomes a link, so that nothing is fetched. */
export function Prompt({ text }: { text: string }): ReactElement {
  return (
    <div className="prose prompt">
      <Markdown components={{ a: Link, img: ({ src, alt }) => <Link href={src}>{alt || 'Picture'}</Link> }}>
        {text}
      </Markdown>
    </div>
  );
}
