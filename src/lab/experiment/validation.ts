import type { z } from 'zod';
import { Refusal, quote } from '../../input/refusal';
import type { Field } from './fields';

type Issue = z.core.$ZodIssue;

const MAX_FAULTS = 3;
const KINDS: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a set of named values',
  record: 'a set of named values',
};
const UNITS: Record<string, string> = { string: 'characters', array: 'entries' };

function written(bound: number | bigint): string {
  return bound.toLocaleString('en-US', { maximumSignificantDigits: 16 });
}

/** What the value must be, as the rest of a sentence that starts with its name. */
function requirement(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing';
      return KINDS[issue.expected] ? `must be ${KINDS[issue.expected]}` : `is not valid: ${issue.message}`;
    case 'too_small':
    case 'too_big': {
      const [bound, inclusive, exclusive] =
        issue.code === 'too_small' ? [issue.minimum, 'at least', 'more than'] : [issue.maximum, 'at most', 'less than'];
      const limit = `${issue.exact ? 'exactly' : issue.inclusive === false ? exclusive : inclusive} ${written(bound)}`;
      return UNITS[issue.origin] ? `must have ${limit} ${UNITS[issue.origin]}` : `must be ${limit}`;
    }
    case 'invalid_value':
      return `must be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.join(', ')}`;
    case 'unrecognized_keys':
      return `has no field ${issue.keys.slice(0, MAX_FAULTS).map(quote).join(', ')}`;
    case 'custom':
      return `is not valid: ${issue.message}`;
    default:
      return issue.message.startsWith('Invalid')
        ? 'is not in any of the allowed forms'
        : `is not valid: ${issue.message}`;
  }
}

/** A number past JavaScript's whole numbers breaks that limit and then the field's own, which is the one to tell. */
function issuesOf(error: z.ZodError): Issue[] {
  return [...new Map(error.issues.map((issue) => [issue.path.join('.'), issue])).values()].slice(0, MAX_FAULTS);
}

/** Validates data against a schema, and refuses it with the name of each field at fault. */
export function validate<T>(schema: z.ZodType<T>, data: unknown, what: string): T {
  const parsed = schema.safeParse(data, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = issuesOf(parsed.error).map((issue) => `${issue.path.join('.') || 'it'} ${requirement(issue)}`);
  throw new Refusal(`${what}: ${faults.join('; ').slice(0, 600)}.`);
}

/** As `validate`, for values that have controls. The refusal calls the first one at fault by its label. */
export function validateFields<T>(schema: z.ZodType<T>, data: unknown, fields: () => Record<string, Field>): T {
  const parsed = schema.safeParse(data, { reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = issuesOf(parsed.error);
  const [field, ...inside] = issue.path.map(String);
  if (issue.code === 'unrecognized_keys' && field === undefined) {
    const choices = [{ label: 'Leave it out', params: { [issue.keys[0]]: undefined } }];
    throw new Refusal(`There is no parameter ${quote(issue.keys[0])}.`, { choices });
  }
  const label = fields()[field]?.title ?? field;
  const name = inside.length ? `${label}: ${inside.join('.').slice(0, 200)}` : label;
  throw new Refusal(`${name} ${requirement(issue)}.`, { field });
}
