import { create } from 'zustand';

/** The address's fragment. `visit` counts navigations, so that the same address can be opened afresh. */
export const useRoute = create(() => ({ fragment: location.hash.slice(1), visit: 0 }));

addEventListener('hashchange', () =>
  useRoute.setState(({ visit }) => ({ fragment: location.hash.slice(1), visit: visit + 1 })),
);

/** Changes the address with no navigation, and only if it differs: Safari throws after 100 changes in 10 seconds. */
export function replaceAddress(fragment: string): void {
  if (location.hash !== `#${fragment}`) history.replaceState(null, '', `#${fragment}`);
}

/** The address of the lab itself, on which links are built. */
export function siteAddress(): string {
  return location.origin + location.pathname;
}

export interface PageProps {
  fragment: string;
}
