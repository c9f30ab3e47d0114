import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { expect, onTestFinished, test } from 'vitest';
import { testDevice } from '../../../test/device';
import { REGISTRY, loadWorkload } from '../../workloads/registry';
import { runExperiment } from '../run/run';
import { fieldsOf } from './fields';

const device = await testDevice();

function rowOf([name, field]) {
  const bound = (value) =>
    value === undefined || Math.abs(value) >= Number.MAX_SAFE_INTEGER
      ? undefined
      : value.toLocaleString('en-US', { maximumSignificantDigits: 15 });
  const [low, high] = [bound(field.minimum ?? field.exclusiveMinimum), bound(field.maximum ?? field.exclusiveMaximum)];
  const range = low && high ? `${low} to ${high}` : low ? `from ${low}` : field.type;
  const values = (field.enum ?? field.items?.enum)?.map((choice) => `\`${choice}\``).join(', ') ?? range ?? '';
  const usual = field.default === undefined || typeof field.default === 'object' ? '' : `\`${field.default}\``;
  return `| \`${name}\` | ${values} | ${usual} | ${field.description.replaceAll('|', '\\|')} |`;
}

test('the reference of parameters is what the schemas say', async () => {
  let page =
    '# Parameters\n\nThese are the settings of each workload. Set them in the page, or with `--set name=value` on [the command line](cli.md).\n`lockstep list` prints the same. This page is generated from the code by `npx vitest run src/lab/experiment/manual --update`.\n';
  for (const entry of REGISTRY.toSorted((a, b) => a.id.localeCompare(b.id))) {
    const workload = await loadWorkload(entry);
    const ids = (items) => items.map(({ id }) => `\`${id}\``).join(', ');
    page += `\n## ${entry.id}\n\nVariants: ${ids(workload.variants)}. Presets: ${ids(workload.presets)}.\n\n`;
    page += `| Parameter | Values | Default | Meaning |\n|---|---|---|---|\n${Object.entries(fieldsOf(workload)).map(rowOf).join('\n')}\n`;
  }
  const filepath = resolve('docs/parameters.md');
  await expect(await format(page, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(filepath);
});

test('the workload that the manual adds is right on the GPU and on the model', async () => {
  const folder = resolve('dist/manual');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = readFileSync('docs/adding-a-workload.md', 'utf8').matchAll(
    /^`src\/workloads\/(\S+)`\n\n```\w+\n([^]*?)```/gm,
  );
  for (const [, path, text] of files) {
    mkdirSync(dirname(resolve(folder, path)), { recursive: true });
    writeFileSync(resolve(folder, path), text.replaceAll("from '../", "from '../../../src/workloads/"));
  }
  REGISTRY.push({ id: 'squares', load: () => import(resolve(folder, 'squares/index.ts')) });
  for (const options of [{ device }, {}]) {
    expect(await runExperiment({ version: 1, workload: 'squares' }, options)).toMatchObject({
      status: 'right',
      answer: { last: 998_001 },
    });
  }
});
