import {
  button,
  downloadOf,
  downloadedText,
  expect,
  expectAccessible,
  finished,
  fragmentOf,
  open,
  replaceCode,
  run,
  shareLink,
  test,
  verdict,
} from './lab';

const setting = (page, name) => page.getByRole('group', { name });

const KERNEL = `@group(0) @binding(0) var<storage> heights: array<f32>;
@group(0) @binding(1) var<storage, read_write> scaled: array<f32>;
@group(0) @binding(2) var<uniform> factor: f32;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&scaled)) { scaled[id.x] += heights[id.x] * factor; }
}`;

test('a kernel from a blank page gets a form, a table, a slider, a check and a link', async ({ page }) => {
  await open(page, 'lab/playground/blank');
  await replaceCode(page, KERNEL);
  await setting(page, /^heights/)
    .getByLabel('Fill')
    .selectOption('The input');
  await expect(page.getByText(/is filled from the input, and there is none/)).toBeVisible();
  await page.locator('.input-field input').setInputFiles({
    name: 'people.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('name;height\nAda;1,5\nBo;2,25\n'),
  });
  await setting(page, /^heights/)
    .getByLabel('Column')
    .selectOption('height');
  await setting(page, 'Pass 1').getByLabel('Repeat').fill('n + 2');
  await setting(page, /^scaled/)
    .getByLabel('Expected')
    .fill('3, 4.5');
  await run(page);
  await expect(verdict(page)).toContainText('Wrong');
  await page.getByRole('slider', { name: 'factor' }).fill('0.5');
  await expect(verdict(page)).toContainText('all 2 values compared with the expected values');
  expect(await downloadedText(page, () => button(page, '.csv').click())).toBe('3\n4.5\n');
  await expectAccessible(page, '.playground, .playground-form');

  await open(page, await shareLink(page));
  await run(page);
  await expect(page.getByText('scaled = [3, 4.5]')).toBeVisible();
});

test('an image goes in and comes out', async ({ page }) => {
  await open(page, 'lab/playground/convolution-tiled');
  const photo = await page.screenshot({ clip: { x: 0, y: 0, width: 90, height: 40 } });
  await setting(page, /^image/)
    .locator('input[type=file]')
    .setInputFiles({ name: 'photo.png', mimeType: 'image/png', buffer: photo });
  await expect(page.getByText('photo.ppm')).toBeVisible();
  await button(page, 'Run').click();
  await finished(page);
  await expect(verdict(page)).toContainText('all 3,600 values compared with the reference kernel');
  await expect(page.getByRole('img', { name: /image of 90 by 40 pixels/ })).toBeVisible();
  expect(await downloadOf(page, () => button(page, '.png').click())).toBeTruthy();
});

const PASTED = `struct Body { place: vec3f, pull: vec2f }
@group(0) @binding(0) var<storage> bodies: array<Body>;
@group(0) @binding(1) var<storage, read_write> heights: array<f32>;
@group(0) @binding(2) var<uniform> count: u32;
@compute @workgroup_size(64) fn lift(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < count) { heights[id.x] += bodies[id.x + 1].place.y; }
}`;

test('a kernel pasted over a starter gets guesses, a file and passes as text, which outlast a reload', async ({
  page,
}) => {
  await open(page, 'lab/playground/add-naive');
  await replaceCode(page, PASTED);
  const length = setting(page, /^bodies/).getByLabel('Length');
  await expect(length).toHaveAttribute('placeholder', 'count');
  await expect(setting(page, /^bodies/)).toContainText('32 bytes, 12 of them padding');
  await run(page);
  await button(page, 'Show the guess').click();
  await expect(length).toBeFocused();

  await setting(page, /^bodies/)
    .getByLabel('Fill')
    .selectOption('A file');
  const buffer = Buffer.from('0,1,0,0,0\n0,2,0,0,0\n0,3,0,0,0\n');
  await setting(page, /^bodies/)
    .locator('input[type=file]')
    .setInputFiles({ name: 'bodies.csv', mimeType: 'text/csv', buffer });
  await page.getByLabel('count', { exact: true }).first().fill('bodies.rows - 1');
  const passes = page.getByLabel('Passes as text');
  await passes.fill('repeat 10 {\n  run lfit on count\n}');
  await expect(page.getByText('Line 2: there is no entry point "lfit"')).toBeVisible();
  await passes.fill('repeat 10 {\n  run lift on count\n}');
  await setting(page, 'Pass 1').getByLabel('Repeat').fill('100');
  await expect(passes).toHaveValue(/^repeat 100 \{/);
  await expectAccessible(page, '.playground-form');
  await run(page);

  await page.reload();
  await run(page);
  expect(await downloadedText(page, () => button(page, '.csv').click())).toBe('200\n300\n');
});

test('a long output stays in the worker, which gives the part that is shown', async ({ page }) => {
  const passes = [{ entry: 'main', workgroups: 1 }];
  const params = { n: 2 ** 21, buffers: { out: { fill: 'iota' } }, passes };
  await open(page, fragmentOf({ workload: 'playground', params }));
  await run(page);
  await page.getByLabel('Of 2,097,152 values, from').fill('2e6');
  await expect(page.getByRole('group', { name: 'The values of out' })).toContainText('2000003');
  await button(page, 'Image').click();
  await expect(page.getByText('1449 × 1448, drawn at 1 : 3')).toBeVisible();
});
