import { button, downloadedText, expect, open, run, test } from './lab';

test('where the linear baseline does better the page says so, and saves it', async ({ page }) => {
  const names = [...'abcdefghijkl'];
  const rows = Array.from({ length: 80 }, (_, row) => {
    const inputs = names.map((_name, column) => ((row + 1) ** 2 * (2 * column + 3) ** 2) % 101);
    return [...inputs, inputs.reduce((sum, value, column) => sum + value * (1 + column / 8), 0)].join();
  });
  await open(page, 'lab/gp-data');
  await page.locator('.input-field input').setInputFiles({
    name: 'wide.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from([[...names, 'target'].join(), ...rows].join('\n')),
  });
  await page.getByLabel('Generations', { exact: true }).fill('0');
  await page.keyboard.press('Tab');
  await run(page);
  await expect(page.getByText('The linear baseline does better on the test rows')).toBeVisible();
  const python = () => downloadedText(page, () => button(page, 'Python').click());
  const evolved = await python();
  await button(page, 'Show the baseline').click();
  expect(await python()).toMatch(/2\.375\d* \* l|2\.37499\d* \* l/);
  await button(page, 'Show the baseline').click();
  expect(await python()).toBe(evolved);
});
