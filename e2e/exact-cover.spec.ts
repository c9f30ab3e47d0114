import { button, downloadedText, expect, open, run, test, verdict } from './lab';

test('a board is edited through sizes that cannot be covered, and then tiled', async ({ page }) => {
  await open(page, 'lab/exact-cover');
  await page.getByRole('combobox', { name: 'Rows' }).selectOption('4');
  await page.getByRole('combobox', { name: 'Columns' }).selectOption('5');
  await button(page, 'Row 4, column 1').click();
  await expect(page.getByText('The board has 19 cells').first()).toBeVisible();
  for (const column of [2, 3, 4, 5]) await button(page, `Row 4, column ${column}`).click();
  await page.getByRole('combobox', { name: 'Find' }).selectOption('all');
  await run(page);
  await expect(verdict(page)).toContainText('28 solutions');
  await expect(page.getByRole('button', { name: /^Row 1, column 1: [A-Z]$/ })).toBeVisible();
  const saved = await downloadedText(page, () => button(page, 'Save the solutions').click());
  expect(saved.trim().split('\n')).toHaveLength(28);
});

test('a sudoku is solved in its grid, and a clue that clashes leaves no solution', async ({ page }) => {
  await open(page, 'lab/exact-cover/sudoku');
  const cell = page.getByRole('textbox', { name: 'Row 1, column 2' });
  await run(page);
  await expect(cell).toHaveAttribute('placeholder', '1');
  await cell.fill('8');
  await run(page);
  await expect(page.getByText('No solution', { exact: true }).first()).toBeVisible();
});
