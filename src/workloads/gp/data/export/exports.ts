import type { Sum } from '../formula/formula';
import { JAVASCRIPT, LATEX, type Notation, PYTHON, TEXT, latexText, write } from '../formula/notation';
import type { Feature } from '../table/features';
import { javaScriptReaders, pythonReaders } from './export-readers';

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

/** The expressions that read a model's inputs from a row, which are alike in Python and JavaScript. */
function readersOf(features: Feature[], legend: Legend): string[] {
  const columns = [...new Set(legend.features.map(({ column }) => column))];
  return features.map(({ column, source, level, fill }) => {
    const cell = `cell(row, ${literal(source?.heading ?? column)}, ${source?.index ?? columns.indexOf(column)})`;
    const unit = source?.unit ? `, ${literal(source.unit)}` : '';
    if (level === undefined) return `number(${cell}, ${fill}${unit})`;
    // Among words, `1`, `1.0` and `01` are one class.
    const numeric = Number.isFinite(Number(level)) && String(Number(level)) === level;
    return `word(${cell}, ${numeric ? level : literal(level.normalize('NFKC').toLowerCase())}${unit})`;
  });
}

/** The parts of an exported program. A classifier with more than two classes has a list of formulas. */
function partsOf(
  model: Sum[],
  legend: Legend,
  notation: Notation,
  indent: string,
): Record<'symbols' | 'formula' | 'inputs', string> {
  const features = featuresIn(model, legend);
  const list = (items: string[]): string =>
    `[\n${items.map((item) => `${indent}${indent}${item},\n`).join('')}${indent}]`;
  const formulas = written(model, legend, notation);
  return {
    symbols: features.map(({ symbol }) => symbol).join(', '),
    formula: model.length === 1 ? formulas[0] : list(formulas),
    inputs: list(readersOf(features, legend)),
  };
}

const TAKES = 'Takes a row of the table as it stands in the file: its cells by heading, or a list of them.';

export function toPython(model: Sum[], legend: Legend): string {
  const { symbols, formula, inputs } = partsOf(model, legend, PYTHON, '    ');
  const classes = legend.classes?.map(literal);
  const [finite, result] =
    model.length > 1
      ? ['all(map(math.isfinite, value))', `[${classes!.join(', ')}][value.index(max(value))]`]
      : ['math.isfinite(value)', classes ? `${classes[1]} if value > 0 else ${classes[0]}` : 'value'];
  return `import math
import re
import unicodedata


def formula(${symbols}):
    return ${formula}


def predict(row):
    """${TAKES}

    A cell that is no number counts as missing. Where the formula has no value, the result is None.
    """
    inputs = ${inputs}
    try:
        value = formula(*inputs)
    except (ArithmeticError, ValueError):
        return None
    if not ${finite}:
        return None
    return ${result}


${pythonReaders(legend.decimalComma ?? false)}`;
}

export function toJavaScript(model: Sum[], legend: Legend): string {
  const { symbols, formula, inputs } = partsOf(model, legend, JAVASCRIPT, '  ');
  const classes = legend.classes?.map(literal);
  const [finite, result] =
    model.length > 1
      ? ['value.every(Number.isFinite)', `[${classes!.join(', ')}][value.indexOf(Math.max(...value))]`]
      : ['Number.isFinite(value)', classes ? `value > 0 ? ${classes[1]} : ${classes[0]}` : 'value'];
  return `export function formula(${symbols}) {
  return ${formula};
}

/**
 * ${TAKES}
 * A cell that is no number counts as missing. Where the formula has no value, the result is null.
 */
export function predict(row) {
  const inputs = ${inputs};
  const value = formula(...inputs);
  if (!${finite}) return null;
  return ${result};
}

${javaScriptReaders(legend.decimalComma ?? false)}`;
}
