export interface ChartData {
  columns: { label: string; color?: string; isTableOnly?: boolean }[];
  /** `to` leads to the records behind a figure. */
  rows: { label: string; color?: string; cells: { value: number; to?: string }[] }[];
  isHorizontal?: boolean;
}
