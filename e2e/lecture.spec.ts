import { readFileSync } from 'node:fs';
import {
  button,
  downloadOf,
  expect,
  expectAccessible,
  finished,
  open,
  run,
  shareLink,
  test,
  typeAtTop,
  verdict,
} from './lab';

test('a clicker runs and steps through a lecture, whose short links open the workbench', async ({ page }) => {
  await page.goto('./#teach');
  await expect(page.getByRole('table', { name: 'Exercises' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Give a lecture' }).click();
  await page.getByRole('link', { name: 'Vector add, coalesced' }).click();
  await expect(page.getByText('2/4')).toBeVisible();
  await expect(page.getByText(/^3 buffers/)).toBeVisible();
  await page.keyboard.press('PageDown');
  await finished(page);
  await page.keyboard.press('PageDown');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Transpose through a tile');
  await page.keyboard.press('PageDown');
  await finished(page);
  await expectAccessible(page);
  await page.keyboard.press('c');
  await expect(page.locator('.code-editor')).toContainText('SIDE');
  await page.keyboard.press('q');
  const name = (await page.getByRole('img', { name: /^QR code of/ }).getAttribute('aria-label'))!;
  await open(page, name.replace('QR code of ', ''));
  await expect(page.getByRole('combobox', { name: 'Preset' })).toHaveValue('transpose-tiled');
});

test('a result goes on the roofline, and into a picture, a report, an embed and the class’s chart', async ({
  page,
  context,
}) => {
  await open(page, 'lab/playground/product-tiled');
  await typeAtTop(page, '// Mine\n');
  await run(page);
  await page.getByRole('tab', { name: 'Roofline' }).click();
  await expect(page.getByRole('table', { name: 'Your runs' })).toContainText(/Matrix product.*%/);
  await page.getByRole('tab', { name: 'Run' }).click();
  const link = await shareLink(page);

  await button(page, 'Share').click();
  const png = readFileSync(await downloadOf(page, () => button(page, 'Picture (PNG)').click()));
  expect(png.subarray(1, 4).toString()).toBe('PNG');
  expect(png.length).toBeGreaterThan(50_000);
  await button(page, 'Embed').click();
  const embed = await page.getByRole('textbox', { name: 'Embed code' }).inputValue();
  await button(page, 'Lab report').click();
  for (const part of ['✓ Right', '+ // Mine', 'SwiftShader', 'a_tile', 'Recent runs', link])
    await expect(page.getByRole('main')).toContainText(part, { ignoreCase: true });
  await expectAccessible(page);

  await page.route('**/slides.html', (route) => route.fulfill({ contentType: 'text/html', body: embed }));
  await page.goto('./slides.html');
  const frame = page.frameLocator('iframe');
  await frame.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(frame.getByText('✓ Right')).toBeVisible();
  const [tab] = await Promise.all([context.waitForEvent('page'), frame.getByText('Edit in a full tab').click()]);
  await expect(tab.locator('.code-editor')).toContainText('Mine');
  await expect(verdict(tab)).toContainText('Not run yet');
  await tab.close();

  await page.goto('./#class');
  await page.getByRole('textbox', { name: 'Links' }).fill([link, link, link.slice(0, -9)].join('\n'));
  await expect(page.getByRole('figure', { name: /2 results/ })).toContainText(/SwiftShader/i);
  await expect(page.getByText('1 link left out')).toBeVisible();
});

test('the laptop check runs a kernel and gives a report', async ({ page }) => {
  await page.goto('./#check');
  await expect(page.getByRole('textbox', { name: 'Report' })).toHaveValue(
    /GPU: .*Test run: A sum came out right, at .*Browser:/s,
  );
  await expectAccessible(page);
});
