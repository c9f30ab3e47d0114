import { dirname } from 'node:path';
import { ensureBrowser, findSwiftShader } from './browser';

/** Tests run on a real adapter. On Linux, unless the environment names a driver, that is Chromium's SwiftShader. */
export default function setUp() {
  const { env, platform } = process;
  if (platform !== 'linux' || env.VK_DRIVER_FILES || env.VK_ICD_FILENAMES) return;
  const driver = findSwiftShader(ensureBrowser());
  if (!driver) return;
  env.VK_ICD_FILENAMES = driver;
  // A bare machine has no Vulkan loader, and Chromium brings its own.
  env.LD_LIBRARY_PATH = [env.LD_LIBRARY_PATH, dirname(driver)].filter(Boolean).join(':');
}
