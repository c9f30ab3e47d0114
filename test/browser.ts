import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findChromium } from '../src/cli/dawn';

/** The path of a Chromium for the tests: the computer's own, or else Playwright's, which is installed on first use. */
export function ensureBrowser(): string {
  const found = findChromium();
  if (found) return found;
  if (!existsSync(chromium.executablePath())) {
    const asRootOnDebian = process.getuid?.() === 0 && existsSync('/etc/debian_version');
    const install = asRootOnDebian
      ? 'apt-get update -qq && apt-get install -y -qq chromium libvulkan1'
      : 'npx playwright install chromium';
    execSync(install, { stdio: 'inherit' });
  }
  return findChromium() ?? chromium.executablePath();
}
