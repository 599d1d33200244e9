export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  jsonBodyBytes: 2 * MEGABYTE,
  textCharacters: 200_000,
  uploadBytes: 100 * MEGABYTE,
  pictureBytes: 10 * MEGABYTE,
  templateBytes: 20 * MEGABYTE,
  imagePixels: 50_000_000,
  scanBytes: 500 * MEGABYTE,
  importBytes: 200 * MEGABYTE,
  unpackedImportBytes: 500 * MEGABYTE,
  scanNesting: 200,
  findingsPerReport: 2000,
  /** In minor units. Fifty such lines and their tax still add up exactly. */
  amount: 10_000_000_000_000,
  listRows: 1000,
  spreadsheetBytes: 20 * MEGABYTE,
  unpackedSheetBytes: 100 * MEGABYTE,
  importRows: 10_000,
  callsPerMinute: 6000,
  passwordMinCharacters: 12,
  passwordMaxCharacters: 256,
} as const;
