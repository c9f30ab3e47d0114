import type { ReactElement, ReactNode } from 'react';
import { useTheme, setTheme } from '../../../ui/theme';

export function Header({ children }: { children?: ReactNode }): ReactElement {
  const other = useTheme(({ theme }) => (theme === 'dark' ? 'light' : 'dark'));
  return (
    <header className="header">
      <a className="brand" href="#">
        <img src="./icon.svg" alt="" width={24} height={24} />
        Lockstep
      </a>
      <div className="header-middle">{children}</div>
      <button
        className="quiet"
        aria-label={`Switch to the ${other} theme`}
        title={`Switch to the ${other} theme`}
        onClick={() => setTheme(other)}
      >
        <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden>
          <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" strokeWidth="1.5" />
          <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
        </svg>
      </button>
    </header>
  );
}
