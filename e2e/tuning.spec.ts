import {
  button,
  code,
  expect,
  expectAccessible,
  fragmentOf,
  open,
  replaceCode,
  run,
  shareLink,
  test,
  verdict,
} from './lab';

const KERNEL = `override LANES = 4u;
override ROUNDS = 2u;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(LANES)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&data)) { data[id.x] = f32(id.x * ROUNDS); }
}`;
const EXPERIMENT = {
  workload: 'playground',
  params: { n: 4096, operations: 'n' },
  kernels: { 'main.wgsl': KERNEL, 'reference.wgsl': '' },
};

test('overrides are swept as a heat map, and a search keeps to the answer', async ({ page }) => {
  await open(page, fragmentOf(EXPERIMENT));
  await run(page);
  await expect(verdict(page, 'Fast?')).toContainText(/FLOP\/s.*% of this GPU’s .*FLOP\/s/);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('combobox', { name: 'Against' }).selectOption('ROUNDS');
  const [lanes, rounds] = ['Parameter', 'Against'].map((name) => page.getByRole('group', { name }));
  await lanes.getByRole('textbox', { name: 'To' }).fill('4096');
  for (const row of [lanes, rounds]) await row.getByLabel('Points').fill('2');
  await button(page, 'Sweep').click();
  await expect(page.getByText('2 runs with no speed to show. The first, at LANES = 4,096')).toBeVisible();
  await expect(page.getByRole('figure', { name: 'Time against LANES and ROUNDS' }).locator('rect')).toHaveCount(4);
  await expectAccessible(page, '.results');

  await button(page, 'Find the best').click();
  await expect(page.getByRole('note', { name: 'The fastest' })).toContainText(/Fastest: LANES = \d+, ROUNDS = 2,/, {
    timeout: 100_000,
  });
  await page.getByText(/settings tried/).click();
  await expect(page.getByRole('table', { name: 'Settings tried' })).toContainText('another answer');
});

test('versions of a kernel are a ladder, with race and diff, that outlasts a reload and travels in a link', async ({
  page,
}) => {
  await open(page, fragmentOf(EXPERIMENT));
  await button(page, 'Keep').click();
  await page.getByLabel('Name of this step').fill('Wide');
  await replaceCode(page, KERNEL.replace('4u', '64u'));
  await page.getByLabel('Compare with').selectOption('before');
  await expect(page.locator('.monaco-diff-editor')).toContainText(/LANES.=.4u/);
  await page.getByLabel('Compare with').selectOption('');
  await button(page, 'Race').click();
  await expect(page.getByLabel('Why each step differs')).toContainText(/Version 1.*Wide.*the step before/);
  await page.reload();
  await button(page, 'Step 1: Version 1').click();
  await expect(code(page)).toContainText(/LANES.=.4u/);
  await open(page, await shareLink(page));
  await button(page, 'Step 2: Wide').click();
  await expect(code(page)).toContainText(/LANES.=.64u/);
});
