import { execSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import which from 'which';

/** The first is the lightest. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome'];

/** The Vulkan driver file of SwiftShader, the software adapter that ships with Chromium. */
export function findSwiftShader(browser: string): string | undefined {
  return [dirname(realpathSync(browser)), '/usr/lib/chromium']
    .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
    .find((path) => existsSync(path));
}

/** One without SwiftShader beside it, such as Ubuntu's snap, is of no use. */
function findChromium(): string | undefined {
  const paths = [...NAMES.map((name) => which.sync(name, { nothrow: true })), chromium.executablePath()];
  const isUsable = (path: string) => existsSync(path) && (process.platform !== 'linux' || findSwiftShader(path));
  return process.env.CHROMIUM ?? paths.filter((path) => path !== null).find(isUsable);
}

function installCommand(): string {
  if (process.platform !== 'linux' || process.getuid!() !== 0) return 'npx playwright install --no-shell chromium';
  return /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
    ? 'apt-get update -qq && apt-get install -y -qq chromium-headless-shell'
    : 'npx playwright install --no-shell --with-deps chromium';
}

/** The path of a Chromium for the tests. Where the computer has none, one is installed. */
export function ensureBrowser(): string {
  if (!findChromium()) execSync(installCommand(), { stdio: 'inherit' });
  return findChromium() ?? chromium.executablePath();
}
