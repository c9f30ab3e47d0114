import { z } from 'zod';

export const OWN_OBJECTIVE = 'ownObjective';
const TITLE = 'My own objective';

/** The parameter by which the user says that an edited recurrence is meant to solve another problem. */
export const ownObjectiveParam = z.boolean().default(false).meta({
  title: TITLE,
  description: 'The edited recurrence is meant to solve another problem, so it is only compared with itself.',
});

export const OWN_OBJECTIVE_ADVICE = `If your edit is meant to solve another problem, turn on "${TITLE}" (${OWN_OBJECTIVE}=true).`;
