import Papa from 'papaparse';

/**
 * CSV that is safe to open in a spreadsheet: text that would be taken for a formula gets a leading apostrophe.
 * Text with a semicolon or a tab is quoted, since many spreadsheets would start a new cell there.
 */
export function toCsv(header: string[], rows: (string | number | undefined)[][]): string {
  const escapeFormulae = /^(?![-+]?[\d.]+(e[-+]?\d+)?$)[=+\-@\t\r]/i;
  const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t]/.test(cell);
  return `${Papa.unparse([header, ...rows], { escapeFormulae, quotes, newline: '\n' })}\n`;
}
