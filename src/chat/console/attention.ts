import { useEffect } from 'react';

/** Two short notes, made here so that no sound file need be fetched. */
export function chime(): void {
  // A browser plays nothing before the first click or key on a page.
  if (!navigator.userActivation?.hasBeenActive) return;
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.12 });
  tone.frequency.setValueAtTime(880, 0.12);
  volume.gain.setTargetAtTime(0, 0.2, 0.06);
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => void audio.close();
  tone.start();
  tone.stop(0.5);
}

const withoutBadge = (title: string): string => title.replace(/^\(\d+\) /, '');

/** Puts a count before the tab's title, whichever page sets that. */
export function useTabBadge(count: number): void {
  useEffect(() => {
    if (count === 0) return undefined;
    const show = (): void => {
      const badged = `(${count}) ${withoutBadge(document.title)}`;
      if (document.title !== badged) document.title = badged;
    };
    const observer = new MutationObserver(show);
    observer.observe(document.querySelector('title') as Node, { childList: true });
    show();
    return () => {
      observer.disconnect();
      document.title = withoutBadge(document.title);
    };
  }, [count]);
}
