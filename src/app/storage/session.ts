// What one tab remembers across a reload. It is an extra, so where storage is full or forbidden the tab just forgets.

export function readSession<T>(key: string): T | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? 'null') as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** With no value, forgets the key. */
export function writeSession(key: string, value?: unknown): void {
  try {
    // First, so that a value that does not fit leaves no older one in its place.
    sessionStorage.removeItem(key);
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The value lasts until the next reload.
  }
}
