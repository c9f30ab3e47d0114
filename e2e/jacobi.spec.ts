import type { Page } from '@playwright/test';
import { button, downloadedText, expect, finished, open, run, shareLink, test, verdict } from './lab';

/** Red less blue in the heat map, at shares of its width and height. */
const warmth = (page: Page, x: number, y: number) =>
  page.getByRole('img', { name: 'The heat map' }).evaluate(
    (canvas: HTMLCanvasElement, at) => {
      const [red, , blue] = canvas.getContext('2d')!.getImageData(at.x * canvas.width, at.y * canvas.height, 1, 1).data;
      return red - blue;
    },
    { x, y },
  );

test('what is painted shows in the heat map, and a link reproduces it', async ({ page, context }) => {
  await open(page, 'lab/jacobi-grid/paint');
  await run(page);
  expect(await warmth(page, 0.7, 0.32)).toBeLessThan(-50);
  expect(await warmth(page, 0.2, 0.15)).toBeLessThan(100);

  const plate = page.getByRole('application', { name: 'The plate' });
  const box = (await plate.boundingBox())!;
  await page.mouse.move(box.x + 0.1 * box.width, box.y + 0.15 * box.height);
  await page.mouse.down();
  await page.mouse.move(box.x + 0.3 * box.width, box.y + 0.15 * box.height, { steps: 4 });
  await page.mouse.up();
  await button(page, 'Cold').click();
  await plate.press('Space');
  await expect(page.getByText('9 strokes').first()).toBeVisible();
  await finished(page);
  await expect(verdict(page)).toContainText('✓ Right');
  expect(await warmth(page, 0.2, 0.15)).toBeGreaterThan(100);
  expect(await warmth(page, 0.5, 0.5)).toBeLessThan(-50);

  const summary = await page.locator('.answer p').innerText();
  const link = await shareLink(page);
  const other = await context.newPage();
  await open(other, link);
  await run(other);
  await expect(other.locator('.answer p')).toHaveText(summary);
  expect(await warmth(other, 0.2, 0.15)).toBeGreaterThan(100);
});

test('a diverging system offers a weight, and then its solution', async ({ page }) => {
  await open(page, 'lab/jacobi-linear/diverging');
  await run(page);
  await expect(page.getByText(/spectral radius is about 1.5/).first()).toBeVisible();
  await expect(button(page, 'Save the solution')).toHaveCount(0);
  await button(page, /Run with a weight of/).click();
  expect(await downloadedText(page, () => button(page, 'Save the solution').click())).toMatch(/^x\n(0\.\d+\n){64}$/);
});

test('each sweep of a rotation has its picture, and the vectors are saved', async ({ page }) => {
  await open(page, 'lab/jacobi-eigen/teaching');
  await run(page);
  await expect(page.getByRole('img', { name: 'The matrix after sweep 4' })).toBeVisible();
  const lines = (await downloadedText(page, () => button(page, 'Save the vectors').click())).trim().split('\n');
  expect(lines).toHaveLength(13);
  expect(Math.hypot(...lines[12].split(',').slice(2).map(Number))).toBeCloseTo(1, 5);
});

test('a stroke is in the draft while the run goes on, and Stop leaves the sweeps alone', async ({ page }) => {
  await open(page, 'lab/jacobi-grid/paint');
  await page.getByRole('textbox', { name: 'Tolerance' }).fill('0');
  await page.getByRole('application', { name: 'The plate' }).click();
  await expect(page.getByText('4 strokes').first()).toBeVisible();
  await button(page, 'Stop').click();
  await finished(page);
  await expect(page.getByRole('textbox', { name: 'Sweeps' })).toHaveValue('200,000');
});
