import { expect, test } from 'vitest';
import { toDense } from '../../input/matrix';
import { readMatrix } from './read';

const read = (text, name = 'a') => [...toDense(readMatrix({ name, text }))];
const market = (kind, body) => `%%MatrixMarket matrix ${kind}\n${body}\n`;
const GENERAL = market('coordinate real general', '2 2 3\n1 1 4\n1 2 -1.5\n2 2 1000');
const SYMMETRIC = market('array real symmetric', '2 2\n1\n2\n3');

test.each([
  ['coordinates', GENERAL],
  ['CRLF, a mark, spaces and blank lines', `\uFEFF${GENERAL.replaceAll('\n', ' \r\n\r\n  ')}`],
  [
    'capitals, double and a Fortran exponent',
    market('COORDINATE Double General', '% note\n2 2 3\n1 1 4\n1 2 -1.5\n2 2 1D+03'),
  ],
  ['duplicates, which are summed', market('coordinate real general', '2 2 4\n1 1 1\n2 2 1e3\n1 2 -1.5\n1 1 3')],
  ['too low a count', GENERAL.replace('2 2 3', '2 2 2')],
  ['no banner', '2 2 4\n1 1 4\n1 2 -1.5\n2 1 0\n2 2 1000\n'],
  ['an array, by columns', market('array real general', '2 2\n4\n0\n-1.5\n1000')],
  ['CSV', '4,-1.5\n0,1000'],
  ['semicolons and decimal commas', 'My matrix\n4;-1,5\n\n0;1000\n'],
  ['names', 'name,a,b\nfirst,4,-1.5\nsecond,0,1000'],
  ['a data frame with its index', ',0,1\n0,4,-1.5\n1,0,1000'],
  ['a data frame without', '0,1\n4,-1.5\n0,1000'],
])('reads %s', (_, text) => expect(read(text)).toEqual([4, -1.5, 0, 1000]));

test.each([
  [SYMMETRIC, [1, 2, 2, 3]],
  [market('array integer skew-symmetric', '3 3\n1\n2\n3'), [0, -1, -2, 1, 0, -3, 2, 3, 0]],
  [market('coordinate pattern symmetric', '2 2 2\n1 1\n2 1'), [1, 1, 1, 0]],
  ['3 3 2\n1 1 5\n2 2 5', [3, 3, 2, 1, 1, 5, 2, 2, 5]],
])('expands %j', (text, entries) => expect(read(text)).toEqual(entries));

test.each([
  [market('array complex general', '1 1\n1 0'), /complex/],
  ['1+2i,0\n0,1\n', /complex/],
  [GENERAL.replace('2 2 3', '2 2 9'), /cut short/],
  [GENERAL.replace('1 2 -1.5', '0 2 1'), /Line 4: "0" is not an index/],
  [GENERAL.replace('1000', 'nan'), /Line 5: "nan" is not a number/],
  [GENERAL.replace('1000', '1e-400'), /range/],
  [market('coordinate real symmetric', '2 2 2\n1 2 1\n2 1 1'), /one triangle/],
  ['2 2 3\n1 1 2\n2 1 1\n2 2 2', /symmetric or a triangular/],
  [market('coordinate real general', '9999999999 9999999999 0'), /1 to 4,194,304/],
  [',2,5\n4,5,6\n7,8,9', /Line 1: a cell is empty/],
  ['1,2,3\n4,,6\n7,8,9', /Line 2: a cell is empty/],
])('refuses %j', (text, reason) => expect(() => read(text)).toThrow(reason));
