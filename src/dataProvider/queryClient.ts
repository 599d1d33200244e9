import { MutationCache, QueryClient } from '@tanstack/react-query';
import { LIST_CACHE_MS } from '@contract/constants';

/** Fetches what is on screen again and marks the rest stale. One change can touch many nouns, so none is spared. */
export function refetchRecords(client: QueryClient): Promise<void> {
  return client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'auth' });
}

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    defaultOptions: {
      // Offline, a call must fail and say so rather than wait in silence.
      queries: {
        retry: false,
        networkMode: 'always',
        staleTime: ({ queryKey }) => (queryKey[1] === 'getList' ? LIST_CACHE_MS : 0),
      },
      mutations: { networkMode: 'always' },
    },
    // After a refusal too, which often means that the page was out of date.
    mutationCache: new MutationCache({
      onSettled: () => void refetchRecords(client),
    }),
  });
  return client;
}
