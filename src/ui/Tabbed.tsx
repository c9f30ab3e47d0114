import { Tabs } from '@base-ui/react/tabs';
import type { ReactElement, ReactNode } from 'react';

interface Props<Id extends string> {
  label: string;
  value: Id;
  onChange(id: Id): void;
  pages: { id: Id; title: string; content: ReactNode }[];
}

/** A pane of pages, each of which scrolls by itself. */
export function Tabbed<Id extends string>({ label, value, onChange, pages }: Props<Id>): ReactElement {
  return (
    <Tabs.Root className="pane" value={value} onValueChange={onChange}>
      <Tabs.List className="tabs" aria-label={label}>
        {pages.map(({ id, title }) => (
          <Tabs.Tab key={id} value={id}>
            {title}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {pages.map(({ id, content }) => (
        <Tabs.Panel key={id} value={id} className="pane-body">
          {content}
        </Tabs.Panel>
      ))}
    </Tabs.Root>
  );
}
