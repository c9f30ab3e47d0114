import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../test/fuzz';
import { linkOf } from '../../../test/link';
import { Refusal } from '../../input/refusal';
import { parseExperiment } from './experiment';
import { fromLink, toLink } from './link';
import { complete } from './plan';

const experiment = {
  version: 1,
  workload: 'reduction',
  seed: 7,
  params: { n: 5 },
  kernels: { 'sum.wgsl': '// ünï 数' },
};
const link = toLink(experiment, 'https://example.org/lab/#old');

const linkTo = (text) => linkOf(deflateRawSync(text));

test('a link gives back its experiment, also wrapped by a mail program or followed by a full stop', () => {
  expect(link).toMatch(/^https:\/\/example.org\/lab\/#x1\./);
  for (const received of [
    link,
    `${link.slice(0, 60)}\r\n ${link.slice(60)}`,
    `${link}.`,
    linkTo(JSON.stringify(experiment)),
  ]) {
    expect(fromLink(received)).toEqual(experiment);
  }
});

test('any cut or changed character is refused', () => {
  for (let at = link.indexOf('#') + 1; at < link.length; at++) {
    expect(() => fromLink(link.slice(0, at))).toThrow(Refusal);
    expect(() => fromLink(link.slice(0, at) + (link[at] === 'a' ? 'b' : 'a') + link.slice(at + 1))).toThrow(Refusal);
  }
});

test('a newer format asks for an update', () => {
  expect(() => fromLink(link.replace('#x1', '#x2'))).toThrow(/newer Lockstep/);
  expect(() => parseExperiment({ version: 2, workload: 'reduction', future: true })).toThrow(/newer Lockstep/);
});

test('any JSON in any field gives an experiment or a refusal', async () => {
  const field = fc.constantFrom(
    'version',
    'workload',
    'variant',
    'seed',
    'params',
    'input',
    'attachments',
    'kernels',
    'claim',
    '__proto__',
  );
  await fc.assert(
    fc.asyncProperty(fc.dictionary(field, fc.jsonValue({ maxDepth: 3 }), { maxKeys: 2 }), async (changes) => {
      const opened = async () => complete(fromLink(linkTo(JSON.stringify({ ...experiment, ...changes }))));
      await opened().catch((error) => expect(error).toBeInstanceOf(Refusal));
    }),
    fuzzing(500),
  );
});
