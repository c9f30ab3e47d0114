import { javaScriptReaders, pythonReaders } from './export-readers';
import type { Feature } from './features';
import type { Sum } from './formula';
import { JAVASCRIPT, LATEX, type Notation, PYTHON, TEXT, latexText, write } from './notation';

/** What a model's formulas refer to. */
export interface Legend {
  target: string;
  classes?: string[];
  features: Feature[];
  decimalComma?: boolean;
}

function columnsIn({ terms }: Sum): number[] {
  return terms.flatMap(({ factors }) =>
    factors.flatMap(({ base }) => ('column' in base ? [base.column] : base.args.flatMap(columnsIn))),
  );
}

export function featuresIn(model: Sum[], { features }: Legend): Feature[] {
  const used = new Set(model.flatMap(columnsIn));
  return features.filter((_, index) => used.has(index));
}

function written(model: Sum[], { features }: Legend, notation: Notation): string[] {
  const symbols = features.map(({ symbol }) => symbol);
  return model.map((formula) => write(formula, symbols, notation));
}

/** A string literal of both Python and JavaScript. */
function literal(text: string): string {
  return JSON.stringify(text);
}

export function toText(model: Sum[], legend: Legend): string {
  const formulas = written(model, legend, TEXT);
  const classes = legend.classes?.map(literal);
  if (!classes) return formulas[0];
  if (model.length === 1) return `if(${formulas[0]} > 0, ${classes[1]}, ${classes[0]})`;
  return `argmax(${formulas.map((formula, index) => `${classes[index]}: ${formula}`).join(', ')})`;
}

/** An equation for each formula. A classifier's give scores. */
export function toEquations(model: Sum[], legend: Legend): string[] {
  const { target, classes } = legend;
  return written(model, legend, LATEX).map((formula, index) => {
    const left = classes ? `s_{${latexText(classes[model.length === 1 ? 1 : index])}}` : LATEX.name(target);
    return `${left} = ${formula}`;
  });
}

/** How a classifier's scores give its class. */
export function decisionRule({ classes }: Legend): string | undefined {
  if (!classes) return undefined;
  return classes.length > 2
    ? 'The class with the highest score wins.'
    : `A score above 0 means ${classes[1]}, and any other ${classes[0]}.`;
}

export function toLatex(model: Sum[], legend: Legend): string {
  const rule = decisionRule(legend);
  return [...toEquations(model, legend), ...(rule ? [latexText(rule)] : [])]
    .map((line) => `\\[ ${line} \\]\n`)
    .join('');
}

/** The statements that give each input of a model its value, which read alike in Python and JavaScript. */
function inputsOf(model: Sum[], legend: Legend): string[] {
  const columns = [...new Set(legend.features.map(({ column }) => column))];
  return featuresIn(model, legend).map(({ symbol, column, source, level, fill }) => {
    const cell = `cell(row, ${literal(source?.heading ?? column)}, ${source?.index ?? columns.indexOf(column)})`;
    const unit = source?.unit ? `, ${literal(source.unit)}` : '';
    if (level === undefined) return `${symbol} = number(${cell}, ${fill}${unit})`;
    // Among words, `1`, `1.0` and `01` are one class.
    const wanted =
      Number.isFinite(Number(level)) && String(Number(level)) === level ? level : literal(level.toLowerCase());
    return `${symbol} = word(${cell}, ${wanted}${unit})`;
  });
}

const TAKES = 'Takes a row of the table as it stands in the file: its cells by heading, or a list of them.';

export function toPython(model: Sum[], legend: Legend): string {
  const classes = legend.classes?.map(literal);
  const result = !classes
    ? 'scores[0]'
    : model.length === 1
      ? `${classes[1]} if scores[0] > 0 else ${classes[0]}`
      : `[${classes.join(', ')}][scores.index(max(scores))]`;
  const lines = [
    `"""${TAKES}`,
    '',
    'A cell that is no number counts as missing. Where the formula has no value, the result is None.',
    '"""',
    ...inputsOf(model, legend),
    'try:',
    '    scores = [',
    ...written(model, legend, PYTHON).map((formula) => `        ${formula},`),
    '    ]',
    'except (ArithmeticError, ValueError):',
    '    return None',
    'if not all(math.isfinite(score) for score in scores):',
    '    return None',
    `return ${result}`,
  ];
  const body = lines.map((line) => (line ? `    ${line}\n` : '\n')).join('');
  return `${pythonReaders(legend.decimalComma ?? false)}\n\ndef predict(row):\n${body}`;
}

export function toJavaScript(model: Sum[], legend: Legend): string {
  const classes = legend.classes?.map(literal);
  const result = !classes
    ? 'scores[0]'
    : model.length === 1
      ? `scores[0] > 0 ? ${classes[1]} : ${classes[0]}`
      : `[${classes.join(', ')}][scores.indexOf(Math.max(...scores))]`;
  const lines = [
    ...inputsOf(model, legend).map((statement) => `const ${statement};`),
    'const scores = [',
    ...written(model, legend, JAVASCRIPT).map((formula) => `  ${formula},`),
    '];',
    'if (!scores.every(Number.isFinite)) return null;',
    `return ${result};`,
  ];
  return `${javaScriptReaders(legend.decimalComma ?? false)}
/**
 * ${TAKES}
 * A cell that is no number counts as missing. Where the formula has no value, the result is null.
 */
export function predict(row) {
${lines.map((line) => `  ${line}\n`).join('')}}
`;
}
