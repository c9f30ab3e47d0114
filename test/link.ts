import { createHash } from 'node:crypto';

/** The format as the manual states it, made with other libraries than the product's. A string is the payload itself. */
export function linkOf(deflated: Buffer | string) {
  const payload = deflated.toString('base64url');
  return `#x1.${payload}.${createHash('sha256').update(payload).digest('hex').slice(0, 8)}`;
}
