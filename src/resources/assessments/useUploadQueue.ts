import { useState } from 'react';
import { t } from '@contract/i18n';
import { LIMITS, MEGABYTE } from '@contract/limits';
import { dataProvider } from '../../dataProvider';
import { messageOf } from '../../dataProvider/failure';
import { useWrite } from '../../dataProvider/hooks';

export interface Transfer {
  key: number;
  name: string;
  share: number;
  problem?: string;
  /** Breaks it off, or dismisses its problem. */
  dismiss(): void;
}

let nextKey = 0;

/** Sends files one after another. Each is listed until it has arrived or is dismissed. */
export function useUploadQueue(assessmentId: string): {
  transfers: Transfer[];
  send: (files: File[]) => Promise<void>;
} {
  const [transfers, setTransfers] = useState<Transfer[]>([]);
  const write = useWrite();

  function enqueue(file: File): () => Promise<void> {
    const key = nextKey++;
    const control = new AbortController();
    const change = (changes: Partial<Transfer>): void =>
      setTransfers((all) => all.map((each) => (each.key === key ? { ...each, ...changes } : each)));
    function dismiss(): void {
      control.abort();
      setTransfers((all) => all.filter((each) => each.key !== key));
    }
    setTransfers((all) => [...all, { key, name: file.name, share: 0, dismiss }]);
    return async () => {
      if (file.size > LIMITS.uploadBytes)
        return change({
          problem: t('This file is larger than the limit of {uploadBytes} MB.', {
            uploadBytes: LIMITS.uploadBytes / MEGABYTE,
          }),
        });
      await write(() =>
        dataProvider.call('POST /assessments/:id/uploads', {
          id: assessmentId,
          file,
          onProgress: (share) => change({ share }),
          signal: control.signal,
        }),
      ).then(dismiss, (error: unknown) => change({ problem: messageOf(error).replace(/^file: /, '') }));
    };
  }

  return {
    transfers,
    async send(files) {
      for (const start of files.map(enqueue)) await start();
    },
  };
}
