import { useEffect } from 'react';
import type { Findings } from '../../../lab/verdict/result';
import type { Probe } from '../../../wgsl/edits/probes';
import { showResults } from '../../state/layout';
import { chooseLine } from '../../state/model/actions';
import { costOf, isWasteful, sentencesOf } from '../../state/model/line-costs';
import { useFindings, useModel, useStep } from '../../state/model/store';
import { useWorkbench } from '../../state/workbench';
import './gutter.css';
import { monaco } from './monaco';

type Decoration = monaco.editor.IModelDeltaDecoration;
const HEAT_LEVELS = 5;

function mark(line: number, options: Decoration['options'], sentences: string[] = []): Decoration {
  // Monaco reads a hover as Markdown, and names in a kernel may have underscores.
  const glyphMarginHoverMessage = sentences.map((text) => ({ value: text.replace(/[^\w\s]|_/g, '\\$&') }));
  return { range: new monaco.Range(line, 1, line, 1), options: { ...options, glyphMarginHoverMessage } };
}

function heatOf({ profile, hazards }: Findings, file: string): Decoration[] {
  const marks = new Map<number, Decoration>();
  const hottest = Math.max(0, ...(profile?.lines ?? []).map(costOf));
  for (const line of profile?.lines.filter((each) => each.file === file) ?? []) {
    const level = Math.ceil((HEAT_LEVELS * costOf(line)) / hottest);
    const glyphMarginClassName = `heat heat-${level}${isWasteful(line) ? ' heat-waste' : ''}`;
    marks.set(line.line, mark(line.line, { glyphMarginClassName }, sentencesOf(line)));
  }
  for (const { places, message } of hazards.toReversed()) {
    const options = { glyphMarginClassName: 'heat-hazard', isWholeLine: true, className: 'hazard-line' };
    for (const place of places) if (place.file === file) marks.set(place.line, mark(place.line, options, [message]));
  }
  return [...marks.values()];
}

function probeMarks(probes: Probe[], file: string): Decoration[] {
  return probes
    .filter(({ place }) => place.file === file)
    .map(({ place }) => mark(place.line, { linesDecorationsClassName: 'probe-mark' }));
}

/** Shows the model's findings in an editor: heat and hazards in the gutter, probes, and the stepper's line. */
export function useHeat(editor: monaco.editor.IStandaloneCodeEditor | undefined, file: string): void {
  const findings = useFindings();
  const probes = useModel((state) => state.probes);
  const stepping = useWorkbench(({ rightTab }) => rightTab === 'stepper');
  const place = useStep()?.place;
  const stepLine = stepping && place?.file === file ? place.line : undefined;

  useEffect(() => {
    if (!editor?.getModel()) return undefined;
    editor.updateOptions({ glyphMargin: true });
    const listeners = [
      editor.onDidChangeCursorPosition(({ position, reason }) => {
        if (reason === monaco.editor.CursorChangeReason.Explicit) chooseLine({ file, line: position.lineNumber });
      }),
      editor.onDidChangeModelContent(() => chooseLine()),
      editor.onMouseDown(({ target }) => {
        if (target.type !== monaco.editor.MouseTargetType.GUTTER_GLYPH_MARGIN) return;
        editor.setPosition(target.position);
        chooseLine({ file, line: target.position.lineNumber });
        if (useWorkbench.getState().rightTab !== 'stepper') showResults('model');
      }),
    ];
    return () => listeners.forEach((each) => each.dispose());
  }, [editor, file]);

  useEffect(() => {
    if (!editor?.getModel()) return undefined;
    const current = stepLine ? [mark(stepLine, { isWholeLine: true, className: 'step-line' })] : [];
    const marks = editor.createDecorationsCollection([
      ...(findings ? heatOf(findings, file) : []),
      ...probeMarks(probes, file),
      ...current,
    ]);
    if (stepLine) editor.revealLineInCenterIfOutsideViewport(stepLine);
    return () => marks.clear();
  }, [editor, file, findings, probes, stepLine]);
}
