type News = 'changed' | 'signed-out';

// One channel both ways, since a channel does not hear its own messages.
const channel = new BroadcastChannel('sign-in');

export const tellOtherTabs = (news: News): void => channel.postMessage(news);

/** Returns the function that stops listening. */
export function hearOtherTabs(listener: (news: News) => void): () => void {
  const onMessage = ({ data }: MessageEvent<News>): void => listener(data);
  channel.addEventListener('message', onMessage);
  return () => channel.removeEventListener('message', onMessage);
}
