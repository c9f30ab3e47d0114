import { create } from 'zustand';

export interface Notice {
  text: string;
  action?: { label: string; run(): void };
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismiss(text: string): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.text !== text) }));
}

/** Tells the user something that stays until it is dismissed. */
export function notify(text: string, action?: Notice['action']): void {
  dismiss(text);
  useNotices.setState(({ notices }) => ({ notices: [...notices, { text, action }] }));
}

/** Offers something that makes sense only once, and only until the user goes to another page. */
export function notifyHere(text: string, { label, run }: NonNullable<Notice['action']>): void {
  addEventListener('hashchange', () => dismiss(text), { once: true });
  const runOnce = (): void => {
    dismiss(text);
    run();
  };
  notify(text, { label, run: runOnce });
}

/** For `catch`: tells the user why something they asked for did not happen. */
export function notifyError(error: Error): void {
  notify(error.message);
}
