import type { ReactElement } from 'react';
import type { Warning } from '../../../agpu/report';
import { formatCount } from '../../../format/units';
import { type Forecast, type Result, failedCheckOf, succeeded } from '../../../lab/verdict/result';
import { Table } from '../../../ui/Table';
import { mismatchesOf } from '../../../workloads/check';
import { change } from '../../state/editing';
import { startRun } from '../../state/run/actions';
import { isHandout, useWorkbench } from '../../state/workbench';
import { Answers } from '../../widgets/Answers';
import { Leads } from '../../widgets/Leads';
import { TONES } from './readings';

/** The ways on from a problem that would take the model minutes. */
function LongRunChoices({ forecast: { fitting } }: { forecast: Forecast }): ReactElement {
  const fixed = useWorkbench(isHandout);
  const runSmaller = ({ param, value }: NonNullable<Forecast['fitting']>): void => {
    change({ params: { [param]: value } });
    startRun();
  };
  return (
    <div className="row">
      {fitting?.settable && !fixed && (
        <button className="small primary" onClick={() => runSmaller(fitting)}>
          Run with {formatCount(fitting.value)}
        </button>
      )}
      <button className="small" onClick={() => startRun({ patient: true })}>
        Run it all, however long
      </button>
    </div>
  );
}

function Warnings({ warnings }: { warnings: Warning[] }): ReactElement {
  return (
    <>
      {warnings.map(({ message }) => (
        <p key={message} className="callout warn">
          {message}
        </p>
      ))}
      <Leads places={warnings.flatMap(({ places }) => places)} />
    </>
  );
}

/** Why a result is not right: its message, its hazards and the first differences. Its warnings, in any case. */
export function Findings({ result }: { result: Result }): ReactElement | null {
  if (result.status === 'stopped' || (succeeded(result) && !result.warnings.length)) return null;
  if (succeeded(result))
    return (
      <div className="stack">
        <Warnings warnings={result.warnings} />
      </div>
    );
  const mismatches = mismatchesOf(failedCheckOf(result));
  const { diagnostics = [], forecast } = result.status === 'failed' || result.status === 'refused' ? result : {};
  const debuggable = result.status === 'wrong' || result.hazards.length > 0;
  const others = result.hazards.map(({ message }) => message).filter((message) => !result.message.includes(message));
  return (
    <div className="stack">
      {[...new Set([result.message, ...others])].map((message) => (
        <p key={message} className={`callout ${TONES[result.status]}`}>
          {message}
        </p>
      ))}
      {result.status === 'refused' && <Answers {...result.remedy} />}
      {forecast && <LongRunChoices forecast={forecast} />}
      <Leads places={diagnostics} hazards={debuggable ? result.hazards : undefined} />
      {mismatches.length > 0 && (
        <Table
          className="mismatches"
          aria-label="First mismatches"
          head={['Where', 'Expected', 'Actual']}
          classes={['', 'mono', 'mono bad']}
          rows={mismatches.map(({ at, expected, actual }) => [at, expected, actual])}
        />
      )}
      <Warnings warnings={result.warnings} />
    </div>
  );
}
