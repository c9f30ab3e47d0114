import type { ReactElement } from 'react';
import { useWorkbench } from '../state/workbench';

const LANGUAGES = { wgsl: 'WGSL', cuda: 'CUDA' };

/** Opens the lesson or the exercise at this address in the other language. Each language keeps its own draft. */
export function LanguageSwitch({ address }: { address: string }): ReactElement {
  const current = useWorkbench(({ experiment }) => (experiment.workload === 'cuda' ? 'cuda' : 'wgsl'));
  return (
    <div className="row" role="group" aria-label="Language">
      {Object.entries(LANGUAGES).map(([language, name]) => (
        <button
          key={language}
          className="small"
          aria-pressed={language === current}
          onClick={() => language === current || (location.hash = `${address}/${language}`)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
