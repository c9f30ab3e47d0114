import type { Feature } from './features';
import type { Sum } from './formula';
import { JAVASCRIPT, LATEX, type Notation, PYTHON, TEXT, latexText, write } from './notation';

/** What a model's formulas refer to. */
export interface Legend {
  target: string;
  classes?: string[];
  features: Feature[];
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

export function toPython(model: Sum[], legend: Legend): string {
  const formulas = written(model, legend, PYTHON);
  const classes = legend.classes?.map(literal);
  const reads = featuresIn(model, legend).map(({ symbol, column, level, fill }) =>
    level === undefined
      ? `${symbol} = number(row[${literal(column)}], ${fill})`
      : `${symbol} = word(row[${literal(column)}], ${literal(level.toLowerCase())})`,
  );
  const result = !classes
    ? [`return ${formulas[0]}`]
    : model.length === 1
      ? [`return ${classes[1]} if ${formulas[0]} > 0 else ${classes[0]}`]
      : [
          'scores = {',
          ...formulas.map((formula, index) => `    ${classes[index]}: ${formula},`),
          '}',
          'return max(scores, key=scores.get)',
        ];
  return `import math


def number(cell, missing):
    return float(cell) if any(sign.isdigit() for sign in str(cell)) else missing


def word(cell, wanted):
    return float(str(cell).strip().lower() == wanted)


def predict(row):
    """Takes a mapping from column names to cells. A cell with no digit counts as missing."""
${[...reads, ...result].map((line) => `    ${line}\n`).join('')}`;
}

export function toJavaScript(model: Sum[], legend: Legend): string {
  const formulas = written(model, legend, JAVASCRIPT);
  const classes = legend.classes?.map(literal);
  const reads = featuresIn(model, legend).map(({ symbol, column, level, fill }) =>
    level === undefined
      ? `const ${symbol} = number(row[${literal(column)}], ${fill});`
      : `const ${symbol} = word(row[${literal(column)}], ${literal(level.toLowerCase())});`,
  );
  const result = !classes
    ? [`return ${formulas[0]};`]
    : model.length === 1
      ? [`return ${formulas[0]} > 0 ? ${classes[1]} : ${classes[0]};`]
      : [
          'const scores = [',
          ...formulas.map((formula) => `  ${formula},`),
          '];',
          `return [${classes.join(', ')}][scores.indexOf(Math.max(...scores))];`,
        ];
  return `const number = (cell, missing) => (/\\d/.test(cell) ? Number(cell) : missing);
const word = (cell, wanted) => Number(String(cell).trim().toLowerCase() === wanted);

/** Takes an object from column names to cells. A cell with no digit counts as missing. */
export function predict(row) {
${[...reads, ...result].map((line) => `  ${line}\n`).join('')}}
`;
}
