import { MutationCache, QueryClient } from '@tanstack/react-query';
import { LIST_CACHE_MS } from '@contract/constants';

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
    // One write can change many nouns, and a refusal often means that the page was out of date.
    mutationCache: new MutationCache({
      onSettled: () => void client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'auth' }),
    }),
  });
  return client;
}
