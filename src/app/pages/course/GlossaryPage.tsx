import { type ReactElement, useState } from 'react';
import { GLOSSARY } from '../../../course/glossary';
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
        <table aria-label="Glossary">
          <thead>
            <tr>
              <th>CUDA</th>
              <th>WGSL</th>
              <th>Note</th>
            </tr>
          </thead>
          <tbody>
            {terms.map(({ cuda, wgsl, note }) => (
              <tr key={cuda}>
                <td className="mono">{cuda}</td>
                <td className="mono">{wgsl}</td>
                <td className="long">{note}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {!terms.length && <p className="empty">No term has “{sought.trim()}” in it.</p>}
      </div>
    </Page>
  );
}
