import { useState } from 'react';

/** The latest value that there was, so that something stays on show while its next state is worked out. */
export function useLatest<T>(value: T | undefined): T | undefined {
  const [latest, setLatest] = useState(value);
  if (value !== undefined && value !== latest) setLatest(value);
  return value ?? latest;
}
