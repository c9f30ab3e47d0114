import { type ReactElement, useState } from 'react';
import { GLOSSARY } from '../../../course/glossary';
import { Table } from '../../../ui/Table';
import { Page } from '../shell/Page';

export default function GlossaryPage(): ReactElement {
  const [sought, setSought] = useState('');
  const terms = GLOSSARY.filter(({ cuda, wgsl, note }) =>
    `${cuda} ${wgsl} ${note}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  return (
    <Page title="From CUDA to WGSL" lead="The editor shows these too: rest the pointer on a word of either language.">
      <input
        type="search"
        aria-label="Find a term"
        placeholder="Find a term"
        value={sought}
        onChange={({ target }) => setSought(target.value)}
      />
      <div className="panel wide-table" tabIndex={0}>
        <Table
          aria-label="Glossary"
          head={['CUDA', 'WGSL', 'Note']}
          classes={['mono', 'mono', 'long']}
          rows={terms.map(({ cuda, wgsl, note }) => [cuda, wgsl, note])}
        />
        {!terms.length && <p className="empty">No term has “{sought.trim()}” in it.</p>}
      </div>
    </Page>
  );
}
