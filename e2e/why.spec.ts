import { button, expect, expectAccessible, open, run, test, verdict } from './lab';

const tab = (page, name) => page.getByRole('tab', { name, exact: true });

async function resize(page, n) {
  await page.getByLabel('n', { exact: true }).first().fill(n);
  await page.keyboard.press('Enter');
}

test('Why names the limit and its line, says what an edit changed, and can be presented', async ({ page }) => {
  await open(page, 'lab/playground/transpose-naive');
  await resize(page, '256');
  await run(page);
  await button(page, 'Details').click();
  await page.getByLabel('Explain for').selectOption('m1');
  await expect(verdict(page, 'Why?')).toContainText('For the Apple M1: The cache is the limit. Line 11 moves 32 times');
  await expect(page.getByRole('table', { name: 'Resources' }).getByRole('row').first()).toContainText('Cache');
  await expect(page.getByRole('link', { name: 'Read the lesson' })).toHaveAttribute('href', '#lesson/coalescing');
  await expectAccessible(page, '.results');

  await page.getByLabel('Preset').selectOption('transpose-tiled');
  await expect(page.getByRole('button', { name: 'Estimate without running' })).toBeVisible();
  await resize(page, '256');
  await run(page);
  await expect(page.getByRole('note', { name: 'What changed' })).toContainText(/× as fast as .* the cache fell/);

  await button(page, 'Present').click();
  await button(page, 'Why').click();
  await expect(page.getByRole('table', { name: 'Passes' })).toContainText('64 workgroups × 256');
  await page.keyboard.press('s');
  await expect(page.locator('.stage-aside[data-aside=stepper] button').first()).toBeVisible();
});

test('a size that is too large to run here can still be estimated', async ({ page }) => {
  await open(page, 'lab/playground/histogram-naive');
  await resize(page, '16777216');
  await tab(page, 'Why').click();
  await button(page, 'Estimate without running').click();
  await expect(page.locator('.explanation-sentence')).toContainText('Atomics are the limit. Line 15 makes 17 million');
});
