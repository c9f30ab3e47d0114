import type { Remedy } from '../input/refusal';

/** A word that a shell hands on as it is. */
function shellWord(text: string): string {
  return /^[\p{L}\d_=.,:+-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A refusal's message, with the options that stand for the page's field and buttons. */
export function withOptions({ message, field, choices = [] }: Remedy & { message: string }): string {
  const answers = choices.flatMap(({ label, params }) => {
    const given = Object.entries(params).filter(([, value]) => value !== undefined);
    const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
    const options = given.map(([name, value]) => `--set ${shellWord(`${name}=${text(value)}`)}`).join(' ');
    return options ? [`\n  ${options}${given.some(([, value]) => value === label) ? '' : `  (${label})`}`] : [];
  });
  if (answers.length) return `${message} Add ${answers.length > 1 ? 'one of these' : 'this'}:${answers.join('')}`;
  if (!field) return message;
  return `${message} The option is ${field === 'seed' ? '--seed' : `--set ${field}=VALUE`}.`;
}
