import { wrap } from 'comlink';
import katex from 'katex';
import 'katex/dist/katex.min.css';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { formatNumber, formatPlural } from '../../../format/units';
import { download } from '../../../ui/download';
import type { ViewProps } from '../../../ui/view';
import { Choices } from './view/Choices';
import { type Legend, decisionRule, toEquations, toJavaScript, toLatex, toPython } from './export/exports';
import type { Sum } from './formula/formula';
import type { Params } from './params';
import type { Picture } from './picture';
import { ConfusionMatrix, FrontPlot, PredictionPlot } from './view/plots';
import type { predictionsCsv } from './export/predictions';
import type { Answer } from './run';
import { isBetter } from './fitting/scores';
import './view/view.css';

const MAX_TYPESET_SYMBOLS = 5000;

type Props = ViewProps<Params, Answer, Picture>;

function Equation({ latex }: { latex: string }): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  // Not display mode, in which a long sum cannot break across lines.
  useEffect(
    () => katex.render(`\\displaystyle ${latex}`, element.current!, { throwOnError: false, strict: 'ignore' }),
    [latex],
  );
  return <div ref={element} />;
}

function Actions({
  model,
  legend,
  params,
  input,
  picture,
  send,
}: Props & { model: Sum[]; legend: Legend }): ReactElement {
  const [state, setState] = useState<{ busy?: boolean; fault?: string }>({});
  async function savePredictions(): Promise<void> {
    setState({ busy: true });
    const worker = new Worker(new URL('./export/predictions.worker.ts', import.meta.url), { type: 'module' });
    try {
      download(
        'predictions.csv',
        await wrap<typeof predictionsCsv>(worker)({ params, input, seed: picture!.seed! }, model),
        'text/csv',
      );
      setState({});
    } catch (error) {
      setState({ fault: (error as Error).message });
    } finally {
      worker.terminate();
    }
  }
  const languages = [
    ['LaTeX', 'formula.tex', toLatex],
    ['Python', 'formula.py', toPython],
    ['JavaScript', 'formula.mjs', toJavaScript],
  ] as const;
  return (
    <div className="row spread">
      <div className="row" role="group" aria-label="Save as">
        {languages.map(([language, file, write]) => (
          <button key={language} className="small" onClick={() => download(file, write(model, legend))}>
            {language}
          </button>
        ))}
        <button className="small" disabled={state.busy} onClick={savePredictions}>
          {state.busy ? 'Predicting…' : 'Predictions'}
        </button>
      </div>
      <button className="small" onClick={() => send('continue')}>
        Keep evolving
      </button>
      {state.fault && (
        <p role="alert" className="bad">
          {state.fault}
        </p>
      )}
    </div>
  );
}

function Results({
  front,
  legend,
  ...props
}: Props & { front: NonNullable<Picture['front']>; legend: Legend }): ReactElement {
  const { entries, pick, actual, baseline } = front;
  const [choice, setChoice] = useState<{ of: unknown; index: number; isBaseline?: boolean }>();
  const { index, isBaseline = false } = choice?.of === entries ? choice : { index: pick };
  const choose = (chosen: number): void => setChoice({ of: entries, index: chosen });
  const shown = isBaseline ? baseline! : entries[index];
  const baselineScore = baseline?.testScore;
  const { model, size, trainScore, testScore, undefinedRows, outcomes } = shown;
  const { classes } = legend;
  const measure = classes ? 'Accuracy' : 'R²';
  const rows = testScore === undefined ? 'training rows' : 'test rows';
  const score = (value: number): string => formatNumber(value, value > 0.9995 ? 6 : 4);
  const baselineName = classes ? 'logistic' : 'linear';
  const title = `${formatPlural(size, 'symbol')}${isBaseline ? ', the baseline' : index === pick ? ', recommended' : ''}`;
  return (
    <>
      {baselineScore !== undefined && (
        <div className="row spread">
          {isBetter(baselineScore, entries[pick].testScore!) ? (
            <p className="warn">
              The {baselineName} baseline does better on the test rows: {score(baselineScore)}, against{' '}
              {score(entries[pick].testScore!)} for the evolved formula.
            </p>
          ) : (
            <p className="caption">
              The {baselineName} baseline scores {score(baselineScore)} on the test rows.
            </p>
          )}
          <button
            className="small"
            aria-pressed={isBaseline}
            onClick={() => setChoice({ of: entries, index, isBaseline: !isBaseline })}
          >
            Show the baseline
          </button>
        </div>
      )}
      <div className="gp-formula gp-scroll" tabIndex={0} role="group" aria-label="The formula">
        {size > MAX_TYPESET_SYMBOLS ? (
          <p className="caption">With {formatPlural(size, 'symbol')}, this is too long to show. Save it below.</p>
        ) : (
          toEquations(model, legend).map((latex, formula) => <Equation key={formula} latex={latex} />)
        )}
      </div>
      {classes && <p className="caption">{decisionRule(legend)}</p>}
      <div className="row spread">
        <p>
          {measure}{' '}
          {testScore !== undefined && (
            <>
              <strong>{score(testScore)}</strong> test ·{' '}
            </>
          )}
          {score(trainScore)} training
        </p>
        <label className="row caption">
          {title}
          <input
            type="range"
            aria-label="Formula on the front"
            aria-valuetext={title}
            max={entries.length - 1}
            value={index}
            disabled={props.running}
            onChange={({ target }) => choose(Number(target.value))}
          />
        </label>
      </div>
      {undefinedRows > 0 && (
        <p className="warn">
          The formula has no value on {formatPlural(undefinedRows, 'row')}, scored as{' '}
          {classes ? 'wrong' : 'if it gave the training mean'}.
        </p>
      )}
      <div className="gp-plots">
        <FrontPlot {...{ entries, measure, baselineScore }} shown={isBaseline ? undefined : shown} onChoose={choose} />
        {classes ? (
          <ConfusionMatrix classes={classes} counts={outcomes} rows={rows} />
        ) : (
          <PredictionPlot actual={actual} predicted={outcomes} rows={rows} />
        )}
      </div>
      {!props.running && <Actions {...props} model={model} legend={legend} />}
    </>
  );
}

export default function View(props: Props): ReactElement {
  const { front, legend } = props.picture ?? {};
  return (
    <div className="stack">
      <Choices {...props} />
      {front && legend ? (
        <Results {...props} front={front} legend={legend} />
      ) : (
        <p className="empty">Press Run, and the best formula appears here as it evolves.</p>
      )}
    </div>
  );
}
