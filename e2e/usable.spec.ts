import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { REGISTRY } from '../src/workloads/registry';
import { button, expect, expectAccessible, finished, open, run, test, verdict } from './lab';

/** No violation in either theme, and nothing wider than a phone. */
async function expectUsable(page: Page) {
  for (const theme of ['dark', 'light']) {
    await button(page, `Switch to the ${theme} theme`).click();
    await expectAccessible(page);
  }
  await page.setViewportSize({ width: 390, height: 800 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
}

test('the home page is usable and light', async ({ page }) => {
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.request().resourceType() === 'script' && scripts.push(response.body()));
  await page.goto('./');
  await expect(page.getByText(/Kernels run on/)).toBeVisible();
  const bytes = (await Promise.all(scripts)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThan(150_000);
  await expectUsable(page);
});

for (const { id } of REGISTRY) {
  test(`${id} opens, runs right, and is usable with its lesson`, async ({ page }) => {
    await open(page, `lab/${id}`);
    await run(page);
    await expect(verdict(page)).toContainText('✓ Right');
    await page.getByRole('tab', { name: 'Lesson' }).click();
    await expect(page.getByText('Predict.').first()).toBeAttached();
    await expect(page.getByText('could not be shown')).toHaveCount(0);
    await expectUsable(page);
  });
}

test('a run needs no mouse', async ({ page }) => {
  await page.goto('./');
  const tabTo = async (name: string) => {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press('Tab');
      if ((await page.evaluate(() => document.activeElement!.textContent)) === name)
        return page.keyboard.press('Enter');
    }
    throw new Error(`Tab never reaches ${name}`);
  };
  await tabTo('Reduction');
  await expect(button(page, 'Run')).toBeVisible();
  await tabTo('Run');
  await finished(page);
  await expect(verdict(page).getByRole('status')).toHaveText('✓ Right');
});

test('the benchmark page checks a case and offers the result', async ({ page }) => {
  await page.goto('./#benchmark');
  await button(page, 'Run the benchmark').click();
  await expect(page.getByRole('table', { name: 'Results' })).toContainText(/\(small\).*×/, { timeout: 100_000 });
  await button(page, 'Stop').click();
  await expect(page.getByRole('textbox', { name: 'Result' })).toHaveValue(/Lockstep benchmark on/);
  await expectUsable(page);
});
