import { findSwiftShader } from '../src/cli/dawn';
import { ensureBrowser } from './browser';

/** Tests run on a real adapter. On Linux, unless the environment names a driver, that is Chromium's SwiftShader. */
export default function setUp() {
  if (process.platform !== 'linux' || process.env.VK_DRIVER_FILES) return;
  process.env.VK_ICD_FILENAMES ??= findSwiftShader(ensureBrowser());
}
