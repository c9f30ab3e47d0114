import { readFileSync } from 'node:fs';
import { makePlan } from '../src/lab/experiment/plan';
import { modelInfo } from '../src/lab/inspect/model-session';

/** A file of test/inputs, where files are as people save them. */
export const saved = (name: string) => ({ name, text: readFileSync(`test/inputs/${name}`, 'utf8') });
export const typed = (text: string) => ({ name: 'typed', text });

/** What a workload makes of an input. */
export const planFor = (workload: string, input: { name: string; text: string }, params = {}) =>
  makePlan({ version: 1, workload, input, params }, modelInfo());

/** The parameters behind the button with which a user answers the reader's question. */
export async function answerTo(asking: Promise<unknown>, label: string) {
  const { details } = await asking.then(
    () => Promise.reject(new Error('Nothing was asked.')),
    (refusal) => refusal,
  );
  return details.choices.find((choice: { label: string }) => choice.label === label).params;
}
