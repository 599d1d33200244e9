import { getDefaultStore } from 'jotai';
import { signInEndedAtom } from '../state/session';
import { ApiFailure, type FailureBody } from './http';

/** Saves the file at `/api/{path}`. Unlike a link, it can show progress and a refusal. */
export async function download(path: string): Promise<void> {
  const response = await fetch(new URL(`/api/${path}`, location.origin), {
    headers: { 'X-Requested-With': 'Sallyport' },
  }).catch(() => {
    throw new ApiFailure(0);
  });
  if (response.status === 401) getDefaultStore().set(signInEndedAtom, true);
  if (!response.ok) throw new ApiFailure(response.status, (await response.json().catch(() => ({}))) as FailureBody);
  saveFile(
    /filename="([^"]+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? 'download',
    await response.blob(),
  );
}

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
