import type { ComponentType } from 'react';

export interface AdminTab {
  /** The `tab` in the address. */
  key: string;
  label: string;
  /** Give it through `lazy`. */
  page: ComponentType;
}

/** The tabs of `/app/settings/admin`, in order. */
export const ADMIN_TABS: AdminTab[] = [
  // One line for each.
];
