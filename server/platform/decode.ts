import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

// Told to choose among all that it knows, the detector takes a few Western names for Polish.
const includeEncodings = ['utf-8', 'utf-16-le', 'utf-16-be', 'cp1252'];

/** For a file that does not say how it is encoded. */
export const encodingOf = (bytes: Buffer): string =>
  chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1, noMatchEncoding: 'utf-8' }).encoding ?? 'utf-8';

export const decode = (bytes: Buffer): string => iconv.decode(bytes, encodingOf(bytes));
