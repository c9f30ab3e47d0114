import Papa from 'papaparse';

/** CSV that is safe to open in a spreadsheet: text that would be taken for a formula gets a leading apostrophe. */
export function toCsv(header: string[], rows: (string | number | undefined)[][]): string {
  return `${Papa.unparse([header, ...rows], { escapeFormulae: /^(?![-+]?[\d.]+(e[-+]?\d+)?$)[=+\-@\t\r]/i, newline: '\n' })}\n`;
}
