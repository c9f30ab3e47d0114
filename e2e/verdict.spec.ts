import {
  button,
  expect,
  expectAccessible,
  finished,
  fragmentOf,
  open,
  run,
  shareLink,
  test,
  typeAtTop,
  verdict,
} from './lab';

const kernel = (body: string) => `@group(0) @binding(0) var<storage, read_write> out: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&out)) { ${body} }
}`;
const playground = (body: string) =>
  fragmentOf({ workload: 'playground', params: { n: 20_000 }, kernels: { 'main.wgsl': kernel(body) } });

test('a run with nothing to compare is not called right, and a late hazard makes it wrong', async ({ page }) => {
  await open(page, playground('out[id.x] = 1u;'));
  await run(page);
  await expect(verdict(page)).toContainText(/Not checked.*No hazard in the whole run/);
  await expect(verdict(page, 'Fast?')).toContainText('/s');
  await expectAccessible(page, '.verdict');

  await open(page, playground('out[id.x % 1024u] += 1u;'));
  await expect(verdict(page)).toContainText('Not run yet');
  await run(page);
  await expect(verdict(page, 'Why?')).toContainText('Race');
  await expect(verdict(page)).toContainText('✕ Wrong');
  await expect(verdict(page, 'Fast?')).toContainText('A wrong answer has no speed');
  const link = await shareLink(page);
  await page.goto('about:blank');
  await open(page, link);
  await expect(page.getByText(/The author got/)).toHaveText(/in a wrong run on [^,]*$/);
});

test("the author's rate is compared with the author's kernel only", async ({ page }) => {
  await open(page, 'lab/reduction/teaching');
  await run(page);
  const link = await shareLink(page);
  const otherStep = () => page.getByRole('button', { name: 'Cascading' }).click();
  for (const depart of [otherStep, () => typeAtTop(page, '/* mine */')]) {
    await page.goto('about:blank');
    await open(page, link);
    await run(page);
    await expect(page.getByText(/× the author’s rate/)).toBeVisible();
    await depart();
    await run(page);
    await expect(page.getByText(/author/)).toHaveCount(0);
  }
});

test("a race's chart goes with its problem, and a wrong run comes to the front", async ({ page }) => {
  await open(page, 'lab/filter/slip');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await run(page);
  await expect(page.getByRole('table', { name: 'First mismatches' })).toBeVisible();

  await open(page, fragmentOf({ workload: 'filter', params: { n: 500 } }));
  await expect(verdict(page)).toContainText('Not run yet');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await button(page, 'Race the ladder').click();
  await expect(page.getByRole('table', { name: 'All runs' }).getByRole('row')).toHaveCount(4);
  await expect(page.getByRole('figure', { name: 'The ladder' })).toBeVisible();
  await page.getByLabel('Seed').fill('2');
  await expect(page.getByRole('figure', { name: 'The ladder' })).toHaveCount(0);
});

test('while a lost GPU cannot be had again, the page says that the model runs, and each Run asks anew', async ({
  page,
}) => {
  await open(page, 'lab/reduction/teaching');
  const worker = page.workers().find((each) => each.url().includes('lab.worker'))!;
  await worker.evaluate(() => {
    const { createBuffer } = GPUDevice.prototype;
    GPUDevice.prototype.createBuffer = function (descriptor) {
      GPUDevice.prototype.createBuffer = createBuffer;
      navigator.gpu.requestAdapter = async () => null;
      this.destroy();
      return this.createBuffer(descriptor);
    };
  });
  await run(page);
  await expect(verdict(page)).toContainText('GPU was lost');
  await button(page, 'Run').click();
  await expect(verdict(page, 'Fast?')).toContainText('No GPU to time');
  await expect(page.locator('.gpu-line')).toContainText(/does not answer.*AGPU model/);

  await worker.evaluate(() => void delete navigator.gpu.requestAdapter);
  await button(page, 'Run').click();
  await expect(page.locator('.gpu-line')).toContainText('a software adapter');
  await finished(page);
  await expect(verdict(page, 'Fast?')).toContainText('B/s');
});
