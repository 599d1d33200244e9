import { getDefaultStore } from 'jotai';
import { signInEndedAtom } from '../state/session';
import { ApiFailure, type FailureBody } from './http';

/** Posts a multipart body and reports the share that has been sent, which `fetch` cannot do. */
export function postWithProgress(
  path: string,
  form: FormData,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open('POST', `/api/${path}`);
    request.setRequestHeader('X-Requested-With', 'Sallyport');
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 401) getDefaultStore().set(signInEndedAtom, true);
      if (request.status === 200) resolve();
      else reject(new ApiFailure(request.status, (request.response ?? {}) as FailureBody));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(form);
  });
}
